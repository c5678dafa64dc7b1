"""Matrices as their upper triangles."""

from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.labels import PerAsset, pairs_of
from corrfast.engine.matrices import Matrices


def pack(corr: ArrayLike, *, workers: int | None = None) -> PerAsset:
    """Keep only the entries above the diagonal of correlation matrices.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (..., n (n - 1) / 2) array
        In the order of `numpy.triu_indices`. A labelled stack gives a DataFrame with a row per
        date and a column per pair of names.

    Raises
    ------
    ValueError
        If a matrix is not a correlation matrix, or has an absent asset.

    Examples
    --------
    >>> corr = np.array([[1, 0.2, 0.8], [0.2, 1, 0.1], [0.8, 0.1, 1]])
    >>> cf.pack(corr)
    array([0.2, 0.8, 0.1])
    """
    matrices = Matrices(corr)
    flat = matrices.allocate(matrices.n * (matrices.n - 1) // 2)
    matrices.run(native.kernels.pack, workers, [flat])
    if not (matrices.labels and matrices.shape):
        return matrices.shaped(flat)
    names = matrices.names
    return matrices.by_matrix(flat, ("pair", pairs_of(names, matrices.n)))
