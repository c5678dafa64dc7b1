"""The table of stylized facts."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import pandas as pd

from corrfast.engine.defects import STATUSES
from corrfast.engine.features import feature_names, first_defect, measure, nothing_measured
from corrfast.engine.matrices import Matrices
from corrfast.evaluate.dask_blocks import DaskBlocks
from corrfast.evaluate.open_source import open_matrices
from corrfast.report.progress import progress_bar
from corrfast.storage.sources import is_in_memory

Part = tuple[pd.DataFrame, str | None]  # with the reason why none of it could be measured


def facts(
    corr: Any, window: int | None = None, *, packed: bool | None = None, workers: int | None = None
) -> pd.DataFrame:
    """Measure the stylized facts of correlation matrices.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray, or any other source of matrices
        Absent assets are left out of their matrices.
    window : int, optional
        The number of days behind each matrix, which adds the Marchenko-Pastur features. A labelled
        stack knows its own.
    packed : bool, optional
        Whether the last axis holds upper triangles. Those in memory need True.
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    DataFrame
        A float64 row for each matrix, indexed by a labelled stack's dates, and its `status`. A
        matrix that cannot be measured has NaN, and its status says why. docs/facts.md defines
        every column.

    Raises
    ------
    ValueError
        If no matrix can be measured.

    Examples
    --------
    >>> cf.facts([[1, 0.5], [0.5, 1]])[["mean", "eigen_max", "status"]]
       mean  eigen_max status
    0   0.5        1.5     ok
    """
    batches = open_matrices(corr, window, bool(packed) if is_in_memory(corr) else packed)
    if isinstance(batches, DaskBlocks):
        frames = list(_checked(batches.map(_part, (window, workers or 1))))
    elif (whole := batches.whole) is None:
        frames = list(stream_facts(batches, window, workers))
    else:
        (frame,) = _checked([_part(whole, batches.window, workers)])
        rows = whole.labels.rows() if whole.labels else None
        return frame if rows is None else frame.set_axis(rows)
    return frames[0] if len(frames) == 1 else pd.concat(frames, ignore_index=True)


def stream_facts(
    batches: Iterable[Matrices], window: int | None, workers: int | None
) -> Iterator[pd.DataFrame]:
    """The same table in consecutive parts."""
    with progress_bar("measuring", getattr(batches, "count", None)) as advance:
        for frame in _checked(_part(chunk, window, workers) for chunk in batches):
            yield frame
            advance(len(frame))


def _part(matrices: Matrices, window: int | None, workers: int | None) -> Part:
    table, codes = measure(matrices, window, workers)
    frame = pd.DataFrame(table, columns=_index(feature_names(window)), copy=False)
    frame["status"] = _index(STATUSES).array.take(codes)
    return frame, first_defect(matrices, codes)


@cache  # making one takes longer than measuring a small matrix
def _index(names: tuple[str, ...]) -> pd.Index:
    return pd.Index(names)


def _checked(parts: Iterable[Part]) -> Iterator[pd.DataFrame]:
    any_measured, defect = False, None
    for frame, cause in parts:
        any_measured |= len(frame) > 0 and cause is None
        defect = defect or cause
        yield frame
    if defect and not any_measured:
        raise nothing_measured(defect)
