"""Eigenvalues and eigenvectors."""

from typing import NamedTuple

from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.absent import Placing, Present, on_present
from corrfast.engine.arguments import Array
from corrfast.engine.eigvalsh import SPECTRUM
from corrfast.engine.labels import PerAsset, PerPair
from corrfast.engine.lapack import with_lapack
from corrfast.engine.matrices import Matrices


class EighResult(NamedTuple):
    eigenvalues: PerAsset
    eigenvectors: PerPair


def eigh(corr: ArrayLike, *, workers: int | None = None) -> EighResult:
    """Find the eigenvalues and eigenvectors of symmetric matrices.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    eigenvalues : (..., n) array
        As from `eigvalsh`.
    eigenvectors : (..., n, n) array
        One per column, of either sign, with NaN for absent assets. A labelled stack gives a
        DataArray whose last dimensions are "asset" and "mode".

    Raises
    ------
    ValueError
        If a matrix is not finite or not symmetric.

    Examples
    --------
    >>> corr = np.array([[1, 0.2, 0.8], [0.2, 1, 0.1], [0.8, 0.1, 1]])
    >>> values, vectors = cf.eigh(corr)
    >>> np.allclose(vectors * values @ vectors.T, corr)
    True
    """
    matrices = Matrices(corr)

    def compute(part: Matrices) -> list[Array]:
        results = [part.allocate(part.n), part.allocate(part.n, part.n)]
        part.run(with_lapack(native.kernels.eigh, part.n), workers, results)
        return results

    values, vectors = on_present(matrices, compute, SPECTRUM, Placing(2, put=_beside_their_values))
    return EighResult(
        matrices.by_matrix(values, ("mode", None)),
        matrices.by_matrix(vectors, ("asset", matrices.names), ("mode", None)),
    )


def _beside_their_values(block: Array, part: Present, vectors: Array) -> None:
    block[:, :, -part.n :][part.present] = vectors.reshape(-1, part.n)
