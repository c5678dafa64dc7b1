"""The table of stylized facts."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array
from corrfast.engine.defects import STATUSES
from corrfast.engine.features import feature_names, is_measured, measure, nothing_measured
from corrfast.engine.matrices import Matrices


def facts(
    corr: ArrayLike, window: int | None = None, *, workers: int | None = None
) -> pd.DataFrame:
    """The stylized facts of correlation matrices (..., n, n): a float64 row each, and a `status`.

    `window`, the number of days behind each matrix, adds the Marchenko-Pastur features. A matrix
    that cannot be measured gets a row of NaN and a status that says why; if all are like that, it
    is an error. docs/facts.md defines every column.
    """
    matrices = Matrices(corr)
    table, codes = measure(matrices, window, workers)
    if matrices.count and not is_measured(codes).any():
        raise nothing_measured(matrices)
    return as_frame(table, codes, window)


def as_frame(table: Array, codes: Array, window: int | None) -> pd.DataFrame:
    frame = pd.DataFrame(table, columns=feature_names(window), copy=False)
    frame["status"] = np.array(STATUSES, dtype=object)[codes]
    return frame
