"""Correlation matrices of windows of returns. `series` is contiguous float64 (assets, days)."""

from enum import IntEnum

import numpy as np

from corrfast.engine import native
from corrfast.engine.arguments import Array, thread_count


class Estimate(IntEnum):
    """The order is that of Estimate in cpp/market/estimate.hpp."""

    CORRELATION, COVARIANCE, LEDOIT_WOLF = range(3)


def correlate_draws(
    series: Array,
    window: int,
    usable: Array,
    starts: Array,
    seeds: Array,
    same_series: float,
    out: Array,
    workers: int | None,
) -> Array:
    """Fill `out` from a window per start, with random assets among those `usable` there.

    Returns how many distinct assets each draw found; its matrix is written only if that is enough.
    """
    found = np.empty(len(out), np.int64)
    native.kernels.sample_correlations(
        series, window, usable, starts, seeds, same_series, thread_count(workers), out, found
    )
    return found


def correlate_rolling(
    series: Array,
    window: int,
    step: int,
    dtype: np.dtype[np.floating],
    workers: int | None,
    estimate: Estimate = Estimate.CORRELATION,
) -> tuple[Array, bool]:
    """The matrices, and whether they are free of NaN."""
    assets, days = series.shape
    out = np.empty(((days - window) // step + 1, assets, assets), dtype)
    threads = 1 if workers is None and len(out) == 1 else thread_count(workers)
    return out, native.kernels.rolling(series, window, min(step, days), estimate, threads, out)
