"""Scans of returns. `series` is contiguous float64 (assets, days)."""

from typing import NamedTuple

import numpy as np

from corrfast.engine import native
from corrfast.engine.arguments import Array, thread_count

_SIMPLE, _UNKNOWN, _LOG = range(3)  # as Returns in cpp/market/splits.hpp
_FEW_CELLS = 500_000  # the kernels take these on one thread anyway


class Survey(NamedTuple):
    rises: int
    falls: int
    splits: Array  # rows of (asset, day)
    gaps: Array  # rows of (asset, first day, end), for each run of NaN


class Usability(NamedTuple):
    usable: Array  # rows of (asset, first start, end): complete, varying and not stale from there
    stale: Array  # the assets that are so in some window where they are complete, and never pegged
    pegged: Array  # likewise, those that do not vary at all

    def assets_at(self, start: int) -> Array:
        assets, firsts, ends = self.usable.T
        return assets[(firsts <= start) & (start < ends)]

    def counts(self, starts: int) -> Array:
        """How many assets are usable from each start."""
        opened, closed = (np.bincount(edges, minlength=starts + 1) for edges in self.usable.T[1:])
        return (opened - closed).cumsum()[:-1]


def series_of(table: Array, workers: int | None = None) -> Array:
    """From a table (days, assets) of real numbers. It may be the table's own memory."""
    if table.dtype.char not in "fd" or not (table.dtype.isnative and table.flags.aligned):
        table = table.astype(np.float64)
    if table.itemsize == 8 and table.flags.f_contiguous:
        return table.T
    series = np.empty(table.shape[::-1])
    native.kernels.copy_series(table, _threads(series, workers), series)
    return series


def survey(series: Array, log: object, keep_splits: bool = False) -> Survey:
    """`log` is True or False if the kind of the returns is known."""
    kind = (_LOG if log else _SIMPLE) if isinstance(log, (int, np.bool_)) else _UNKNOWN
    return Survey(*native.kernels.survey(series, bool(keep_splits), kind))


def neutralise(series: Array, cells: Array) -> None:
    """Each (asset, day) takes the asset's mean over the days around it."""
    native.kernels.neutralise(series, np.ascontiguousarray(cells, np.int64))


def usability(series: Array, window: int, most_zeros: int, workers: int | None = None) -> Usability:
    threads = _threads(series, workers)
    return Usability(*native.kernels.usability(series, window, most_zeros, threads))


def _threads(series: Array, workers: int | None) -> int:
    return 1 if series.size < _FEW_CELLS else thread_count(workers)
