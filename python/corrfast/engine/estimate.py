"""The kernels that estimate matrices. `series` is contiguous float64 (assets, days)."""

import math
from typing import Any, Literal, NamedTuple

import numpy as np

from corrfast.engine import native
from corrfast.engine.absent import Placing, on_present
from corrfast.engine.arguments import Array, choice, thread_count
from corrfast.engine.lapack import with_lapack
from corrfast.engine.matrices import Matrices

Estimate = Literal["correlation", "covariance", "ledoit-wolf"]
Denoising = Literal["clip", "nonlinear"]

USABLE, INCOMPLETE, STALE, PEGGED = map(
    native.kernels.VERDICTS.index, ("usable", "incomplete", "stale", "pegged")
)
_FEW_CELLS = 500_000  # the scans take these on one thread anyway


class Windows(NamedTuple):
    """`spacing`, the usual distance between starts, decides how much work neighbours share."""

    starts: Array  # ascending first rows, in int64
    length: int
    spacing: int = 1
    regular: bool = True  # whether every start is a multiple of the spacing

    @property
    def ends(self) -> Array:
        """The last row of each."""
        return self.starts + (self.length - 1)


class Usability(NamedTuple):
    """Rows of (asset, first start, end, verdict). In all other windows an asset is incomplete."""

    stretches: Array
    assets: int

    def having(self, verdict: int) -> Array:
        return self.stretches[self.stretches[:, 3] == verdict]

    def at(self, starts: Array) -> Array:
        """Verdicts (windows, assets)."""
        verdicts = np.empty((len(starts), self.assets), np.int8)
        native.kernels.verdicts_at(self.stretches, starts, verdicts)
        return verdicts

    def assets_at(self, start: int) -> Array:
        return np.flatnonzero(self.at(np.array([start], np.int64)) == USABLE)

    def counts(self, starts: int) -> Array:
        """How many assets are usable from each start."""
        _, firsts, ends, _ = self.having(USABLE).T
        opened, closed = (np.bincount(edges, minlength=starts + 1) for edges in (firsts, ends))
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


def usability(
    series: Array,
    window: int,
    longest_gap: int,
    zero_share: float,
    must_vary: bool,
    workers: int | None = None,
) -> Usability:
    """cpp/estimate/usability.hpp has the rules."""
    rules = window, min(longest_gap, window), zero_share, must_vary
    return Usability(
        native.kernels.usability(series, *rules, _threads(series, workers)), len(series)
    )


def correlate_draws(
    series: Array,
    window: int,
    usable: Usability,
    starts: Array,
    seeds: Array,
    same_series: float,
    out: Array,
    workers: int | None,
) -> Array:
    """Fill `out` from a window per start, with random assets among those `usable` there.

    Returns how many distinct assets each draw found; its matrix is written only if that is enough.
    """
    found, threads = np.empty(len(out), np.int64), thread_count(workers)
    native.kernels.sample_correlations(
        series, window, usable.having(USABLE), starts, seeds, same_series, threads, out, found
    )
    return found


def rolling_matrices(
    series: Array,
    windows: Windows,
    verdicts: Array,
    estimate: Estimate,
    half_life: float | None = None,
    dtype: Any = np.float64,
    workers: int | None = None,
) -> Array:
    """Assets whose verdict is not USABLE get NaN. That of a constant one becomes PEGGED."""
    out = np.empty((len(windows.starts), len(series), len(series)), dtype)
    threads = 1 if workers is None and len(out) == 1 else thread_count(workers)
    kind = native.kernels.ESTIMATES.index(estimate)
    native.kernels.rolling(series, *windows, half_life or math.inf, kind, threads, verdicts, out)
    return out


def effective_days(window: int, half_life: float | None) -> float:
    """The number of equally weighted days that would give as much noise."""
    if half_life is None or half_life > 1e6 * window:
        return window
    rate = math.log(2) / (2 * half_life)
    return math.tanh(window * rate) / math.tanh(rate)


def denoised(
    matrices: Matrices, method: Denoising, days: float, correlations: bool, workers: int | None
) -> Array:
    """Matrices of this many centred days, with the noise taken out of their eigenvalues."""
    kind = choice("method", method, native.kernels.DENOISINGS)
    sample = days - 1 if method == "nonlinear" else days

    def compute(part: Matrices) -> list[Array]:
        result, kernel = part.allocate(part.n, part.n), with_lapack(native.kernels.denoise, part.n)
        part.run(kernel, workers, [result], kind, sample, part.rounding, correlations)
        return [result]

    return on_present(matrices, compute, Placing(2))[0]


def _threads(series: Array, workers: int | None) -> int:
    return 1 if series.size < _FEW_CELLS else thread_count(workers)
