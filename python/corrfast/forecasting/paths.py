"""Random paths around a covariance, in NumPy or PyTorch.

Every random factor of variance has mean 1, and the shocks that it multiplies are uncorrelated. So
the paths' mean covariance is exactly the one that they start from.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.eigh import eigh
from corrfast.engine.layers import Tensor, constant, sigmoid
from corrfast.forecasting.scenario_network import Dials, Spread

_LEADING = 4  # principal components with volatilities of their own; the first is the market
_PASSING = 2  # factors that a path has of its own
_NODES, _NODE_WEIGHTS = np.polynomial.hermite_e.hermegauss(48)
_NODE_WEIGHTS /= _NODE_WEIGHTS.sum()


class Structure(NamedTuple):
    """A covariance, as root.T @ (1 + factors.T @ factors) @ root.

    The root is symmetric but for the volatilities, so it ties each shock to one asset, and passes
    it on to those that move with it.
    """

    root: Tensor  # (n, n)
    factors: Tensor  # (_LEADING, n)


def decompose(cov: Array, workers: int) -> Structure:
    n, vols = len(cov), np.sqrt(cov.diagonal())
    corr = cov / vols / vols[:, None]
    values, vectors = map(np.asarray, eigh(corr, workers=workers))
    values, count = np.maximum(values[::-1], 1e-9), min(n, _LEADING)
    vectors = vectors[:, ::-1] * np.copysign(1, vectors.sum(0)[::-1])
    # The leading components keep an ordinary variance, and the factors carry the rest.
    lesser = np.minimum(values[:count], (values[1:].sum() + 0.5) / n)
    factors = np.zeros((_LEADING, n))
    factors[:count] = (vectors[:, :count] * np.sqrt(values[:count] / lesser - 1)).T
    values[:count] = lesser
    parts = (vectors * np.sqrt(values)) @ vectors.T * vols, factors
    return Structure(*(part.astype(np.float32) for part in parts))


def simulate(
    xp: Any, how: Spread, structure: Structure, horizon: int, normal: Callable[..., Tensor]
) -> Tensor:
    """Shocks of (..., paths, horizon, n), whose product with the root is the returns.

    `normal(*shape)` draws that shape for each path.
    """
    dials, n = how.dials, structure.factors.shape[-1]
    state = normal(3 + _LEADING)
    daily = normal(4 + _LEADING + _PASSING, horizon)
    own = normal(2 + _PASSING, n)
    market_vols, residual_vols = _volatilities(xp, dials, state, daily)

    # Loadings are in the shocks' space, where each takes its share from the unit variance.
    beta_error = dials.beta_error * _lognormal(xp, dials.passing_spread, state[..., 2:3])
    passing = dials.passing * _lognormal(xp, dials.passing_spread, state[..., 3:4])
    kept = xp.sqrt(1 - dials.beta_error**2 - _PASSING * dials.passing**2)
    styles = _lognormal(xp, dials.style, state[..., 4:])
    leading = structure.factors[..., None, :, :]
    coupling = dials.coupling * xp.tanh(10 * leading[..., 0, :])
    errors = coupling * own[..., 1, :] + xp.sqrt(1 - coupling * coupling) * own[..., 0, :]
    loadings = xp.concat(
        [
            leading[..., :1, :] + (beta_error * errors)[..., None, :],
            leading[..., 1:, :] * styles[..., None],
            passing[..., None] * own[..., 2:, :],
        ],
        axis=-2,
    )
    falls = daily[..., 0, :]
    market = (falls - dials.skew * (falls * falls - 1)) / xp.sqrt(1 + 2 * dials.skew**2)
    factors = daily[..., 5:, :] * residual_vols[..., None, :]
    factors = xp.concat([(market * market_vols)[..., None, :], factors], axis=-2)

    tails = how.tails
    sizes = kept * _lognormal(xp, how.levels, own[..., 1, :])
    sizes = sizes / xp.sqrt(1 + 6 * tails + 15 * tails * tails)
    shocks = normal(horizon, n)
    cubic = shocks * shocks  # in place from here on, since these are the only large arrays
    cubic *= (sizes * tails)[..., None, :]
    cubic += sizes[..., None, :]
    cubic *= residual_vols[..., None]
    cubic *= shocks
    cubic += factors.mT @ loadings
    return cubic


def _volatilities(xp: Any, dials: Dials, state: Tensor, daily: Tensor) -> tuple[Tensor, Tensor]:
    """Those of the market and of the residuals, on each day of each path."""
    horizon = daily.shape[-1]
    lags = constant(xp, np.subtract.outer(np.arange(horizon), np.arange(horizon)).T - 1, state)
    memory = dials.memory ** lags.clip(min=0) * (lags >= 0)
    reach = (memory * memory).sum(axis=-2, keepdims=True)
    moves = (dials.wander * daily[..., 1, :] - dials.leverage * daily[..., 0, :]) @ memory
    variance = (dials.wander**2 + dials.leverage**2) * reach
    blips = dials.daily * daily[..., 2, :]
    market = moves + blips - (variance + dials.daily**2)
    residual = dials.following * moves + dials.daily_following * blips
    residual = residual + dials.residual_daily * daily[..., 3, :]
    residual = residual + (dials.residual_wander * daily[..., 4, :]) @ memory
    residual = residual - (
        dials.following**2 * variance
        + (dials.daily_following * dials.daily) ** 2
        + dials.residual_daily**2
        + dials.residual_wander**2 * reach
    )
    draw = state[..., :1]
    market_level = _skewed(xp, dials.level, dials.crisis, dials.rarity, draw)
    residual_level = _skewed(xp, dials.residual_level, dials.residual_crisis, dials.rarity, draw)
    residual_level = residual_level * _lognormal(xp, dials.own_level, state[..., 1:2])
    return market_level * xp.exp(market), residual_level * xp.exp(residual)


def _lognormal(xp: Any, size: Tensor, draws: Tensor) -> Tensor:
    """A factor whose mean square is 1."""
    return xp.exp(size * (draws - size))


def _skewed(xp: Any, size: Tensor, rise: Tensor, rarity: Tensor, draws: Tensor) -> Tensor:
    """The same, with a further rise for high draws. Quadrature finds the mean square."""

    def factor(at: Tensor) -> Tensor:
        return xp.exp(size * at + rise * sigmoid(xp, 3 * (at - rarity)))

    squares = factor(constant(xp, _NODES, draws)) ** 2 * constant(xp, _NODE_WEIGHTS, draws)
    return factor(draws) / xp.sqrt(squares.sum(axis=-1, keepdims=True))
