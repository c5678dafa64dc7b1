"""An order of assets that does not depend on the one they came in."""

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.absent import orders_of_present
from corrfast.engine.arguments import Array
from corrfast.engine.labels import PerAsset
from corrfast.engine.matrices import Matrices


def canonical_permutation(corr: ArrayLike, *, workers: int | None = None) -> PerAsset:
    """Order the assets by ascending row sum.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (..., n) array of int
        Equal sums keep their order, and absent assets come last. A labelled stack gives a
        DataFrame with a row per date.

    Raises
    ------
    ValueError
        If a matrix is not finite or not symmetric.

    Examples
    --------
    >>> corr = np.array([[1, 0.2, 0.8], [0.2, 1, 0.1], [0.8, 0.1, 1]])
    >>> cf.canonical_permutation(corr)
    array([1, 2, 0])
    """
    matrices = Matrices(corr)
    return matrices.by_matrix(canonical_orders(matrices, workers), ("place", None))


def canonical_orders(matrices: Matrices, workers: int | None) -> Array:
    def compute(part: Matrices) -> Array:
        orders = part.allocate(part.n, dtype=np.int64)
        part.run(native.kernels.canonical_permutation, workers, [orders])
        return orders

    return orders_of_present(matrices, compute)
