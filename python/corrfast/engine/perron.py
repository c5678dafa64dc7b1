"""The market mode."""

from typing import NamedTuple

from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.absent import Placing, on_present
from corrfast.engine.arguments import Array
from corrfast.engine.labels import PerAsset, PerMatrix
from corrfast.engine.lapack import with_lapack
from corrfast.engine.matrices import Matrices


class PerronResult(NamedTuple):
    value: PerMatrix
    vector: PerAsset


def perron(corr: ArrayLike, *, workers: int | None = None) -> PerronResult:
    """Find the largest eigenvalue and its vector, which is the market mode.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    value : (...) array
    vector : (..., n) array
        It has unit norm and more positive than negative entries; on a tie, a sum that is not
        negative. An absent asset has NaN. Both results keep the input's labels.

    Raises
    ------
    ValueError
        If a matrix is not finite or not symmetric.

    Examples
    --------
    >>> corr = np.array([[1, 0.2, 0.8], [0.2, 1, 0.1], [0.8, 0.1, 1]])
    >>> cf.perron(corr).vector.round(2)
    array([0.69, 0.24, 0.68])
    """
    matrices = Matrices(corr)

    def compute(part: Matrices) -> list[Array]:
        results = [part.allocate(), part.allocate(part.n)]
        part.run(with_lapack(native.kernels.perron, part.n), workers, results)
        return results

    values, vectors = on_present(matrices, compute, Placing(0), Placing(1))
    return PerronResult(matrices.by_matrix(values), matrices.by_asset(vectors))
