"""Weighted means over days: volatilities, betas, trends and seasons."""

from typing import NamedTuple

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.forecasting import Standardised
from corrfast.forecasting.regression import TINY, factor_of, without
from corrfast.forecasting.weighting import FADING, HALF_LIVES, QUARTERLY_WAVES, seasons

_MONTH = 21
_HALF_FADED = 100  # the horizon over which half of today's unusual volatility is gone
_USUAL_MOVES = np.array([0.55, 0.3, 0.5], np.float32)
_TREND_SCALES = (np.sqrt(HALF_LIVES[:, None]) / 2).astype(np.float32)


class Moments(NamedTuple):
    """The constants in the features only bring them near a mean of 0 and a spread of 1."""

    assets: Array  # (features, n)
    market: Array  # (features,)
    betas: Array  # (half-lives, n), times the market's volatility
    residual_vols: Array  # first guesses, which the network corrects
    total_vols: Array


def moments(history: Standardised, loadings: Array, horizon: int) -> Moments:
    seen, returns = history.seen, history.scaled
    weights = np.ascontiguousarray(FADING[:, -len(seen) :])
    counts = weights @ seen + 1e-6
    market = factor_of(returns, seen, loadings)
    slow = weights[2:] * market
    betas = slow @ returns / ((slow * market) @ seen + TINY)
    if len(loadings) == 1:  # a lone asset is all residual, which the network knows far better
        betas, loadings = 0 * betas, 0 * loadings
    rest = without(returns, market, betas[3])
    rest *= seen

    rest_trends = weights[2:6] @ rest / counts[2:6]
    rest_sizes = _log(weights @ np.abs(rest) / counts)
    rest_squares = np.square(rest)
    rest_vols = _log(weights @ rest_squares / counts) / 2
    trends = weights[1:6] @ returns / counts[1:6]
    sizes = _log(weights @ np.abs(returns) / counts)
    vols = _log(weights[1:] @ np.square(returns) / counts[1:]) / 2
    residual_base = (rest_sizes[4] + rest_vols[5]) / 2 + 0.15
    total_base = (sizes[4] + vols[4]) / 2 + 0.15
    residual_vols = np.exp(residual_base)

    assets = np.vstack(
        [
            2 * (rest_sizes - residual_base + 0.3),
            2 * (rest_vols - residual_base),
            2 * (sizes - total_base + 0.3),
            2 * (vols[:-1] - total_base),
            residual_base,
            total_base,
            betas[3],
            2 * (betas[[0, 1, 2, 4]] - betas[3]) / residual_vols,
            trends * _TREND_SCALES[1:6],
            rest_trends * _TREND_SCALES[2:6] / residual_vols,
            np.log(counts[[2, 6]] / weights[[2, 6]].sum(1, keepdims=True) + 0.01),
            _seasonality(history, loadings, horizon, counts[6]),
        ]
    )
    weights = weights / weights.sum(1, keepdims=True)
    market_vols = _log(weights @ market**2) / 2
    market_base = (market_vols[3] + market_vols[5]) / 2
    whole = [
        market_base[None],
        market_vols - market_base,
        _log(weights @ np.abs(market)) - market_base + 0.3,
        _log(2 * weights[1:5] @ np.minimum(market, 0) ** 2 + 0.02) / 2 - market_base,
        (weights[1:6] @ market) * _TREND_SCALES[1:6, 0] / np.exp(market_base) / 2,
        assets[:7].mean(1),
        _unrest(market**2, rest_squares @ residual_vols**-2 / (seen @ np.ones_like(loadings) + 1)),
    ]

    def guess(now: Array, usual: Array) -> Array:
        """History holds too few whole years to learn how a level fades, so this assumes it."""
        return np.exp(now + (usual - now) * (horizon / (horizon + _HALF_FADED)))

    return Moments(
        assets.clip(-5, 5),
        np.concatenate(whole).clip(-3, 3),
        betas * guess(market_base, market_vols[-1]),
        guess(residual_base, rest_vols[-1]),
        guess(total_base, vols[-1]),
    )


def _unrest(market: Array, rest: Array) -> Array:
    """How far the market's variance, the residuals' and their ratio have moved between months."""
    months = len(market) // _MONTH
    sums = np.stack([market, rest])[:, len(market) % _MONTH :].reshape(2, months, _MONTH).sum(2)
    logs = np.log(sums + 0.02 * sums.sum(1, keepdims=True) / max(months, 1) + TINY)
    moves = np.abs(np.diff(np.vstack([logs, logs[0] - logs[1]])))
    weights = FADING[6, ::-_MONTH][: moves.shape[1]][::-1]
    # The mean starts from three ordinary months.
    return 3 * np.log((moves @ weights / _USUAL_MOVES + 3) / (weights.sum() + 3))


def _seasonality(history: Standardised, loadings: Array, horizon: int, count: Array) -> Array:
    """How much more an asset moved by itself at this time of earlier quarters."""
    seen, days = history.seen, len(history.seen)
    squares = without(history.shocks, factor_of(history.shocks, seen, loadings), loadings)
    squares *= seen
    squares *= squares
    weights = np.vstack(
        [FADING[6:, -days:], seasons(horizon)[:, -days:], QUARTERLY_WAVES[:, -days:]]
    )
    sums, counts = weights[:7] @ squares, weights[1:7] @ seen
    usual = sums[0] / count + TINY
    squares *= squares
    jumps = weights @ squares / usual**2
    kurtosis = jumps[0] / count + 0.1
    # Each ratio starts from two ordinary days.
    own = np.vstack(
        [
            2 * np.log((sums[1:] / usual + 2) / (counts + 2)),
            np.log((jumps[1:7] / kurtosis + 2) / (counts + 2)),
            np.log(kurtosis / 5),
            3 * np.hypot(jumps[7], jumps[8]) / (kurtosis * count),
        ]
    )
    shared = own[[2, 3, 5, 12, 13]].mean(1, keepdims=True)
    return np.vstack([own, np.broadcast_to(shared, (len(shared), len(count)))])


def _log(values: Array) -> Array:
    return np.log(values + TINY)
