"""Absent assets, which have NaN in their whole row and column. Kernels get the others alone."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.defects import absent_assets
from corrfast.engine.matrices import Matrices

_CHUNK_ENTRIES = 1 << 23


class Present(Matrices):
    """The matrices `rows` of a batch, each cut down to the same number of its assets."""

    def __init__(self, whole: Matrices, rows: Array, present: Array, values: Array) -> None:
        self.whole, self.rows, self.present = whole, rows, present
        size = int(present[0].sum())
        super().__init__(values[self.pairs()].reshape(len(rows), size, size))
        self.rounding, self.tolerance = whole.rounding, whole.tolerance

    def pairs(self) -> Array:
        return self.present[:, :, None] & self.present[:, None, :]

    def members(self) -> Array:
        return np.nonzero(self.present)[1].reshape(self.count, self.n)

    def name_of(self, index: int) -> str:
        return self.whole.name_of(int(self.rows[index]))

    def assets_of(self, index: int) -> Sequence[Any]:
        names = self.whole.assets_of(int(self.rows[index]))
        return [names[asset] for asset in np.flatnonzero(self.present[index]).tolist()]

    def own(self, values: Array, axes: int) -> Array:
        values = np.broadcast_to(values, (self.whole.count, *(self.whole.n,) * axes))[self.rows]
        if axes == 0:
            return values
        chosen = values[self.present if axes == 1 else self.pairs()]
        return chosen.reshape(self.count, *(self.n,) * axes)


class Placing(NamedTuple):
    """How the results for the assets that are present go among those for all."""

    axes: int  # of assets, in the result for one matrix
    fill: float | Array = np.nan
    put: Callable[[Array, Present, Array], None] | None = None  # if not each in its asset's place


def present_parts(matrices: Matrices, complete_too: bool = True) -> Iterator[Present]:
    """Matrices without any asset are passed over."""
    step = max(2, _CHUNK_ENTRIES // matrices.n**2)
    for begin in range(0, matrices.count, step):
        for start, chunk in matrices.part(begin, begin + step).chunks():
            present = ~absent_assets(chunk)
            sizes = present.sum(1)
            for size in dict.fromkeys(sizes.tolist()):
                if size == 0 or (size == matrices.n and not complete_too):
                    continue
                rows = np.flatnonzero(sizes == size)
                is_run = rows[-1] - rows[0] == len(rows) - 1
                values = chunk[rows[0] : rows[-1] + 1] if is_run else chunk[rows]
                yield Present(matrices, begin + start + rows, present[rows], values)


def may_have_absent(matrices: Matrices) -> bool:
    """Whether some assets, but not all of all matrices, have NaN on the diagonal."""
    if matrices.packed:
        return False
    missing = sum(int(np.isnan(chunk.diagonal(0, 1, 2)).sum()) for _, chunk in matrices.chunks())
    return 0 < missing < matrices.count * matrices.n


def on_present(
    matrices: Matrices, compute: Callable[[Matrices], Sequence[Array]], *placings: Placing
) -> Sequence[Array]:
    """The results of `compute`, which needs whole matrices, with a placing for each result."""
    try:  # looking for absent assets first would cost whole matrices a pass over memory
        return compute(matrices)
    except ValueError:
        if not may_have_absent(matrices):
            raise
    results: list[Array] = []
    for part in present_parts(matrices):
        found = compute(part)
        results = results or [
            np.full((matrices.count, *(matrices.n,) * placing.axes), placing.fill, values.dtype)
            for placing, values in zip(placings, found, strict=True)
        ]
        for result, placing, values in zip(results, placings, found, strict=True):
            block = result[part.rows]
            (placing.put or _in_place)(block, part, values)
            result[part.rows] = block
    return results


def _in_place(block: Array, part: Present, values: Array) -> None:
    places = (slice(None), part.present, part.pairs() if block.ndim == 3 else None)
    block[places[block.ndim - 1]] = values.ravel()


def _absent_last(block: Array, part: Present, order: Array) -> None:
    block[:] = np.argsort(~part.present, axis=1, kind="stable")
    block[:, : part.n] = np.take_along_axis(part.members(), order, 1)


def orders_of_present(matrices: Matrices, compute: Callable[[Matrices], Array]) -> Array:
    """Permutations of all assets, in which the absent ones come last."""
    placing = Placing(1, np.arange(matrices.n), _absent_last)
    return on_present(matrices, lambda part: [compute(part)], placing)[0]
