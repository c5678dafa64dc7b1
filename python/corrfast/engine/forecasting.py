"""The recurrences over days that a forecast starts from, and the setting of its products."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from corrfast.engine import native
from corrfast.engine.arguments import Array
from corrfast.engine.lapack import blas_threads

_MOST_ON_ONE_THREAD = 300  # assets


class Standardised(NamedTuple):
    """A history with its assets by ascending scale. The tables are float32, and 0 where unseen."""

    order: Array  # the input's column for each of these
    scales: Array  # weighted means of the absolute returns
    seen: Array  # 1 for a return that is neither missing nor stale
    scaled: Array  # returns over their scale
    shocks: Array  # returns over their running volatility


def standardise(returns: Array, weights: Array, half_life: float, stale_run: int) -> Standardised:
    """From (days, n) returns with NaN where one is missing, and each day's weight in the scale."""
    days, n = returns.shape
    order, scales, tables = np.empty(n, np.int64), np.empty(n), np.empty((3, days, n), np.float32)
    native.kernels.standardise(
        np.ascontiguousarray(returns, np.float64),
        np.ascontiguousarray(weights, np.float64),
        0.5 ** (1 / half_life),
        stale_run,
        order,
        scales,
        tables,
    )
    return Standardised(order, scales, *tables)


@contextmanager
def array_arithmetic(assets: int = 0, workers: int = 1) -> Iterator[None]:
    """Small products keep to one thread, where they are faster.

    BLAS can also raise floating-point flags for what lies beyond the end of a small array.
    """
    threads = workers if assets > _MOST_ON_ONE_THREAD else 1
    with blas_threads(threads), np.errstate(invalid="ignore", over="ignore"):
        yield
