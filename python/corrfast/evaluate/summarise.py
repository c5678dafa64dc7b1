"""Building a profile in one pass."""

import dataclasses
import os
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from corrfast.engine.arguments import Seed, agreed_window
from corrfast.engine.defects import STATUSES
from corrfast.engine.features import (
    FEATURES,
    Details,
    first_defect,
    is_measured,
    measure_in_detail,
    nothing_measured,
)
from corrfast.engine.matrices import Matrices
from corrfast.evaluate.cluster import is_dask_array, map_blocks
from corrfast.evaluate.profiles import SAMPLE_SIZES, Profile
from corrfast.evaluate.reservoir import Reservoir, random_keys
from corrfast.report.progress import progress_bar
from corrfast.storage.sources import Source, split
from corrfast.storage.tensors import is_tensor_file

BUNDLED = {"sp500": Path(__file__).with_name("sp500.profile")}


class _Partial(NamedTuple):
    profile: Profile
    defect: str | None  # why the first matrix could not be measured, if none could


def profile(
    source: Any,
    rng: Seed = 0,
    *,
    window: int | None = None,
    packed: bool | None = None,
    workers: int | None = None,
    progress: bool | None = None,
) -> Profile:
    """Summarise any number of correlation matrices in one pass and in bounded memory.

    `source` is an array or tensor, an iterable of batches, a Dask array, a file or folder of
    matrices (docs/large-batches.md), a saved profile, or "sp500", the bundled reference. Square
    trailing axes mean matrices and any others packed triangles, unless `packed` says otherwise.
    `window` is the number of days behind each matrix, if the source does not record it. `rng`
    picks the sample. A terminal shows a progress bar, unless `progress` decides.
    """
    if (ready := ready_profile(source)) is not None:
        return dataclasses.replace(ready, window=agreed_window(ready.window, window))
    window = agreed_window(window, None)
    seed = np.random.default_rng(rng).integers(2**64, dtype=np.uint64)
    if is_dask_array(source):
        # Dask already runs a task per thread.
        (total,), name = (
            map_blocks(source, packed, _of_block, (window, seed, workers or 1), _merge),
            None,
        )
    else:
        chunks = Source(source, packed, window)
        with progress_bar("profiling", chunks.count, progress) as advance:

            def of_chunk(chunk: Matrices) -> _Partial:
                part = _of_chunk(chunk, chunks.window, seed, workers)
                advance(chunk.count)
                return part

            total, name = reduce(_merge, map(of_chunk, chunks)), chunks.name
    if total.defect and not total.profile.measured:
        raise nothing_measured(total.defect)
    return dataclasses.replace(total.profile, name=name)


def ready_profile(source: Any) -> Profile | None:
    """The profile that `source` is or names, if any."""
    if isinstance(source, str) and source in BUNDLED:
        return dataclasses.replace(Profile.load(BUNDLED[source]), name="the S&P 500")
    if isinstance(source, str | os.PathLike) and is_tensor_file(Path(source)):
        return Profile.load(source)
    return source if isinstance(source, Profile) else None


def _merge(first: _Partial, *others: _Partial) -> _Partial:
    for other in others:
        first = _Partial(first.profile + other.profile, first.defect or other.defect)
    return first


def _of_block(block: Matrices, window: int | None, seed: np.uint64, workers: int) -> _Partial:
    return reduce(_merge, (_of_chunk(chunk, window, seed, workers) for chunk in split(block)))


def _of_chunk(
    chunk: Matrices, window: int | None, seed: np.uint64, workers: int | None
) -> _Partial:
    table, codes, details = measure_in_detail(chunk, window, workers)
    rows = np.flatnonzero(is_measured(codes))
    # A median is exact, so every processor and every chunking gives the same keys.
    keys = random_keys(seed, chunk.first, table[:, FEATURES.index("entry_q50")])[rows]
    if len(rows) < len(codes):
        table, details = table[rows], Details(*(array[rows] for array in details))
    canonical = np.argsort(details.row_means), 1
    totals = {
        "statuses": np.bincount(codes, minlength=len(STATUSES)),
        "features": np.nansum(table, axis=0),
        "feature_counts": (~np.isnan(table)).sum(0),
        "entries": details.histograms.sum(0, dtype=np.int64),
        "spectrum": details.eigenvalues.sum(0),
        "perron": np.take_along_axis(details.perron, *canonical).sum(0),
        "degrees": np.bincount(details.degrees.ravel(), minlength=chunk.n),
    }
    shown = Reservoir(keys, rows).cut_to(SAMPLE_SIZES["examples"])
    samples = {
        "facts": Reservoir(keys, table),
        "signatures": Reservoir(
            keys, np.take_along_axis(details.row_means, *canonical).astype(np.float32)
        ),
        "examples": Reservoir(shown.keys, chunk.triangles(shown.rows).astype(np.float32)),
    }
    samples = {name: sample.cut_to(SAMPLE_SIZES[name]) for name, sample in samples.items()}
    labels = None if chunk.labels is None else list(map(str, chunk.labels))
    return _Partial(
        Profile(chunk.n, window, totals, samples, labels=labels), first_defect(chunk, codes)
    )
