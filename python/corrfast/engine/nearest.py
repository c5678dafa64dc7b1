"""The nearest valid correlation matrix."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.absent import Placing, on_present
from corrfast.engine.arguments import Array
from corrfast.engine.defects import MatrixError
from corrfast.engine.labels import PerPair, positions
from corrfast.engine.lapack import with_lapack
from corrfast.engine.matrices import Matrices
from corrfast.engine.tables import as_array, as_frame, is_instance
from corrfast.engine.wording import examples

_NOTHING_FIXED = np.empty(0, bool)


def least_eigenvalue(n: int, dtype: Any) -> float:
    """The least that survives rounding to `dtype` and a Cholesky factorisation in it."""
    return max(1e-8, max(n, 16) * float(np.finfo(dtype).eps))


def nearest(
    corr: ArrayLike,
    min_eigenvalue: float | None = None,
    *,
    fixed: ArrayLike | None = None,
    covariance: bool = False,
    workers: int | None = None,
) -> PerPair:
    """Find the nearest valid correlation matrices, in the Frobenius norm.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray
        Symmetric, with a diagonal within 0.1 of 1. The diagonal does not affect the answer.
    min_eigenvalue : float, optional
        The floor on the result's eigenvalues. Its default, which is also its lower limit, is 1e-8
        in float64 and max(n, 16) * 1.2e-7 in float32.
    fixed : (n, n) or (..., n, n) array or DataFrame of bool, optional
        The entries that must stay exactly as they are. One of two mirrored flags is enough. A
        DataFrame is matched by name, and may cover only some of the assets.
    covariance : bool
        Whether the input holds covariances. Their correlations are then repaired, and the
        variances kept.
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (..., n, n) array
        With the input's labels and absent assets. A matrix above the floor comes back unchanged.

    Raises
    ------
    ValueError
        If a matrix is not finite or not symmetric, or if no valid matrix has its fixed entries.

    References
    ----------
    Qi and Sun (2006), "A quadratically convergent Newton method for computing the nearest
    correlation matrix".

    Examples
    --------
    >>> corr = np.array([[1, 0.9, 0.9], [0.9, 1, 0], [0.9, 0, 1]])
    >>> cf.nearest(corr)[0].round(3)
    array([1.   , 0.743, 0.743])
    >>> cf.nearest(corr, fixed=corr == 0.9)[1].round(3)
    array([0.9 , 1.  , 0.62])
    """
    matrices = Matrices(corr)
    mask = None if fixed is None else _mask_of(fixed, matrices)
    return matrices.by_pair(nearest_to(matrices, min_eigenvalue, workers, mask, covariance))


def nearest_to(
    matrices: Matrices,
    min_eigenvalue: float | None,
    workers: int | None,
    mask: Array | None = None,
    covariance: bool = False,
) -> Array:
    """A `mask` is symmetric, and (n, n) or (count, n, n)."""
    if min_eigenvalue is not None and np.ndim(min_eigenvalue):
        raise TypeError("min_eigenvalue must be one number; a mask goes in fixed=")
    if min_eigenvalue is not None and not 0 <= min_eigenvalue < 1:
        raise ValueError(f"min_eigenvalue must be at least 0 and below 1, not {min_eigenvalue}")

    def compute(part: Matrices) -> list[Array]:
        own = None if mask is None else part.own(mask, 2)
        repair = _of_covariances if covariance else _of_correlations
        return [repair(part, own, min_eigenvalue or 0, workers)]

    return on_present(matrices, compute, Placing(2))[0]


def solve_nearest(
    matrices: Matrices, mask: Array | None, min_eigenvalue: float, workers: int | None
) -> Array:
    """Of whole matrices. Its MatrixError tells which one failed."""
    least = least_eigenvalue(matrices.n, matrices.dtype)
    floor = max(least, min_eigenvalue)
    target = min(floor + least / 2, (1 + floor) / 2)  # so that rounding leaves it above the floor
    result = matrices.allocate(matrices.n, matrices.n)
    flags = _NOTHING_FIXED if mask is None else np.ascontiguousarray(mask)
    each, shared = ([flags], []) if flags.ndim == 3 else ([], [flags])
    kernel = with_lapack(native.kernels.nearest, matrices.n)
    matrices.run(kernel, workers, [result, *each], *shared, floor, target, min(least / 10, 1e-6))
    return result


def is_unattainable(error: MatrixError) -> bool:
    """Fixed entries that only a singular matrix has leave Newton's method without a limit."""
    return error.status in ("infeasible", "not_converged")


