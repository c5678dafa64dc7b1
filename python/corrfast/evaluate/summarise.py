"""Building a profile of matrices in one pass."""

import dataclasses
from functools import reduce
from typing import NamedTuple

import numpy as np

from corrfast.engine.arguments import Seed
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
from corrfast.evaluate.bundled import Subsets
from corrfast.evaluate.dask_blocks import DaskBlocks
from corrfast.evaluate.reservoir import Reservoir, random_keys
from corrfast.evaluate.summary import SAMPLE_SIZES, Profile
from corrfast.report.progress import progress_bar
from corrfast.storage.sources import Source, split


class _Partial(NamedTuple):
    profile: Profile
    defect: str | None  # why the first matrix could not be measured, if none could


def summarise(
    batches: Source | DaskBlocks | Subsets,
    rng: Seed,
    workers: int | None,
    progress: bool | None = None,
) -> Profile:
    seed = np.random.default_rng(rng).integers(2**64, dtype=np.uint64)
    if isinstance(batches, DaskBlocks):  # Dask already runs a task per thread
        (total,) = batches.map(_of_block, (batches.window, seed, workers or 1), _merge)
    else:
        with progress_bar("profiling", batches.count, progress) as advance:

            def of_chunk(chunk: Matrices) -> _Partial:
                part = _of_chunk(chunk, batches.window, seed, workers)
                advance(chunk.count)
                return part

            total = reduce(_merge, map(of_chunk, batches))
    if total.defect and not total.profile.measured:
        raise nothing_measured(total.defect)
    return dataclasses.replace(total.profile, name=batches.name)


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
    labels = None if chunk.names is None else list(map(str, chunk.names))
    return _Partial(
        Profile(chunk.n, window, totals, samples, labels=labels), first_defect(chunk, codes)
    )
