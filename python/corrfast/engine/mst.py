"""Minimum spanning trees."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.absent import Placing, Present, on_present
from corrfast.engine.arguments import Array
from corrfast.engine.labels import PerPair
from corrfast.engine.matrices import Matrices

if TYPE_CHECKING:
    import pandas as pd


def mst(
    corr: ArrayLike, *, labelled: bool = False, workers: int | None = None
) -> PerPair | pd.DataFrame:
    """Find the minimum spanning tree on the distance (1 - c) / 2.

    The edges come in the order of Prim's algorithm from the first asset. Of equally near assets,
    the first is added first. Assets with correlation 1 keep their edge.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray
    labelled : bool
        Whether to give names in place of positions. Only then may assets be absent.
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (..., n - 1, 2) array of int, or DataFrame
        Each edge is the asset in the tree and the asset added. With `labelled`, those are the
        columns "asset" and "other", and a stack's dates are the index.

    Raises
    ------
    ValueError
        If a matrix is not a correlation matrix.

    References
    ----------
    Mantegna (1999), "Hierarchical structure in financial markets".

    Examples
    --------
    >>> corr = np.array([[1, 0.2, 0.8], [0.2, 1, 0.1], [0.8, 0.1, 1]])
    >>> cf.mst(corr).tolist()
    [[0, 2], [0, 1]]
    """
    matrices = Matrices(corr)

    def compute(part: Matrices) -> list[Array]:
        edges = part.allocate(part.n - 1, 2, dtype=np.int64)
        part.run(native.kernels.mst, workers, [edges])
        return [edges]

    if not labelled:
        return matrices.by_matrix(compute(matrices)[0], ("edge", None), ("end", None))

    def both_ends(part: Matrices) -> list[Array]:
        # The last place has no edge, and keeps the shape of a result by asset.
        (edges,) = compute(part)
        return list(np.pad(edges, ((0, 0), (0, 1), (0, 0)), constant_values=-1).transpose(2, 0, 1))

    ends = on_present(matrices, both_ends, *[Placing(1, -1, _by_position)] * 2)
    return _table_of_edges(matrices, *ends)


def _by_position(block: Array, part: Present, ends: Array) -> None:
    block[:, : part.n - 1] = np.take_along_axis(part.members(), ends[:, :-1], 1)


def _table_of_edges(matrices: Matrices, assets: Array, others: Array) -> pd.DataFrame:
    import pandas as pd

    is_edge = assets >= 0
    columns = {"asset": matrices.named(assets[is_edge]), "other": matrices.named(others[is_edge])}
    if not matrices.shape or matrices.labels is None:
        return pd.DataFrame(columns)
    rows, owners = matrices.labels.rows(), np.nonzero(is_edge)[0]
    return pd.DataFrame(columns, owners if rows is None else rows[owners])
