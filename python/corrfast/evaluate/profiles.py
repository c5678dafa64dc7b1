"""Fixed-size summaries of any number of matrices."""

import os
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array, Seed
from corrfast.engine.defects import STATUSES
from corrfast.engine.features import feature_names, is_measured, measure, nothing_measured
from corrfast.engine.matrices import Matrices
from corrfast.evaluate.reservoir import Reservoir, position_keys
from corrfast.storage.npy import open_npy

SAMPLE_SIZE = 5000
_MATRICES_AT_ONCE = 16384


@dataclass(frozen=True, eq=False, repr=False)
class Profile:
    """What `compare` needs to know about a set of n x n matrices. `a + b` covers both sets."""

    n: int
    window: int | None
    _status_counts: Array
    _sums: Array  # per feature: the total over the matrices where it is defined, and their number
    _reservoir: Reservoir

    @property
    def count(self) -> int:
        """How many matrices were seen, measured or not."""
        return int(self._status_counts.sum())

    @property
    def statuses(self) -> dict[str, int]:
        """How many matrices have each status that occurred."""
        counts = zip(STATUSES, self._status_counts.tolist(), strict=True)
        return {status: count for status, count in counts if count}

    @property
    def means(self) -> "pd.Series[float]":
        """Each feature's mean over all the measured matrices."""
        totals, counts = self._sums
        return pd.Series(totals / np.where(counts, counts, np.nan), feature_names(self.window))

    @property
    def sample(self) -> pd.DataFrame:
        """The facts of up to 5,000 measured matrices, drawn uniformly, in their original order."""
        return pd.DataFrame(self._reservoir.rows, columns=feature_names(self.window))

    def subsample(self, size: int) -> Array:
        """A uniform part of `sample`, as an array."""
        return self._reservoir.cut_to(size).rows

    def __add__(self, other: "Profile") -> "Profile":
        if not isinstance(other, Profile):
            return NotImplemented
        check_alike(self, other)
        if self.window != other.window:
            raise ValueError("only one of these profiles has a window; give both the same `window`")
        return Profile(
            self.n,
            self.window,
            self._status_counts + other._status_counts,
            self._sums + other._sums,
            self._reservoir.joined(other._reservoir).cut_to(SAMPLE_SIZE),
        )

    def __repr__(self) -> str:
        return f"Profile({self.count} matrices of {self.n} x {self.n}, {self.statuses})"


def check_alike(a: Profile, b: Profile) -> None:
    """Refuse sets that would differ whatever market they came from."""
    if a.n != b.n:
        raise ValueError(
            f"these matrices have different sizes, {a.n} and {b.n} assets, and the facts depend on "
            "the size; estimate or generate both sets with the same number of assets"
        )
    if a.window and b.window and a.window != b.window:
        raise ValueError(
            f"these matrices come from windows of {a.window} and {b.window} days, and the facts "
            "depend on the window; use the same one for both sets"
        )


def profile(
    source: Any,
    rng: Seed = 0,
    *,
    window: int | None = None,
    packed: bool | None = None,
    workers: int | None = None,
) -> Profile:
    """Summarise a batch of correlation matrices, or a .npy file of them, in one pass.

    Square trailing axes mean matrices and any others packed triangles, unless `packed` says
    otherwise. `window` is the number of days behind each matrix, if known. `rng` picks the sample.
    """
    if isinstance(source, Profile):
        return source
    if isinstance(source, str | os.PathLike):
        source = open_npy(source)
    matrices = Matrices(source, packed)
    seed = np.random.default_rng(rng).integers(2**64, dtype=np.uint64)

    def summarise(start: int, part: Matrices) -> Profile:
        table, codes = measure(part, window, workers)
        return _summarise(part.n, window, table, codes, position_keys(seed, start, part.count))

    total = summarise(0, matrices.part(0, 0))
    for start in range(0, matrices.count, _MATRICES_AT_ONCE):
        total += summarise(start, matrices.part(start, start + _MATRICES_AT_ONCE))
    if total.count and not len(total._reservoir.keys):
        raise nothing_measured(matrices)
    return total


def _summarise(n: int, window: int | None, table: Array, codes: Array, keys: Array) -> Profile:
    measured = is_measured(codes)
    rows = table[measured]
    sums = np.stack([np.nansum(rows, axis=0), (~np.isnan(rows)).sum(0)])
    counts = np.bincount(codes, minlength=len(STATUSES))
    return Profile(n, window, counts, sums, Reservoir(keys[measured], rows))
