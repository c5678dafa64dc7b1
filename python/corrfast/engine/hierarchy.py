"""Hierarchical clustering of assets."""

from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.arguments import Array, choice
from corrfast.engine.matrices import Matrices

# The orders are those of the enums in cpp/graph/options.hpp.
Method = Literal["ward", "single", "complete", "average"]
Distance = Literal["linear", "sqrt"]
Order = Literal["optimal", "scipy", "tree"]
METHODS, DISTANCES, ORDERS = get_args(Method), get_args(Distance), get_args(Order)


def _tree_options(method: Method, distance: Distance) -> tuple[int, int]:
    return choice("method", method, METHODS), choice("distance", distance, DISTANCES)


def linkage(
    corr: ArrayLike,
    method: Method = "ward",
    distance: Distance = "linear",
    *,
    workers: int | None = None,
) -> Array:
    """SciPy's linkage matrices (..., n - 1, 4), in float64.

    `distance` is "linear" for 1 - c, or "sqrt" for sqrt(2 (1 - c)).
    """
    matrices = Matrices(corr)
    merges = matrices.allocate(matrices.n - 1, 4, dtype=np.float64)
    matrices.run(native.kernels.linkage, workers, [merges], *_tree_options(method, distance))
    return matrices.shaped(merges)


def leaf_order(
    corr: ArrayLike,
    method: Method = "ward",
    distance: Distance = "linear",
    order: Order = "optimal",
    *,
    workers: int | None = None,
) -> Array:
    """Orders (..., n) of the assets that keep every cluster of `linkage` together.

    "optimal" has the least total distance between neighbours (Bar-Joseph, Gifford and Jaakkola,
    2001). "scipy" is the order of SciPy's `optimal_leaf_ordering`, which is usually longer, and
    "tree" that of its `leaves_list`.
    """
    matrices = Matrices(corr)
    options = (*_tree_options(method, distance), choice("order", order, ORDERS))
    orders = matrices.allocate(matrices.n, dtype=np.int64)
    matrices.run(native.kernels.leaf_order, workers, [orders], *options)
    return matrices.shaped(orders)


def cophenetic(
    corr: ArrayLike,
    method: Method = "ward",
    distance: Distance = "sqrt",
    *,
    workers: int | None = None,
) -> Any:
    """How well `linkage` fits: the correlation (...) of distance with merge height, over all pairs.

    It is NaN where all distances or all heights are equal, and so for n < 3.
    """
    matrices = Matrices(corr)
    fits = matrices.allocate()
    matrices.run(native.kernels.cophenetic, workers, [fits], *_tree_options(method, distance))
    return matrices.shaped(fits)
