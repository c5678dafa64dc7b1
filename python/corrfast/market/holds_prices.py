"""Whether a file or folder holds prices or returns, and not matrices."""

from pathlib import Path

from corrfast.market.reading.files import PRICE_SUFFIXES, price_files
from corrfast.storage.containers import is_container


def holds_prices(path: Path) -> bool:
    """A CSV file, or a folder of them, may hold either."""
    if not path.is_dir():
        return path.suffix.lower() in PRICE_SUFFIXES and not _is_labelled_matrix(path)
    if is_container(path) or any(
        is_container(file) and file.suffix.lower() != ".csv" for file in path.iterdir()
    ):
        return False
    files = price_files(path)
    return bool(files) and not any(map(_is_labelled_matrix, files[:5]))


def _is_labelled_matrix(path: Path) -> bool:
    """Its second line starts with a name from its first."""
    if path.suffix.lower() != ".csv":
        return False
    with path.open("rb") as file:
        names, row = (file.readline(2**22).strip().split(b",") for _ in range(2))
    return bool(row[0]) and len(row) == len(names) and row[0] in names[1:]
