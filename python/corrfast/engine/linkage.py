"""Hierarchical clustering of assets."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.arguments import choice
from corrfast.engine.labels import PerPair
from corrfast.engine.matrices import Matrices

Method = Literal["ward", "single", "complete", "average"]
Distance = Literal["linear", "sqrt"]
METHODS, DISTANCES = native.kernels.METHODS, native.kernels.DISTANCES


def tree_options(method: Method, distance: Distance) -> tuple[int, int]:
    return choice("method", method, METHODS), choice("distance", distance, DISTANCES)


def linkage(
    corr: ArrayLike,
    method: Method = "ward",
    distance: Distance = "linear",
    *,
    workers: int | None = None,
) -> PerPair:
    """Cluster the assets hierarchically.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray
    method : {"ward", "single", "complete", "average"}
        How far apart two clusters are.
    distance : {"linear", "sqrt"}
        1 - c, or sqrt(2 (1 - c)).
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (..., n - 1, 4) array of float64
        SciPy's linkage matrices. A labelled stack gives a DataArray with its dates.

    Raises
    ------
    ValueError
        If a matrix is not a correlation matrix, or has an absent asset.

    Examples
    --------
    >>> corr = np.array([[1, 0.2, 0.8], [0.2, 1, 0.1], [0.8, 0.1, 1]])
    >>> cf.linkage(corr, "single").round(1).tolist()
    [[0.0, 2.0, 0.2, 2.0], [1.0, 3.0, 0.8, 3.0]]
    """
    matrices = Matrices(corr)
    merges = matrices.allocate(matrices.n - 1, 4, dtype=np.float64)
    matrices.run(native.kernels.linkage, workers, [merges], *tree_options(method, distance))
    return matrices.by_matrix(merges, ("merge", None), ("field", None))
