"""Stress tests: a user's own matrices at other levels of correlation."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.absent import Placing, on_present
from corrfast.engine.arguments import Array
from corrfast.engine.labels import PerPair
from corrfast.engine.matrices import Matrices
from corrfast.portfolio.blocks import Block, Targets


def stress(
    corr: ArrayLike,
    mean_corr: ArrayLike | None = None,
    *,
    blocks: Sequence[Block] | None = None,
    workers: int | None = None,
) -> PerPair:
    """Move correlation matrices to another mean level, or chosen pairs to levels of their own.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray
    mean_corr : float or array, optional
        The mean over all pairs: one level, or one per matrix. A lone matrix takes several, and
        gives a matrix for each. Every correlation moves the same share of its way to 1, or to
        -1 / (n - 1), the lowest mean that n assets can have. So pairs keep their ranking.
    blocks : list of (assets, others, level), optional
        Each pair of an asset and another gets exactly that level, and the remaining entries move
        as little as validity allows. Assets are names, or positions in a matrix without names.
        With `mean_corr` too, that comes first.
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (..., n, n) array
        Valid matrices, with the input's labels and absent assets. A DataFrame at several levels
        gives a DataArray whose first dimension is "mean_corr".

    Raises
    ------
    ValueError
        If a matrix is no correlation matrix, or no valid matrix has the levels asked for.

    Examples
    --------
    >>> corr = np.array([[1, 0.2, 0.8], [0.2, 1, 0.1], [0.8, 0.1, 1]])
    >>> cf.stress(corr, 0.7)[0].round(2)
    array([1.  , 0.62, 0.91])
    >>> cf.stress(corr, blocks=[([1], [0, 2], 0.9)])[1]
    array([0.9, 1. , 0.9])
    """
    matrices = Matrices(corr)
    if mean_corr is None and blocks is None:
        raise TypeError("stress needs mean_corr=, blocks= or both")
    targets = None if blocks is None else Targets(blocks, matrices)
    levels = None
    if mean_corr is not None:
        matrices, levels = _with_levels(matrices, mean_corr)

    def compute(part: Matrices) -> list[Array]:
        if levels is not None:
            part = part.holding(_at_levels(part, part.own(levels, 0), workers))
        return [part.values() if targets is None else targets.met(part, workers)]

    return matrices.by_pair(*on_present(matrices, compute, Placing(2)))


def _with_levels(matrices: Matrices, mean_corr: ArrayLike) -> tuple[Matrices, Array]:
    """A matrix for each level, and a level for each matrix."""
    if matrices.n < 2:
        raise ValueError("one asset has no correlation to stress")
    shape = () if isinstance(mean_corr, float) else np.shape(mean_corr)
    if len(shape) > 1 and shape[-2:] == (matrices.n,) * 2 and shape != matrices.shape:
        raise ValueError(
            "mean_corr is a level for the mean of all pairs, and not a matrix of targets; set "
            "chosen pairs with blocks=[(assets, others, level), ...]"
        )
    levels = np.asarray(matrices.aligned(mean_corr, "mean_corr", per_asset=False), np.float64)
    if levels.shape and not matrices.shape:
        matrices = matrices.repeated(levels, "mean_corr")
    elif levels.shape not in ((), matrices.shape, (matrices.count,)):
        raise ValueError(
            f"mean_corr must be one number or have shape {matrices.shape}, not {levels.shape}"
        )
    each = matrices.allocate(dtype=np.float64)
    each[:] = levels.ravel()
    return matrices, each


def _at_levels(matrices: Matrices, levels: Array, workers: int | None) -> Array:
    n = matrices.n
    lowest = -1 / max(n - 1, 1)
    for level in levels.tolist() if len(levels) < 2 else (levels.min(), levels.max()):
        if not lowest <= level <= 1:
            raise ValueError(
                f"mean_corr={level:g} is impossible; for {n} assets it lies between {lowest:.4g} "
                "and 1"
            )
    result = matrices.allocate(n, n)
    matrices.run(native.kernels.stress, workers, [result, levels], matrices.rounding)
    return result
