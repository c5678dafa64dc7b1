"""Orders of assets that follow their clusters."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.absent import orders_of_present
from corrfast.engine.arguments import Array, choice
from corrfast.engine.labels import PerAsset
from corrfast.engine.linkage import Distance, Method, tree_options
from corrfast.engine.matrices import Matrices

Order = Literal["optimal", "scipy", "tree"]
ORDERS = native.kernels.ORDERS


def leaf_order(
    corr: ArrayLike,
    method: Method = "ward",
    distance: Distance = "linear",
    order: Order = "optimal",
    *,
    labelled: bool = False,
    workers: int | None = None,
) -> PerAsset:
    """Order the assets so that every cluster of `linkage` stays together.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray
    method : {"ward", "single", "complete", "average"}
        How far apart two clusters are.
    distance : {"linear", "sqrt"}
        1 - c, or sqrt(2 (1 - c)).
    order : {"optimal", "scipy", "tree"}
        "optimal" has the least total distance between neighbours. "scipy" is the order of SciPy's
        `optimal_leaf_ordering`, which is usually longer, and "tree" that of its `leaves_list`.
    labelled : bool
        Whether to give names in place of positions.
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (..., n) array
        Absent assets come last. A labelled stack gives a DataFrame with a row per date.

    Raises
    ------
    ValueError
        If a matrix is not a correlation matrix.

    References
    ----------
    Bar-Joseph, Gifford and Jaakkola (2001), "Fast optimal leaf ordering for hierarchical
    clustering".

    Examples
    --------
    >>> corr = np.array([[1, 0.2, 0.8], [0.2, 1, 0.1], [0.8, 0.1, 1]])
    >>> cf.leaf_order(corr, order="tree")
    array([1, 0, 2])
    """
    matrices = Matrices(corr)
    options = (*tree_options(method, distance), choice("order", order, ORDERS))

    def compute(part: Matrices) -> Array:
        orders = part.allocate(part.n, dtype=np.int64)
        part.run(native.kernels.leaf_order, workers, [orders], *options)
        return orders

    orders = orders_of_present(matrices, compute)
    return matrices.by_matrix(matrices.named(orders) if labelled else orders, ("place", None))
