"""The network that says how widely the paths of a market and of its assets spread."""

from typing import Any, NamedTuple

import numpy as np

from corrfast.engine.layers import Tensor, Weights, bounded, constant, dense, sigmoid, swish
from corrfast.forecasting.covariance_network import ASSET_INPUTS, SIZES
from corrfast.forecasting.features import Features

# A few of the market's features: its volatilities and trend, the residuals', their unrest, and the
# share and the agreement of its loadings.
_STATE = [0, 3, 5, 20, 26, 31, 32, 33, 34, 35]
_UNSEEN_LEVEL = 0.16  # with it, the bands of the mean correlation cover held-out years


class Dials(NamedTuple):
    """How a market's paths spread. Sizes are in logarithms of volatility."""

    level: Tensor  # of the market, over the whole path
    residual_level: Tensor  # of the residuals, from the same draw
    crisis: Tensor  # the market's further rise in a rare bad state
    residual_crisis: Tensor
    rarity: Tensor  # the draw at which that state begins
    own_level: Tensor  # of the residuals, from a draw of their own
    leverage: Tensor  # the rise after a fall
    wander: Tensor  # lasting changes without a cause
    memory: Tensor  # the share of both that is left a day later
    following: Tensor  # how far the residuals follow them
    daily: Tensor  # changes for one day
    residual_daily: Tensor
    daily_following: Tensor
    skew: Tensor  # of the market's daily shock
    beta_error: Tensor  # a path's error in the loadings on the market
    passing: Tensor  # the strength of the factors that only this path has
    passing_spread: Tensor  # of those two
    residual_wander: Tensor
    coupling: Tensor  # the correlation of an asset's errors in beta and in volatility
    style: Tensor  # the level of the leading components after the market


# Where each dial starts, and its limit.
_USUAL, _LARGEST = np.transpose(
    Dials(
        level=(0.2, 0.6),
        residual_level=(0.1, 0.5),
        crisis=(0.5, 1.0),
        residual_crisis=(0.3, 0.8),
        rarity=(1.5, 2.2),
        own_level=(0.07, 0.5),
        leverage=(0.06, 0.15),
        wander=(0.04, 0.15),
        memory=(0.9, 0.97),
        following=(0.4, 1.2),
        daily=(0.2, 0.6),
        residual_daily=(0.12, 0.5),
        daily_following=(0.3, 1.0),
        skew=(0.04, 0.2),
        beta_error=(0.12, 0.45),
        passing=(0.15, 0.4),
        passing_spread=(0.3, 0.6),
        residual_wander=(0.02, 0.1),
        coupling=(0.5, 0.99),
        style=(0.3, 0.7),
    )
)
_OFFSETS = -np.log(_LARGEST / _USUAL - 1)

LAYERS = {
    "dials.first": (SIZES + len(_STATE), 16),
    "dials.out": (16 + SIZES, len(_USUAL)),
    "surprise.first": (ASSET_INPUTS + SIZES, 16),
    "surprise.out": (16, 2),
}


class Spread(NamedTuple):
    dials: Dials  # each (..., 1, 1)
    levels: Tensor  # (..., 1, n): of each asset's own volatility
    tails: Tensor  # (..., 1, n): the weight of the cube in each asset's daily shock


def spread(xp: Any, weights: Weights, features: Features) -> Spread:
    sizes = features.sizes
    state = xp.concat([sizes, features.state[..., _STATE]], axis=-1)
    hidden = xp.concat([xp.tanh(dense(weights, "dials.first", state)), sizes], axis=-1)
    logits = 2 * dense(weights, "dials.out", hidden) + constant(xp, _OFFSETS, sizes)
    dials = sigmoid(xp, logits) * constant(xp, _LARGEST, sizes)

    beside = xp.broadcast_to(sizes[..., None, :], (*features.assets.shape[:-1], SIZES))
    inputs = xp.concat([features.assets, beside], axis=-1)
    hidden = swish(xp, dense(weights, "surprise.first", inputs))
    assets = sigmoid(xp, bounded(xp, dense(weights, "surprise.out", hidden), 4) - 1)
    return Spread(
        Dials(*(dials[..., i, None, None] for i in range(len(_USUAL)))),
        0.6 * assets[..., None, :, 0],
        0.5 * assets[..., None, :, 1],
    )


def widened(how: Spread) -> Spread:
    """Training sees the errors in the years that it fits, and those in other years are larger."""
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
