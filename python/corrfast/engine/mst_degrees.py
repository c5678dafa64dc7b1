"""The degrees of minimum spanning trees."""

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.absent import Placing, on_present
from corrfast.engine.arguments import Array
from corrfast.engine.labels import PerAsset
from corrfast.engine.matrices import Matrices


def mst_degrees(corr: ArrayLike, *, workers: int | None = None) -> PerAsset:
    """Count each asset's edges in `mst`.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (..., n) array of int
        With the input's labels. An absent asset has 0.

    Raises
    ------
    ValueError
        If a matrix is not a correlation matrix.

    Examples
    --------
    >>> corr = np.array([[1, 0.2, 0.8], [0.2, 1, 0.1], [0.8, 0.1, 1]])
    >>> cf.mst_degrees(corr)
    array([2, 1, 1])
    """
    matrices = Matrices(corr)

    def compute(part: Matrices) -> list[Array]:
        degrees = part.allocate(part.n, dtype=np.int64)
        part.run(native.kernels.mst_degrees, workers, [degrees])
        return [degrees]

    return matrices.by_asset(*on_present(matrices, compute, Placing(1, 0)))
