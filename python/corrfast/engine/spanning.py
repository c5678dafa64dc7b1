"""Minimum spanning trees (Mantegna, 1999)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.arguments import Array
from corrfast.engine.matrices import Matrices


def mst(corr: ArrayLike, *, workers: int | None = None) -> Array:
    """Edges (..., n - 1, 2) of the minimum spanning tree on the distance (1 - c) / 2.

    Each edge is (asset in the tree, asset added), in the order of Prim's algorithm from asset 0.
    Of equally near assets, the first is added first. Assets with correlation 1 keep their edge.
    """
    matrices = Matrices(corr)
    edges = matrices.allocate(matrices.n - 1, 2, dtype=np.int64)
    matrices.run(native.kernels.mst, workers, [edges])
    return matrices.shaped(edges)


def mst_degrees(corr: ArrayLike, *, workers: int | None = None) -> Any:
    """Each asset's number of edges (..., n) in `mst`. A labelled DataFrame gives a Series."""
    matrices = Matrices(corr)
    degrees = matrices.allocate(matrices.n, dtype=np.int64)
    matrices.run(native.kernels.mst_degrees, workers, [degrees])
    return matrices.by_asset(degrees)
