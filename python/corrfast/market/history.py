"""Returns on their way to a command or a comparison, with what the user is yet to hear of them."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from corrfast.engine.matrices import is_instance, is_square, triangle_size
from corrfast.market.cleaning import WINDOW, clean_returns
from corrfast.market.gaps import LONGEST_GAP
from corrfast.market.notes import tell
from corrfast.market.prices import read_with_notes
from corrfast.market.reading.files import PRICE_SUFFIXES, price_files
from corrfast.market.reading.options import ReadOptions
from corrfast.market.sampler import ASSETS, Sampler
from corrfast.storage.containers import is_container


@dataclass
class History:
    returns: Any
    name: str | None = None
    notes: list[str] = field(default_factory=list)
    keep_splits: bool = False
    max_gap: int = LONGEST_GAP

    @staticmethod
    def read(path: Path, options: ReadOptions) -> "History":
        returns, notes = read_with_notes(path, True, options)
        return History(returns, path.absolute().name, notes)

    def sampler(self, assets: int | None, window: int | None) -> Sampler:
        """The notes wait until here, so that a mistake still gets one line."""
        days = WINDOW if window is None else window
        clean = clean_returns(self.returns, days, self.keep_splits, self.max_gap)
        sampler = Sampler(clean, ASSETS if assets is None else assets)
        tell(self.notes + sampler.notes())
        return sampler


def as_history(source: Any) -> History | None:
    """The returns that `source` is or names, or None if it holds matrices."""
    if isinstance(source, History):
        return source
    if isinstance(source, str | os.PathLike):
        return History.read(Path(source), ReadOptions()) if holds_prices(Path(source)) else None
    if isinstance(source, pd.DataFrame):
        return None if set(source.index) == set(source.columns) else History(source)
    if (
        isinstance(source, np.ndarray) or is_instance(source, "torch", "Tensor")
    ) and source.ndim == 2:
        # A width that triangles could have is read as triangles; a DataFrame is never ambiguous.
        is_batch = is_square(source.shape) or triangle_size(source.shape[1])
        return None if is_batch else History(source)
    return None


def holds_prices(path: Path) -> bool:
    """Or else matrices, which a CSV file or a folder of them may also hold."""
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
