"""The table of stylized facts."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import pandas as pd

from corrfast.engine.defects import STATUSES
from corrfast.engine.features import feature_names, first_defect, measure, nothing_measured
from corrfast.engine.matrices import Matrices
from corrfast.evaluate.cluster import is_dask_array, map_blocks
from corrfast.report.progress import progress_bar
from corrfast.storage.sources import Source, is_in_memory

Part = tuple[pd.DataFrame, str | None]  # with the reason why none of it could be measured


def facts(
    corr: Any, window: int | None = None, *, packed: bool | None = None, workers: int | None = None
) -> pd.DataFrame:
    """The stylized facts of correlation matrices: a float64 row each, and a `status`.

    `corr` is (..., n, n), or any other source of matrices; triangles in memory need
    `packed=True`. `window`, the number of days behind each matrix, adds the Marchenko-Pastur
    features. A matrix that cannot be measured gets a row of NaN and a status that says why; if all
    are like that, it is an error. docs/facts.md defines every column.
    """
    if is_in_memory(corr):
        frames = list(_checked([_part(Matrices(corr, bool(packed)), window, workers)]))
    elif is_dask_array(corr):
        frames = list(_checked(map_blocks(corr, packed, _part, (window, workers or 1))))
    else:
        frames = list(stream_facts(corr, window, packed, workers))
    return frames[0] if len(frames) == 1 else pd.concat(frames, ignore_index=True)


def stream_facts(
    corr: Any, window: int | None, packed: bool | None, workers: int | None
) -> Iterator[pd.DataFrame]:
    """The same table in consecutive parts."""
    source = Source(corr, packed, window)
    with progress_bar("measuring", source.count) as advance:
        for frame in _checked(_part(chunk, window, workers) for chunk in source):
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
