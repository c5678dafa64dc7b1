"""Reordering matrices."""

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.absent import may_have_absent
from corrfast.engine.arguments import Array
from corrfast.engine.defects import absent_assets
from corrfast.engine.labels import PerPair
from corrfast.engine.matrices import Matrices
from corrfast.engine.tables import as_array


def permute(
    corr: ArrayLike, order: ArrayLike, *, out: Array | None = None, workers: int | None = None
) -> PerPair:
    """Take the rows and columns of matrices in another order.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray
    order : (n,) or (..., n) array of int
        One order for all, or one for each matrix.
    out : array, optional
        An array to fill. Reusing one saves the clearing of new memory, which is half the time.
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (..., n, n) array
        With the input's labels. If each matrix of a labelled stack has its own order, the names
        are the coordinate "name", by date and place.

    Raises
    ------
    ValueError
        If a matrix is not finite or not symmetric, or an order is no permutation.

    Examples
    --------
    >>> corr = np.array([[1, 0.2, 0.8], [0.2, 1, 0.1], [0.8, 0.1, 1]])
    >>> cf.permute(corr, [0, 2, 1])[0]
    array([1. , 0.8, 0.2])
    """
    matrices = Matrices(corr)
    return permuted(matrices, _permutations(as_array(order), matrices), out, workers)


def permuted(matrices: Matrices, orders: Array, out: Array | None, workers: int | None) -> PerPair:
    result = room_for_result(matrices, out)
    each, shared = ([], [orders]) if orders.ndim == 1 else ([orders], [])
    try:
        matrices.run(native.kernels.permute, workers, [result, *each], *shared)
    except ValueError:
        if not may_have_absent(matrices):
            raise
        # Zeros stand in for absent assets, so that the kernel still checks all the others.
        values = matrices.values()
        absent = absent_assets(values)
        filled = matrices.holding(np.where(absent[:, :, None] | absent[:, None], 0, values))
        filled.run(native.kernels.permute, workers, [result, *each], *shared)
        absent = np.take_along_axis(absent, np.broadcast_to(orders, absent.shape), 1)
        result[absent[:, :, None] | absent[:, None]] = np.nan
    if orders.ndim == 1 or not matrices.shape:
        return matrices.by_pair(result, orders.ravel())
    stack = matrices.by_matrix(result, ("place", None), ("other_place", None))
    if matrices.names is None:
        return stack
    return stack.assign_coords(name=(stack.dims[:-1], matrices.shaped(matrices.named(orders))))


def room_for_result(matrices: Matrices, out: Array | None) -> Array:
    n = matrices.n
    if out is None:
        return matrices.allocate(n, n)
    shape = (*matrices.shape, n, n)
    fits = isinstance(out, np.ndarray) and out.shape == shape and out.dtype == matrices.dtype
    if not (fits and out.flags.carray):
        raise ValueError(f"out must be a writable, contiguous {matrices.dtype} array of {shape}")
    if matrices.overlaps(out):
        raise ValueError("out must not share memory with the input")
    return out if out.ndim == 3 else out.reshape(matrices.count, n, n)


def _permutations(order: Array, matrices: Matrices) -> Array:
    """Contiguous, as (n,) or (count, n). The kernel checks their entries."""
    n = matrices.n
    if order.dtype.kind not in "iu":
        raise TypeError(f"order must hold whole numbers, got dtype {order.dtype}")
    full = (*matrices.shape, n)
    if order.shape != full and order.shape != (n,):
        leading = zip(order.shape[-2::-1], matrices.shape[::-1], strict=False)
        fits = order.ndim <= len(full) and all(own in (1, size) for own, size in leading)
        if order.shape[-1:] != (n,) or not fits:
            raise ValueError(f"order has shape {order.shape}; these matrices need {full}")
        order = np.broadcast_to(order, full)
    if order.ndim > 2:
        order = order.reshape(-1, n)
    return order.astype(np.int64, "C", copy=not order.flags.aligned)
