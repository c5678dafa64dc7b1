"""Running on the blocks of a Dask array, with whatever scheduler the user has set up."""

import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.matrices import Matrices
from corrfast.storage.sources import TELLING_ROWS, Source, check_not_returns, may_be_returns

_MERGED_AT_ONCE = 8


class DaskBlocks:
    """A Dask array of matrices. It takes the options of `Source`."""

    name = None

    def __init__(
        self, array: Any, packed: bool | None, window: int | None, triangles: bool
    ) -> None:
        if math.isnan(array.size):
            array = array.copy().compute_chunk_sizes()
        layout = Matrices(np.broadcast_to(np.zeros((), array.dtype), array.shape), packed)
        if packed is None and not triangles and may_be_returns(layout):
            check_not_returns(layout, array[:TELLING_ROWS].compute())
        each = array.shape[len(layout.shape) :]
        # "auto" keeps blocks small when joining the pieces of matrices that were split.
        array = array.reshape(layout.count, *each)
        if array.numblocks[1:] != (1,) * len(each):
            array = array.rechunk(("auto", *each))
        self._array, self._packed, self.window = array, layout.packed, window
        self.count = layout.count

    def __iter__(self) -> Iterator[Matrices]:
        """For work that must be done in this process."""
        return iter(Source(self._array, self._packed))

    def map(
        self,
        work: Callable[..., Any],
        options: tuple[Any, ...],
        merge: Callable[..., Any] | None = None,
    ) -> list[Any]:
        """work(matrices, *options) of each block, in order; `merge` reduces them on the cluster."""
        from dask.delayed import delayed

        starts = itertools.accumulate(self._array.chunks[0], initial=0)
        tasks = [
            delayed(_on_block)(block, start, self._packed, work, options)
            for block, start in zip(self._array.to_delayed().ravel(), starts, strict=False)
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
