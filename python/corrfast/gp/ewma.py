"""Covariances that each period inherits from the returns before it."""

import math

import numpy as np

from corrfast.engine.arguments import Array

_RIDGE = 1e-6  # a share of each variance; keeps the matrices of pegged or twin assets invertible


def warm_up(half_life: float, assets: int) -> int:
    """How many returns an asset needs before its covariances are trusted."""
    return max(math.ceil(half_life), 2 * assets)


def lagged_covariances(y: Array, half_life: float) -> tuple[Array, Array]:
    """Exponentially weighted second moments for each period and the one after; and who is ready.

    The shapes are (periods + 1, assets, assets) and (periods + 1, assets). A missing return adds
    nothing to the sums or to its asset's weight, which keeps every matrix positive definite.
    """
    seen, filled = ~np.isnan(y), np.nan_to_num(y)
    decay = 0.5 ** (1 / half_life)
    periods, assets = y.shape
    sums, weights = np.zeros((periods + 1, assets, assets)), np.zeros((periods + 1, assets))
    for t, row in enumerate(filled):
        sums[t + 1] = decay * sums[t] + np.outer(row, row)
        weights[t + 1] = decay * weights[t] + seen[t]
    counts = np.vstack([np.zeros(assets), seen.cumsum(0)])
    ready = (counts >= warm_up(half_life, assets)) & (np.einsum("taa->ta", sums) > 1e-200)
    scales = np.where(ready, weights, np.inf) ** -0.5
    sums *= scales[:, :, None] * scales[:, None, :] * (1 + _RIDGE * np.eye(assets))
    return sums, ready


def whiten(values: Array, covariances: Array, usable: Array) -> tuple[Array, Array]:
    """`values` as they would be with unit noise, and the log determinant of each covariance.

    Assets that are not usable in a period become NaN there.
    """
    both = usable[:, :, None] & usable[:, None, :]
    roots = np.linalg.cholesky(np.where(both, covariances, np.eye(usable.shape[1])))
    white = np.linalg.solve(roots, np.where(usable[..., None], values, 0))
    white[~usable] = np.nan
    return white, 2 * np.log(np.einsum("taa->ta", roots)).sum(1)
