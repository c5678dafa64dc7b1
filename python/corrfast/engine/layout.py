"""Reordering and packing."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.arguments import Array
from corrfast.engine.matrices import Matrices


def canonical_permutation(corr: ArrayLike, *, workers: int | None = None) -> Array:
    """Orders (..., n) of the assets by ascending row sum. Equal sums keep their order."""
    matrices = Matrices(corr)
    orders = matrices.allocate(matrices.n, dtype=np.int64)
    matrices.run(native.kernels.canonical_permutation, workers, [orders])
    return matrices.shaped(orders)


def permute(corr: ArrayLike, order: ArrayLike, *, workers: int | None = None) -> Any:
    """Matrices with rows and columns taken in `order`: one (n,) for all, or one (..., n) each."""
    matrices = Matrices(corr)
    orders = _permutations(np.asarray(order), matrices)
    result = matrices.allocate(matrices.n, matrices.n)
    if orders.ndim == 1:
        matrices.run(native.kernels.permute, workers, [result], orders)
    else:
        matrices.run(native.kernels.permute, workers, [result, orders])
    return matrices.by_pair(result, orders)


def canonical(corr: ArrayLike, *, workers: int | None = None) -> Any:
    """Matrices in the order of `canonical_permutation`, whatever order their assets came in."""
    matrices = Matrices(corr)
    if matrices.labels is not None:
        return permute(corr, canonical_permutation(corr), workers=workers)
    result = matrices.allocate(matrices.n, matrices.n)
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


def _permutations(order: Array, matrices: Matrices) -> Array:
    """Checked and contiguous, as (n,) or (count, n)."""
    n = matrices.n
    if order.dtype.kind not in "iu":
        raise TypeError(f"order must hold whole numbers, got dtype {order.dtype}")
    leading = zip(order.shape[-2::-1], matrices.shape[::-1], strict=False)
    fits = order.ndim <= len(matrices.shape) + 1 and all(own in (1, size) for own, size in leading)
    if order.shape[-1:] != (n,) or not fits:
        raise ValueError(
            f"order has shape {order.shape}; these matrices need {(*matrices.shape, n)}"
        )
    if order.ndim > 1:
        order = np.broadcast_to(order, (*matrices.shape, n)).reshape(-1, n)
    wrong = np.flatnonzero((np.sort(order) != np.arange(n)).any(-1))
    if wrong.size:
        owner = f" for {matrices.name_of(wrong[0])}" if order.ndim > 1 else ""
        raise ValueError(f"the order{owner} is not a permutation of 0..{n - 1}")
    return np.require(order, np.int64, ["C", "A"])
