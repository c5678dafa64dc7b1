"""Reordering and packing."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.arguments import Array
from corrfast.engine.matrices import Matrices

_INDEX = np.dtype(np.int64)


def canonical_permutation(corr: ArrayLike, *, workers: int | None = None) -> Array:
    """Orders (..., n) of the assets by ascending row sum. Equal sums keep their order."""
    matrices = Matrices(corr)
    orders = matrices.allocate(matrices.n, dtype=_INDEX)
    matrices.run(native.kernels.canonical_permutation, workers, [orders])
    return matrices.shaped(orders)


def permute(
    corr: ArrayLike, order: ArrayLike, *, out: Array | None = None, workers: int | None = None
) -> Any:
    """Matrices with rows and columns taken in `order`: one (n,) for all, or one (..., n) each.

    `out` is an array to fill. Reusing one saves the clearing of new memory, which is half the time.
    """
    matrices = Matrices(corr)
    orders = _permutations(np.asarray(order), matrices)
    result = _result(matrices, out)
    if orders.ndim == 1:
        matrices.run(native.kernels.permute, workers, [result], orders)
    else:
        matrices.run(native.kernels.permute, workers, [result, orders])
    return matrices.by_pair(result, orders)


def canonical(corr: ArrayLike, *, out: Array | None = None, workers: int | None = None) -> Any:
    """Matrices in the order of `canonical_permutation`, whatever order their assets came in.

    `out` is as in `permute`.
    """
    matrices = Matrices(corr)
    if matrices.labels is not None:
        return permute(corr, canonical_permutation(corr), out=out, workers=workers)
    result = _result(matrices, out)
    matrices.run(native.kernels.canonical, workers, [result])
    return matrices.shaped(result)


def pack(corr: ArrayLike, *, workers: int | None = None) -> Array:
    """Strict upper triangles (..., n (n - 1) / 2), in the order of `numpy.triu_indices`."""
    matrices = Matrices(corr)
    flat = matrices.allocate(matrices.n * (matrices.n - 1) // 2)
    matrices.run(native.kernels.pack, workers, [flat])
    return matrices.shaped(flat)


def unpack(flat: ArrayLike, *, workers: int | None = None) -> Array:
    """Symmetric matrices (..., n, n) with a unit diagonal, from the output of `pack`."""
    matrices = Matrices(flat, packed=True)
    result = matrices.allocate(matrices.n, matrices.n)
    matrices.run(native.kernels.unpack, workers, [result])
    return matrices.shaped(result)


def _result(matrices: Matrices, out: Array | None) -> Array:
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
    return order.astype(_INDEX, "C", copy=not order.flags.aligned)
