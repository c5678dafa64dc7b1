"""Whether a file or folder holds prices or returns, and not matrices."""

from pathlib import Path

from corrfast.market.errors import NoMatrixError, NoTableError
from corrfast.market.read_matrix import matrix_in
from corrfast.market.reading.files import price_files, read_panel
from corrfast.market.reading.options import ReadOptions
from corrfast.storage.containers import is_container
from corrfast.storage.formats import TABLES, format_of
from corrfast.storage.tables import is_result_table

_FILES_ASKED = 7


def holds_prices(path: Path) -> bool:
    """A folder holds what most of its files do, since it may hold a command's output too."""
    if not path.is_dir():
        return format_of(path.name) in (*TABLES, ".zip") and not holds_matrix(path)
    if is_container(path):
        return False
    tables = price_files(path)[:_FILES_ASKED]
    others = [file for file in tables if not holds_matrix(file)]
    matrices = len(tables) - len(others) + sum(map(is_container, path.iterdir()))
    if len(others) <= matrices:
        return False
    return not matrices or sum(map(_has_dated_rows, others)) > matrices


def holds_matrix(path: Path) -> bool:
    """A square block of numbers that cannot be read counts too, so that its error is seen."""
    try:
        return len(matrix_in(path, ReadOptions())) > 1
    except NoMatrixError, OSError, MemoryError:
        return False
    except ValueError:
        return not _has_dated_rows(path)


def may_be_read(file: Path) -> bool:
    """Whether a command that is given this file's folder may take the file as input."""
    if format_of(file.name) in TABLES:
        return not is_result_table(file)
    return is_container(file) and not holds_prices(file.parent)


def _has_dated_rows(path: Path) -> bool:
    try:
        read_panel(path, ReadOptions())
    except ValueError as error:
        return not isinstance(error, NoTableError)
    return True
