"""The recurrences over days that a forecast starts from."""

from typing import NamedTuple

import numpy as np

from corrfast.engine import native
from corrfast.engine.arguments import Array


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


def quiet_blas() -> np.errstate:
    """BLAS can raise floating-point flags for what lies beyond the end of a small array."""
    return np.errstate(invalid="ignore", over="ignore")
