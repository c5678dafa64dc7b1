"""What the networks see of a history: ratios, which depend on neither unit nor order."""

from typing import Any, NamedTuple

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.eigh import eigh
from corrfast.engine.forecasting import Standardised, standardise
from corrfast.forecasting.filling import filled
from corrfast.forecasting.inputs import STALE_RUN
from corrfast.forecasting.moments import moments
from corrfast.forecasting.regression import TINY, correlations, unit_diagonal, without
from corrfast.forecasting.weighting import FADING, LONG, MEDIUM, MOST_DAYS, SHORT

_SHOCK_HALF_LIFE = 20
_LARGEST_SHOCK = 2.8


class Features(NamedTuple):
    """Of one history in NumPy, or of a batch of them in PyTorch.

    Returns are over their scale, and times their sign. So a fund and its inverse look the same.
    """

    sizes: Any  # (4,): the horizon, the days, the assets, and assets per day
    market: Any  # the market's volatilities and trends, and the means of the assets'
    state: Any  # the same, to which training adds noise
    signs: Any  # (n,): of the loadings on the market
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


def measure(history: Standardised, horizon: int, workers: int) -> Features:
    days, n = history.seen.shape
    shocks = history.shocks.clip(-_LARGEST_SHOCK, _LARGEST_SHOCK)
    # Days on which everything moves far count for less, which steadies the correlations.
    shocks *= ((np.vecdot(shocks, shocks) + 3) / (history.seen.sum(1) + 3))[:, None] ** -0.3
    recent = shocks[-len(MEDIUM) :]
    if history.seen.min() == 0:
        shocks, recent = filled(shocks, history.seen, workers)
    long = correlations(shocks, LONG)
    values, vectors = map(np.asarray, eigh(long, workers=workers))
    values = np.maximum(values, 0)
    loadings = vectors[:, -1] * np.copysign(np.sqrt(values[-1]), vectors[:, -1].sum())
    signs, agreement = np.copysign(1, loadings), loadings.mean()
    if signs.min() < 0:
        history = history._replace(scaled=history.scaled * signs, shocks=history.shocks * signs)
        long, vectors = long * signs * signs[:, None], vectors * signs[:, None]
        recent, loadings = recent * signs, loadings * signs

    factor = recent @ loadings / values[-1]
    unexplained = without(recent, factor, loadings)
    pulls = FADING[2:6, -len(recent) :] * factor
    drifts = 2 * (pulls @ unexplained) / (pulls @ factor + TINY)[:, None]
    residuals = np.stack(
        [
            unit_diagonal(without(long, loadings, loadings)),
            correlations(unexplained, MEDIUM),
            correlations(unexplained, SHORT),
        ]
    )
    weights = LONG[-days:, 0] ** 2
    effective_days = weights.sum() ** 2 / (weights @ weights)
    sizes = np.log([horizon / 21, effective_days / 400, min(n, 400) / 40, n / effective_days * 5])

    found = moments(history, loadings, horizon)
    closest = (residuals[0] - np.eye(n, dtype=np.float32)).max(0)
    size = np.log(history.scales)
    size = (size - size.mean()).astype(np.float32)
    own = [np.tanh(size), np.tanh(size / (2 * size.std() + 0.1)), loadings, closest]
    whole = [values[-1] / n, agreement, loadings.std(), np.tanh(size.std())]
    market = np.concatenate([found.market, np.array(whole, np.float32)])
    return Features(
        (sizes.clip(-4, 3.5) / 2).astype(np.float32),
        market,
        market,
        signs,
        np.vstack([found.assets, drifts.clip(-3, 3), *own, np.log(1.002 - closest) / 2]).T,
        _spectrum(values, vectors, recent, float(n / effective_days)),
        found.betas.T,
        found.residual_vols,
        found.total_vols,
        values,
        vectors,
        residuals,
    )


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
        np.log(values + TINY).clip(max=-3) / 3 + 1,
        values / n,
        2 * (along - along[:, :-1] @ values[:-1, None] / (values[:-1].sum() + 0.01)),
    ]
    return np.vstack(rows).T
