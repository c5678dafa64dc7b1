"""Eigenvalues."""

from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.absent import Placing, Present, on_present
from corrfast.engine.arguments import Array
from corrfast.engine.labels import PerAsset
from corrfast.engine.lapack import with_lapack
from corrfast.engine.matrices import Matrices


def eigvalsh(corr: ArrayLike, *, workers: int | None = None) -> PerAsset:
    """Find the eigenvalues of symmetric matrices.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (..., n) array
        Ascending, as in `numpy.linalg`, after a NaN for each absent asset. A labelled stack gives a
        DataFrame with a row per date.

    Raises
    ------
    ValueError
        If a matrix is not finite or not symmetric.

    Examples
    --------
    >>> corr = np.array([[1, 0.2, 0.8], [0.2, 1, 0.1], [0.8, 0.1, 1]])
    >>> cf.eigvalsh(corr).round(2)
    array([0.19, 0.95, 1.85])
    """
    matrices = Matrices(corr)

    def compute(part: Matrices) -> list[Array]:
        values = part.allocate(part.n)
        part.run(with_lapack(native.kernels.eigvalsh, part.n), workers, [values])
        return [values]

    (values,) = on_present(matrices, compute, SPECTRUM)
    return matrices.by_matrix(values, ("mode", None))


def _largest_last(block: Array, part: Present, values: Array) -> None:
    block[:, -part.n :] = values


SPECTRUM = Placing(1, put=_largest_last)
