"""What a stretch of days realises, measured alike in scenarios and in history.

Each function takes (..., days, assets) log returns without NaN, and takes their mean to be zero.
"""

import numpy as np

from corrfast.engine.arguments import Array

BAND = (0.05, 0.95)
LEAST_CORRELATED_DAYS = 5  # in fewer, a correlation says little more than whether signs agree


def volatilities(returns: Array) -> Array:
    """(..., assets), for one day."""
    return np.sqrt(np.einsum("...da,...da->...a", returns, returns) / returns.shape[-2])


def book_volatility(returns: Array, weights: Array) -> Array:
    """(...), at constant weights."""
    return volatilities(_weighted(returns, weights)[..., None])[..., 0]


def mean_correlation(returns: Array) -> Array:
    """(...), over the pairs of assets that move; NaN without a pair. No matrix is formed."""
    vols = volatilities(returns)
    moving = np.count_nonzero(vols, axis=-1)
    total = returns @ np.divide(1, vols, out=np.zeros_like(vols), where=vols > 0)[..., None]
    pairs = np.where(moving > 1, moving * (moving - 1), np.nan)
    return (volatilities(total)[..., 0] ** 2 - moving) / pairs


def profits(returns: Array, weights: Array) -> tuple[Array, Array]:
    """Of positions that are opened today and left alone: the book's up to each day, as
    (..., days), and each position's at the end, as (..., assets)."""
    growth = returns.copy()
    for day in range(1, growth.shape[-2]):  # several times faster than cumsum along this axis
        growth[..., day, :] += growth[..., day - 1, :]
    np.expm1(growth, out=growth)
    return _weighted(growth, weights), growth[..., -1, :] * weights


def drawdown(running_profits: Array) -> Array:
    """The largest fall from an earlier peak, of which today's value is the first."""
    peaks = np.maximum.accumulate(running_profits.clip(min=0), axis=-1)
    return (peaks - running_profits).max(-1)


def _weighted(table: Array, weights: Array) -> Array:
    """A product for each path is too small for BLAS to wake threads, which would then spin."""
    return (table @ weights.astype(table.dtype)).astype(np.float64)
