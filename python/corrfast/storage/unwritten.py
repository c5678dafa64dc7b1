"""The rows of an HDF5 or Zarr array that were never written.

They read as the fill value, mostly zero, and a triangle of zeros is a valid identity matrix.
Neither format records which rows were written, so a whole row of that value counts as unwritten.
"""

import math
from typing import Any

import numpy as np

from corrfast.engine.arguments import Array


class Triangles:
    """Packed triangles in such an array, with NaN for those that were not written whole."""

    def __init__(self, array: Any) -> None:
        self._array, self._span = array, array.shape[-1]
        self._fill = getattr(array, "fillvalue", None) or getattr(array, "fill_value", None) or 0
        if array.chunks and array.chunks[-1] < self._span and _lacks_chunks(array):
            self._span = array.chunks[-1]  # then a row may lack just one of its chunks

    def __getitem__(self, key: tuple[Any, ...]) -> Array:
        block = np.asarray(self._array[key])
        starts = np.arange(0, block.shape[-1], self._span)
        if not (block[..., starts] == self._fill).any():
            return block
        empty = np.logical_and.reduceat(block == self._fill, starts, axis=-1)
        return np.where(empty.any(-1, keepdims=True), np.nan, block)


def may_be_unwritten(array: Any) -> bool:
    return type(array).__module__.partition(".")[0] in ("h5py", "zarr") and array.shape[-1] > 1


def _lacks_chunks(array: Any) -> bool:
    if hasattr(array, "nchunks_initialized"):
        return bool(array.nchunks_initialized < array.nchunks)
    counts = (
        math.ceil(size / chunk) for size, chunk in zip(array.shape, array.chunks, strict=True)
    )
    return bool(array.id.get_num_chunks() < math.prod(counts))
