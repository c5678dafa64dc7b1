"""Mirrored assets: those that move against their peers, such as short positions and inverse funds.

A sign has no gradient. So the network learns the market with those assets turned back, and as
many random assets are mirrored again in each sample. Whole groups that move against other groups,
as bonds may against stocks, are no mirrors: the network learns their loadings.
"""

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.perron import perron
from corrfast.gan.calibration import SHARES

_PROBES = 500
_LEAST_SHARE = 0.03


def market_signs(corr: Array) -> Array:
    """(count, n): the sign of each asset in the first eigenvector, most of them positive."""
    return np.where(np.asarray(perron(corr).vector) < 0, -1, 1).astype(np.float32)


def turned_back(corr: Array) -> Array:
    signs = market_signs(corr)
    return corr * signs[:, :, None] * signs[:, None]


def mirrored_shares(corr: Array) -> Array:
    """Quantiles of the share of mirrored assets, or zeros for a market without them.

    If signs were flipped at random, an asset's closest partner would oppose it as often as any
    other asset does. Where whole groups oppose each other, it hardly ever does.
    """
    n, probes = corr.shape[-1], corr[:: max(1, len(corr) // _PROBES)]
    shares = (market_signs(probes) < 0).mean(1)
    closest = np.abs(probes - np.eye(n, dtype=corr.dtype)).argmax(2)
    ties = np.take_along_axis(probes, closest[..., None], 2)
    opposed = (ties[ties < 0] ** 2).sum() / ((ties**2).sum() + 1e-12)  # weak ones are mostly noise
    by_chance = (2 * shares * (1 - shares)).mean() * n / (n - 1)
    if shares.mean() < _LEAST_SHARE or opposed < 0.7 * by_chance:
        return np.zeros_like(SHARES)
    return np.quantile((market_signs(corr) < 0).mean(1), SHARES, method="nearest")


def draw_signs(shares: Array, assets: int, among: int, rng: np.random.Generator) -> Array:
    """(count, assets): random assets of markets of `among`, of which these shares are mirrored."""
    mirrored = np.floor(shares * among + rng.uniform(1e-6, 1 - 1e-6, len(shares)))
    signs = np.where(np.arange(among) < mirrored[:, None], -1, 1).astype(np.float32)
    return rng.permuted(signs, axis=1)[:, :assets]


def shares_for(mean_corr: Array, levels: Array, assets: int) -> Array:
    """The shares of mirrors that take markets of these levels to about this mean correlation."""
    squared_sum = assets + assets * (assets - 1) * mean_corr / np.maximum(levels, 1e-3)
    return (1 - np.sqrt(squared_sum.clip(0, assets**2)) / assets) / 2
