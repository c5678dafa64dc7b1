"""Eigenvalues and eigenvectors."""

from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.arguments import Array
from corrfast.engine.lapack import with_lapack
from corrfast.engine.matrices import Matrices


class EighResult(NamedTuple):
    eigenvalues: Array
    eigenvectors: Array


class PerronResult(NamedTuple):
    value: Any
    vector: Any


def eigvalsh(corr: ArrayLike, *, workers: int | None = None) -> Array:
    """Ascending eigenvalues (..., n) of symmetric matrices (..., n, n), as `numpy.linalg`."""
    matrices = Matrices(corr)
    values = matrices.allocate(matrices.n)
    matrices.run(with_lapack(native.kernels.eigvalsh, matrices.n), workers, [values])
    return matrices.shaped(values)


def eigh(corr: ArrayLike, *, workers: int | None = None) -> EighResult:
    """Ascending eigenvalues (..., n) and eigenvectors (..., n, n), one per column.

    As in `numpy.linalg`, the sign of each vector is arbitrary.
    """
    matrices = Matrices(corr)
    n = matrices.n
    values, vectors = matrices.allocate(n), matrices.allocate(n, n)
    matrices.run(with_lapack(native.kernels.eigh, n), workers, [values, vectors])
    return EighResult(matrices.shaped(values), matrices.shaped(vectors))


def perron(corr: ArrayLike, *, workers: int | None = None) -> PerronResult:
    """The largest eigenvalue (...) and its vector (..., n): the market mode.

    The vector has unit norm and more positive than negative entries; on a tie, a sum that is not
    negative. A labelled DataFrame gives a Series.
    """
    matrices = Matrices(corr)
    values, vectors = matrices.allocate(), matrices.allocate(matrices.n)
    matrices.run(with_lapack(native.kernels.perron, matrices.n), workers, [values, vectors])
    return PerronResult(matrices.shaped(values), matrices.by_asset(vectors))
