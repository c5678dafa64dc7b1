"""Covariances that each period inherits from the returns before it."""

import math

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.estimate import INCOMPLETE, USABLE, Windows, rolling_matrices

_RIDGE = 1e-6  # a share of each variance; keeps the matrices of pegged or twin assets invertible
_HALF_LIVES_KEPT = 30  # older returns weigh under a billionth


def warm_up(half_life: float, assets: int) -> int:
    """How many returns an asset needs before its covariances are trusted."""
    return max(math.ceil(half_life), 2 * assets)


def lagged_covariances(y: Array, half_life: float, workers: int) -> tuple[Array, Array]:
    """Exponentially weighted covariances for each period and the one after; and who is ready.

    The shapes are (periods + 1, assets, assets) and (periods + 1, assets). An asset that is not
    ready has zeros.
    """
    periods, assets = y.shape
    needed = warm_up(half_life, assets)
    # Missing returns in front make window t end just before period t.
    length = max(needed, min(periods, math.ceil(_HALF_LIVES_KEPT * half_life)))
    series = np.ascontiguousarray(np.vstack([np.full((length, assets), np.nan), y]).T)
    counts = np.vstack([np.zeros(assets), (~np.isnan(y)).cumsum(0)])
    verdicts = np.where(counts >= needed, USABLE, INCOMPLETE).astype(np.int8, order="C")
    windows = Windows(np.arange(periods + 1, dtype=np.int64), length)
    covariances = rolling_matrices(
        series, windows, verdicts, "covariance", half_life, workers=workers
    )
    ready = np.einsum("taa->ta", covariances) > 0
    covariances[~(ready[:, :, None] & ready[:, None, :])] = 0
    covariances *= 1 + _RIDGE * np.eye(assets)
    return covariances, ready


def whiten(values: Array, covariances: Array, usable: Array) -> tuple[Array, Array]:
    """`values` as they would be with unit noise, and the log determinant of each covariance.

    Assets that are not usable in a period become NaN there.
    """
    both = usable[:, :, None] & usable[:, None, :]
    roots = np.linalg.cholesky(np.where(both, covariances, np.eye(usable.shape[1])))
    white = np.linalg.solve(roots, np.where(usable[..., None], values, 0))
    white[~usable] = np.nan
    return white, 2 * np.log(np.einsum("taa->ta", roots)).sum(1)
