"""Share classes: two assets that are nearly one, such as a firm's A and B shares.

They are rare, and they set a large matrix's least eigenvalue. Whether a matrix has one has no
gradient, so they are counted in the real periods and not learnt.
"""

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.simulation import neighbours

_WIDEST_GAP, _NARROWEST_GAP = 0.04, 0.002  # a gap is 1 - correlation
_ISOLATION = 6  # the next neighbour's gap is at least this many times as wide
_SMOOTHING = 0.015  # of the history, since a draw seldom holds both of a pair


def find_classes(corr: Array) -> Array:
    """(count, 2): each matrix's number of such pairs, and the sum of their gaps' logarithms."""
    if corr.shape[-1] < 3:
        return np.zeros((len(corr), 2))
    gap, next_gap = 1 - np.take_along_axis(corr, neighbours(corr, 2, 1), 2).transpose(2, 0, 1)
    found = (gap < _WIDEST_GAP) & (_ISOLATION * gap < next_gap)
    logs = np.log(np.maximum(gap, _NARROWEST_GAP))
    return np.column_stack([found.sum(1), (found * logs).sum(1)]) / 2


def class_rates(found: Array, assets: int) -> Array:
    """From the mean of `find_classes` in successive periods: for each, the share of pairs of
    assets that are such, and their usual gap."""
    times = np.linspace(0, 1, len(found))
    weights = np.exp(-0.5 * ((times[:, None] - times) / _SMOOTHING) ** 2)
    pairs, logs = (weights @ found / weights.sum(1, keepdims=True)).T
    gaps = np.exp(logs / np.maximum(pairs, 1e-9)).clip(_NARROWEST_GAP, _WIDEST_GAP)
    return np.column_stack([pairs / (assets * (assets - 1) / 2), gaps])


def add_classes(firms: Array, rates: Array, levels: Array, rng: np.random.Generator) -> Array:
    """Gives some assets the firm of an earlier one. Returns each asset's pull towards it, or 0."""
    pulls, assets = np.zeros(firms.shape, np.float32), firms.shape[1]
    if assets < 2 or not rates.any():
        return pulls
    expected = np.minimum(rates[:, 0] * (assets * (assets - 1) / 2), assets / 4)
    # A market has only a few, so their number varies less than Poisson's.
    trials = np.ceil(2 * expected + 1e-9).astype(int)
    markets = np.arange(len(firms)).repeat(rng.binomial(trials, expected / trials))
    one = rng.integers(assets, size=len(markets))
    other = (one + rng.integers(1, assets, size=len(markets))) % assets
    first, second = np.minimum(one, other), np.maximum(one, other)
    firms[markets, second] = firms[markets, first]
    # The mix that leaves about this gap. A residual has about this share of an asset's variance.
    own = 0.8 * (1 - levels[markets].clip(0, 0.9))
    pulls[markets, second] = 1 / (1 + np.sqrt(2 * rates[markets, 1] / own))
    return pulls
