"""The network that spreads paths of returns around a covariance.

Every random factor of variance has mean 1, and the shocks that it multiplies are uncorrelated. So
the paths' mean covariance is exactly the one that they start from.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.eigh import eigh
from corrfast.forecasting.covariance_network import ASSET_INPUTS, SIZES
from corrfast.forecasting.features import Features
from corrfast.forecasting.layers import Tensor, Weights, bounded, dense, sigmoid, swish

# The market's volatility at two half-lives, its level and trend, the residuals', and its reach.
_STATE = [0, 3, 5, 20, 26, 31, 32, 33, 34, 35]
_LEADING = 4  # principal components with volatilities of their own; the first is the market
_PASSING = 2  # factors that a path has of its own
_UNSEEN_LEVEL = 0.16
_NODES, _NODE_WEIGHTS = np.polynomial.hermite_e.hermegauss(48)
_NODE_WEIGHTS /= _NODE_WEIGHTS.sum()


class Dials(NamedTuple):
    """How a market's paths spread. The first of each pair is for the market, and the second for
    the residuals; sizes are in logarithms of volatility."""

    level: Tensor  # of the whole path
    residual_level: Tensor
    crisis: Tensor  # the rise in a rare bad state
    residual_crisis: Tensor
    rarity: Tensor
    own_level: Tensor  # of the residuals alone
    leverage: Tensor  # the rise after a fall
    wander: Tensor
    memory: Tensor
    following: Tensor  # how far the residuals follow those two
    daily: Tensor
    residual_daily: Tensor
    daily_following: Tensor
    skew: Tensor
    beta_error: Tensor
    passing: Tensor
    passing_spread: Tensor
    residual_wander: Tensor
    coupling: Tensor
    style: Tensor


_USUAL = Dials(
    0.2, 0.1, 0.5, 0.3, 1.5, 0.07, 0.06, 0.04, 0.9, 0.4, 0.2, 0.12, 0.3, 0.04, 0.12, 0.15,
    0.3, 0.02, 0.5, 0.3,
)  # fmt: skip
_LARGEST = Dials(
    0.6, 0.5, 1.0, 0.8, 2.2, 0.5, 0.15, 0.15, 0.97, 1.2, 0.6, 0.5, 1.0, 0.2, 0.45, 0.4,
    0.6, 0.1, 0.99, 0.7,
)  # fmt: skip
_OFFSETS = -np.log(np.divide(_LARGEST, _USUAL) - 1)

LAYERS = {
    "dials.first": (SIZES + len(_STATE), 16),
    "dials.out": (16 + SIZES, len(_USUAL)),
    "surprise.first": (ASSET_INPUTS + SIZES, 16),
    "surprise.out": (16, 2),
}


class Structure(NamedTuple):
    """A correlation matrix, as root @ (1 + factors.T @ factors) @ root with a symmetric root.

    That root ties each shock to one asset, and passes it on to those that move with it.
    """

    root: Tensor  # (n, n), with its columns times the volatilities
    factors: Tensor  # (_LEADING, n)


def decompose(cov: Array, workers: int) -> Structure:
    n, vols = len(cov), np.sqrt(cov.diagonal())
    corr = cov / vols / vols[:, None]
    values, vectors = eigh(corr, workers=workers)
    values, count = np.maximum(values[::-1], 1e-9), min(n, _LEADING)
    vectors = vectors[:, ::-1] * np.copysign(1, vectors.sum(0)[::-1])
    lesser = np.minimum(values[:count], (values[1:].sum() + 0.05) / n)
    factors = np.zeros((_LEADING, n))
    factors[:count] = (vectors[:, :count] * np.sqrt(values[:count] / lesser - 1)).T
    values[:count] = lesser
    parts = (vectors * np.sqrt(values)) @ vectors.T * vols, factors
    return Structure(*(part.astype(np.float32) for part in parts))


class Spread(NamedTuple):
    dials: Dials  # each (..., 1, 1)
    assets: Tensor  # (..., 1, n, 2): the spread of each one's level, and the weight of its tails


def spread(xp: Any, weights: Weights, features: Features) -> Spread:
    sizes = features.sizes
    state = xp.concat([sizes, features.state[..., _STATE]], axis=-1)
    hidden = xp.concat([xp.tanh(dense(weights, "dials.first", state)), sizes], axis=-1)
    logits = 2 * dense(weights, "dials.out", hidden) + _like(xp, _OFFSETS, sizes)
    dials = sigmoid(xp, logits) * _like(xp, np.array(_LARGEST), sizes)
    beside = xp.broadcast_to(sizes[..., None, :], (*features.assets.shape[:-1], SIZES))
    hidden = swish(
        xp, dense(weights, "surprise.first", xp.concat([features.assets, beside], axis=-1))
    )
    assets = sigmoid(xp, bounded(xp, dense(weights, "surprise.out", hidden), 4) - 1)
    return Spread(
        Dials(*(dials[..., i, None, None] for i in range(len(_USUAL)))),
        assets[..., None, :, :] * _like(xp, np.array([0.6, 0.5]), sizes),
    )


def widened(how: Spread) -> Spread:
    """Training has seen the years that it fits, so the market's errors in other years are larger."""
    return how._replace(dials=how.dials._replace(level=np.hypot(how.dials.level, _UNSEEN_LEVEL)))


def in_step(how: Spread) -> Spread:
    """The residuals' volatility moves with the market's, which keeps the level of correlation."""
    dials = how.dials
    none = 0 * dials.level
    dials = dials._replace(
        residual_level=dials.level,
        residual_crisis=dials.crisis,
        own_level=none,
        following=none + 1,
        residual_wander=none,
        daily_following=none + 1,
        residual_daily=none,
    )
    return how._replace(dials=dials)


def simulate(
    xp: Any, how: Spread, structure: Structure, horizon: int, normal: Callable[..., Tensor]
) -> Tensor:
    """(..., paths, horizon, n). `normal(*shape)` draws that shape for each path."""
    dials, n = how.dials, structure.factors.shape[-1]
    state, daily, own = normal(3 + _LEADING), normal(4 + _LEADING + _PASSING, horizon), normal(2 + _PASSING, n)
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

    level, tails = how.assets[..., 0], how.assets[..., 1]
    sizes = kept * _lognormal(xp, level, own[..., 1, :])
    sizes = sizes / xp.sqrt(1 + 6 * tails + 15 * tails * tails)
    shocks = normal(horizon, n)
    cubic = shocks * shocks
    cubic *= (sizes * tails)[..., None, :]
    cubic += sizes[..., None, :]
    cubic *= residual_vols[..., None]
    shocks = shocks * cubic
    shocks += factors.mT @ loadings
    returns = shocks.reshape(*shocks.shape[:-3], -1, n) @ structure.root
    return returns.reshape(*shocks.shape[:-1], -1)


def _volatilities(xp: Any, dials: Dials, state: Tensor, daily: Tensor) -> tuple[Tensor, Tensor]:
    """Those of the market and of the residuals, on each day of each path."""
    horizon = daily.shape[-1]
    lags = _like(xp, np.subtract.outer(np.arange(horizon), np.arange(horizon)).T - 1, state)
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

    squares = factor(_like(xp, _NODES, draws)) ** 2 * _like(xp, _NODE_WEIGHTS, draws)
    return factor(draws) / xp.sqrt(squares.sum(axis=-1, keepdims=True))


def _like(xp: Any, values: Array, like: Tensor) -> Tensor:
    return xp.asarray(values, dtype=like.dtype, device=like.device)