def can_hold(matrix: Array, mask: Array, min_eigenvalue: float = 0) -> bool:
    """Whether a valid matrix has these entries. Assets without any make no difference."""
    involved = np.flatnonzero((mask & ~np.eye(len(mask), dtype=bool)).any(1))
    if not involved.size:
        return True
    block = np.ix_(involved, involved)
    floor = max(min_eigenvalue, least_eigenvalue(len(mask), matrix.dtype))
    try:
        solve_nearest(Matrices(matrix[block]), mask[block], floor, None)
    except MatrixError as error:
        if is_unattainable(error):
            return False
        raise
    return True


def _of_correlations(
    matrices: Matrices, mask: Array | None, min_eigenvalue: float, workers: int | None
) -> Array:
    try:
        return solve_nearest(matrices, mask, min_eigenvalue, workers)
    except MatrixError as error:
        if mask is None or not is_unattainable(error):
            raise
        index, failure = error.index, error
    from scipy.sparse.csgraph import connected_components

    matrix = matrices.part(index, index + 1).first_matrix()
    own, assets = mask if mask.ndim == 2 else mask[index], matrices.assets_of(index)
    _, blocks = connected_components(own)
    for block in np.flatnonzero(np.bincount(blocks) > 1):
        if not can_hold(matrix, own & (blocks == block), min_eigenvalue):
            names = examples([assets[i] for i in np.flatnonzero(blocks == block).tolist()])
            raise ValueError(
                f"{matrices.name_of(index)} has fixed entries that no valid (positive definite) "
                f"matrix has, in the block of assets {names}; free or change some of them"
            )
    raise failure


def _of_covariances(
    matrices: Matrices, mask: Array | None, min_eigenvalue: float, workers: int | None
) -> Array:
    given = matrices.values()
    if not (finite := np.isfinite(given).all((1, 2))).all():
        raise matrices.error(int(finite.argmin()), "non_finite")
    variances = given.diagonal(0, 1, 2).astype(np.float64)
    if (negative := np.argwhere(variances < 0)).size:
        index, asset = negative[0].tolist()
        raise ValueError(
            f"{matrices.name_of(index)} has a negative variance, for asset "
            f"{matrices.assets_of(index)[asset]!r}"
        )
    vols = np.sqrt(variances)
    scales, diagonal = vols[:, :, None] * vols[:, None], np.eye(matrices.n, dtype=bool)
    corr = np.divide(given, scales, out=np.zeros_like(given), where=scales > 0)
    corr[:, diagonal] = 1
    repaired = _of_correlations(matrices.holding(corr), mask, min_eigenvalue, workers)
    # What the repair left alone must not change by a rounding error either.
    stays = (repaired == corr) & (scales > 0)
    return np.where(stays & stays.mT, given, repaired * scales).astype(given.dtype)


def _mask_of(fixed: ArrayLike, matrices: Matrices) -> Array:
    n, names = matrices.n, matrices.names
    frame = as_frame(fixed)
    mask = as_array(fixed if frame is None else frame)
    if mask.dtype != bool and not (mask.dtype.kind in "fiuO" and np.isin(mask, (0, 1)).all()):
        raise ValueError("fixed must hold True or False for each entry")
    if frame is not None and names is not None:
        places = [positions(axis, names, "the matrix") for axis in frame.axes]
        mask, given = np.zeros((n, n), bool), mask
        mask[np.ix_(*(np.arange(n)[place] for place in places))] = given
    elif matrices.labels and is_instance(fixed, "xarray", "DataArray"):
        mask = matrices.labels.aligned_stack(fixed, "fixed")
    if mask.shape not in ((n, n), (*matrices.shape, n, n)):
        raise ValueError(f"fixed has shape {mask.shape}; these matrices need {(n, n)}")
    mask = mask.astype(bool)
    return (mask | mask.mT).reshape((n, n) if mask.ndim == 2 else (-1, n, n))
