"""Stand-ins for missing days, so that a young listing keeps its correlations."""

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.perron import perron
from corrfast.forecasting.regression import TINY, correlations, factor_of
from corrfast.forecasting.weighting import LONG, MEDIUM


def filled(shocks: Array, seen: Array, workers: int) -> tuple[Array, Array]:
    """The table for the long correlations, and its recent days for the others.

    On a missing day an asset follows the market and its closest peer. In the first table its other
    days make up for the variance that those two leave out.
    """
    roots = LONG[-len(shocks) :]
    weights = roots[:, 0] ** 2
    shares = np.maximum(weights @ seen / weights.sum(), 1e-3)
    value, vector = map(np.asarray, perron(correlations(shocks, LONG), workers=workers))
    market = factor_of(shocks, seen, (vector * np.sqrt(value / shares)).clip(-1, 1))
    betas = (weights * market) @ shocks / ((weights * market**2) @ seen + TINY)
    rest = (shocks - market[:, None] * betas) * seen

    gappy = np.flatnonzero(seen.min(0) == 0)
    peers, slopes = _closest_peers(rest, seen, gappy)
    explained = market[:, None] * betas[gappy] + rest[:, peers] * slopes
    own = (shocks[:, gappy] - explained) * seen[:, gappy]
    long, recent = shocks.copy(), shocks[-len(MEDIUM) :].copy()
    long[:, gappy] = explained + own / np.sqrt(shares[gappy])
    recent[:, gappy] = (explained + own)[-len(MEDIUM) :]
    return long, recent


def _closest_peers(rest: Array, seen: Array, gappy: Array) -> tuple[Array, Array]:
    """Among assets that were there on most of its missing days. A link by chance gets no slope."""
    own, own_seen, n = rest[:, gappy], seen[:, gappy], rest.shape[1]
    products, days = own.T @ rest, own_seen.T @ seen
    own_squares, their_squares = (own * own).T @ seen + TINY, own_seen.T @ (rest * rest) + TINY
    links = np.minimum(products * products / (own_squares * their_squares), 0.9999)
    helpful = seen.sum(0) - days > (len(seen) - own_seen.sum(0))[:, None] / 2
    evidence = helpful * np.maximum(days - 3, 0) * links / (1 - links)  # the square of Student's t
    best = np.arange(len(gappy)), evidence.argmax(1)
    trust = np.maximum(1 - (2 * float(np.log(n)) + 4) / (evidence[best] + TINY), 0)
    return best[1], trust * products[best] / their_squares[best]
