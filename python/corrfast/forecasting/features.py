"""What the networks see of a history: ratios, which depend on neither unit nor order."""

from typing import Any, NamedTuple

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.eigh import eigh
from corrfast.engine.forecasting import Standardised, standardise
from corrfast.engine.perron import perron
from corrfast.forecasting.inputs import STALE_RUN
from corrfast.forecasting.weighting import (
    FADING,
    HALF_LIVES,
    MOST_DAYS,
    QUARTERLY_WAVES,
    fading,
    seasons,
)

_SHOCK_HALF_LIFE = 20
_LARGEST_SHOCK = 2.8
_MONTH = 21
_USUAL_MOVES = np.array([0.55, 0.3, 0.5], np.float32)
_TINY = 1e-4  # a variance, beside an asset's own of about 1.6
# Square roots of the days' weights in the long, medium and short correlations.
_LONG, _MEDIUM, _SHORT = (
    np.sqrt(fading(life)[-days:, None]) for life, days in ((500, MOST_DAYS), (80, 400), (16, 80))
)
_TREND_SCALES = (np.sqrt(HALF_LIVES[:, None]) / 2).astype(np.float32)


class Features(NamedTuple):
    """Of one history in NumPy, or of a batch of them in PyTorch. Returns are over their scale."""

    sizes: Any  # (4,): the horizon, the days, the assets, and assets per day
    market: Any  # the market's volatilities and trends, and the means of the assets'
    state: Any  # the same, to which training adds noise
    assets: Any  # (n, ...)
    spectrum: Any  # (n, ...): a row per eigenvalue of the long correlations, ascending
    betas: Any  # (n, 5): at rising half-lives
    residual_vols: Any  # (n,)
    total_vols: Any  # (n,)
    values: Any  # (n,)
    vectors: Any  # (n, n)
    residuals: Any  # (3, n, n): long, medium and short correlations without the market


def prepare(returns: Array) -> Standardised:
    returns = returns[-MOST_DAYS:]
    return standardise(returns, FADING[5, -len(returns) :], _SHOCK_HALF_LIFE, STALE_RUN)


# BLAS raises floating-point flags for the padding beyond small arrays.
@np.errstate(all="ignore")
def measure(history: Standardised, horizon: int, workers: int) -> Features:
    days, n = history.seen.shape
    shocks = history.shocks.clip(-_LARGEST_SHOCK, _LARGEST_SHOCK)
    complete = history.seen.min() > 0
    if not complete:
        shocks = _filled(shocks, history.seen, workers)
    # Days on which everything moves far count for less, which steadies the correlations.
    shocks *= ((np.vecdot(shocks, shocks)[:, None] + 3) / (n + 3)) ** -0.3
    long = _correlations(shocks, _LONG)
    values, vectors = eigh(long, workers=workers)
    values = np.maximum(values, 0)
    loadings = vectors[:, -1] * np.copysign(np.sqrt(values[-1]), vectors[:, -1].sum())

    recent = shocks[-len(_MEDIUM) :]
    factor = recent @ loadings / values[-1]
    unexplained = _without(recent, factor, loadings)
    pulls = FADING[2:6, -len(recent) :] * factor
    drifts = 2 * (pulls @ unexplained) / (pulls @ factor + _TINY)[:, None]
    residuals = np.stack(
        [
            _unit_diagonal(long - loadings[:, None] * loadings, _TINY),
            _correlations(unexplained, _MEDIUM),
            _correlations(unexplained, _SHORT),
        ]
    )
    weights = _LONG[-days:, 0] ** 2
    effective_days = weights.sum() ** 2 / (weights @ weights)
    sizes = np.log([horizon / 21, effective_days / 400, min(n, 400) / 40, n / effective_days * 5])
    sizes = (sizes.clip(-4, 3.5) / 2).astype(np.float32)

    assets, market, betas, residual_vols, total_vols = _moments(history, loadings, horizon)
    links = np.abs(residuals[0] - np.eye(n, dtype=np.float32))
    size = np.log(history.scales)
    size = (size - size.mean()).astype(np.float32)
    own = [np.tanh(size), np.tanh(size / (2 * size.std() + 0.1)), loadings, links.max(0)]
    whole = [values[-1] / n, loadings.mean(), loadings.std(), np.tanh(size.std())]
    market = np.concatenate([market, np.array(whole, np.float32)])
    return Features(
        sizes,
        market,
        market,
        np.vstack([assets, drifts.clip(-3, 3), *own]).T,
        _spectrum(values, vectors, recent, float(n / effective_days)),
        betas.T,
        residual_vols,
        total_vols,
        values,
        vectors,
        residuals,
    )


def _unit_diagonal(matrix: Array, ridge: float) -> Array:
    matrix.ravel()[:: len(matrix) + 1] += ridge
    scales = matrix.diagonal() ** -0.5
    matrix *= scales
    matrix *= scales[:, None]
    return matrix


def _correlations(shocks: Array, roots: Array) -> Array:
    weighted = shocks[-len(roots) :] * roots[-len(shocks) :]
    return _unit_diagonal(weighted.T @ weighted, _TINY)


def _without(table: Array, factor: Array, loadings: Array) -> Array:
    explained = factor[:, None] * loadings
    return np.subtract(table, explained, out=explained)


