"""Running on the blocks of a Dask array, with whatever scheduler the user has set up."""

import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.matrices import Matrices, is_instance

_MERGED_AT_ONCE = 8


def is_dask_array(source: Any) -> bool:
    return is_instance(source, "dask.array", "Array")


def map_blocks(
    array: Any,
    packed: bool | None,
    work: Callable[..., Any],
    options: tuple[Any, ...],
    merge: Callable[..., Any] | None = None,
) -> list[Any]:
    """work(matrices, *options) of each block, in order; `merge` reduces them on the cluster."""
    from dask.delayed import delayed

    if math.isnan(array.size):
        array = array.copy().compute_chunk_sizes()
    layout = Matrices(np.broadcast_to(np.zeros((), array.dtype), array.shape), packed)
    each = array.shape[len(layout.shape) :]
    # "auto" keeps blocks small when joining the pieces of matrices that were split.
    array = array.reshape(layout.count, *each)
    if array.numblocks[1:] != (1,) * len(each):
        array = array.rechunk(("auto", *each))
    starts = itertools.accumulate(array.chunks[0], initial=0)
    tasks = [
        delayed(_on_block)(block, start, layout.packed, work, options)
        for block, start in zip(array.to_delayed().ravel(), starts, strict=False)
    ]
    while merge and len(tasks) > 1:
        groups = range(0, len(tasks), _MERGED_AT_ONCE)
        tasks = [delayed(merge)(*tasks[start : start + _MERGED_AT_ONCE]) for start in groups]
    return list(delayed(tasks).compute())


def _on_block(
    block: Array, start: int, packed: bool, work: Callable[..., Any], options: tuple[Any, ...]
) -> Any:
    matrices = Matrices(block, packed)
    matrices.first = start
    return work(matrices, *options)
