"""Stress tests: a user's own matrices at another level of correlation."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.matrices import Matrices


def stress(corr: ArrayLike, mean_corr: ArrayLike, *, workers: int | None = None) -> Any:
    """Valid correlation matrices of the same assets, whose pairs average `mean_corr`.

    Every correlation moves the same share of its way to 1, or to -1 / (n - 1), the lowest average
    that n assets can have. So pairs keep their ranking, and the spanning tree stays.

    `mean_corr` is a number or one per matrix; for a lone matrix, any array of levels gives a matrix
    for each. A labelled DataFrame and one level give a DataFrame.
    """
    matrices = Matrices(corr)
    n, levels = matrices.n, np.asarray(mean_corr, np.float64)
    if n < 2:
        raise ValueError("one asset has no correlation to stress")
    extremes = (levels.min(initial=0), levels.max(initial=0)) if levels.shape else (float(levels),)
    for level in extremes:
        if not -1 / (n - 1) <= level <= 1:
            raise ValueError(
                f"mean_corr={level:g} is impossible; for {n} assets it lies between "
                f"{-1 / (n - 1):.4g} and 1"
            )
    if levels.shape and not matrices.shape:
        matrices = matrices.repeated(levels.shape)
    elif levels.shape not in ((), matrices.shape):
        raise ValueError(
            f"mean_corr must be one number or have shape {matrices.shape}, not {levels.shape}"
        )
    result, each = matrices.allocate(n, n), matrices.allocate(dtype=np.float64)
    each[:] = levels.ravel()
    matrices.run(native.kernels.stress, workers, [result, each], matrices.rounding)
    return matrices.by_pair(result)