def _factor(table: Array, seen: Array, loadings: Array) -> Array:
    """Each day's regression of the assets that have a return on their loadings."""
    return table @ loadings / (seen @ loadings**2 + 0.01)


def _filled(shocks: Array, seen: Array, workers: int) -> Array:
    """A missing day follows the market, and the other days make up for its lack of residual."""
    weights = _LONG[-len(shocks) :, 0] ** 2
    shares = np.maximum(weights @ seen / weights.sum(), 1e-3)
    value, vector = perron(_correlations(shocks, _LONG), workers=workers)
    market = _factor(shocks, seen, (vector * np.sqrt(value / shares)).clip(-1, 1))
    betas = (weights * market) @ shocks / ((weights * market**2) @ seen + _TINY)
    explained = market[:, None] * betas
    return explained + (shocks - explained) * seen / np.sqrt(shares)


def _log(values: Array) -> Array:
    return np.log(values + _TINY)


def _moments(history: Standardised, loadings: Array, horizon: int) -> tuple[Array, ...]:
    """Weighted means over days: a row per feature of the assets, and those of the market."""
    seen, returns = history.seen, history.scaled
    weights = np.ascontiguousarray(FADING[:, -len(seen) :])
    counts = weights @ seen + 1e-6
    market = _factor(returns, seen, loadings)
    slow = weights[2:] * market
    betas = slow @ returns / ((slow * market) @ seen + _TINY)
    rest = _without(returns, market, betas[3])
    rest *= seen

    rest_trends = weights[2:6] @ rest / counts[2:6]
    rest_sizes = _log(weights @ np.abs(rest) / counts)
    rest_squares = np.square(rest)
    rest_vols = _log(weights @ rest_squares / counts) / 2
    trends = weights[1:6] @ returns / counts[1:6]
    sizes = _log(weights @ np.abs(returns) / counts)
    vols = _log(weights[1:6] @ np.square(returns) / counts[1:6]) / 2
    residual_base = (rest_sizes[4] + rest_vols[5]) / 2 + 0.15
    total_base = (sizes[4] + vols[4]) / 2 + 0.15
    residual_vols = np.exp(residual_base)

    assets = np.vstack(
        [
            2 * (rest_sizes - residual_base + 0.3),
            2 * (rest_vols - residual_base),
            2 * (sizes - total_base + 0.3),
            2 * (vols - total_base),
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
    return (
        assets.clip(-5, 5),
        np.concatenate(whole).clip(-3, 3),
        betas * np.exp(market_base),
        residual_vols,
        np.exp(total_base),
    )


def _unrest(market: Array, rest: Array) -> Array:
    """How far the market's variance, the residuals' and their ratio have moved between months."""
    months = len(market) // _MONTH
    sums = np.stack([market, rest])[:, len(market) % _MONTH :].reshape(2, months, _MONTH).sum(2)
    logs = np.log(sums + 0.02 * sums.sum(1, keepdims=True) / max(months, 1) + _TINY)
    moves = np.abs(np.diff(np.vstack([logs, logs[0] - logs[1]])))
    weights = FADING[6, ::-_MONTH][: moves.shape[1]][::-1]
    # The mean starts from three ordinary months.
    return 3 * np.log((moves @ weights / _USUAL_MOVES + 3) / (weights.sum() + 3))


def _seasonality(history: Standardised, loadings: Array, horizon: int, count: Array) -> Array:
    """How much more an asset moved by itself at this time of earlier quarters."""
    seen, days = history.seen, len(history.seen)
    squares = _without(history.shocks, _factor(history.shocks, seen, loadings), loadings)
    squares *= seen
    squares *= squares
    weights = np.vstack(
        [FADING[6:, -days:], seasons(horizon)[:, -days:], QUARTERLY_WAVES[:, -days:]]
    )
    sums, counts = weights[:7] @ squares, weights[1:7] @ seen
    usual = sums[0] / count + _TINY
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


def _spectrum(values: Array, vectors: Array, recent: Array, ratio: float) -> Array:
    """Each eigenvalue beside the noise bulk, and the recent variance along its vector.

    Nothing here tells null vectors apart, since their basis is arbitrary.
    """
    n = len(values)
    bulk = values[:-1].sum() / max(n - 1, 1) + 0.01
    shifted = values / bulk + 0.01
    logs = np.log(shifted)
    gaps = logs[:, None] - logs
    kernel = 1 / (gaps * gaps + 0.09)
    weights = FADING[2:6, -len(recent) :]
    along = weights @ np.square(recent @ vectors) / (weights.sum(1, keepdims=True) * bulk)
    along = np.log(along + 0.01) - logs
    evenly = np.full(n, 1 / n, np.float32)
    rows = [
        logs.clip(max=4) / 2,
        np.tanh(logs - 2 * float(np.log1p(ratio**0.5))),
        np.tanh(logs - 2 * float(np.log(max(1 - ratio**0.5, 0.1)))),
        np.tanh(3 * gaps) @ evenly,
        (gaps * kernel) @ evenly,
        0.3 * (kernel @ evenly),
        np.full(n, np.log(bulk)),
        np.log(values + _TINY).clip(max=-3) / 3 + 1,
        values / n,
        2 * (along - along[:, :-1] @ values[:-1, None] / (values[:-1].sum() + 0.01)),
    ]
    return np.vstack(rows).T
