"""Batches of matrices in NumPy's .npy format."""

import os
from collections.abc import Iterable

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.storage.atomic import replacing


def open_npy(path: str | os.PathLike[str]) -> Array:
    """A read-only memory map. Arrays of Python objects are refused, never unpickled."""
    try:
        return np.lib.format.open_memmap(path, mode="r")
    except (ValueError, EOFError) as error:
        raise ValueError(f"{path} is not a complete .npy file of numbers ({error})") from None


def save_npy(path: str | os.PathLike[str], matrices: Array) -> None:
    with replacing(path) as file:
        np.save(file, matrices, allow_pickle=False)


def save_npy_chunks(path: str | os.PathLike[str], count: int, chunks: Iterable[Array]) -> None:
    """One file of `count` matrices, with only a chunk of them in memory at a time."""
    with replacing(path) as file:
        for chunk in chunks:
            if file.tell() == 0:
                header = np.lib.format.header_data_from_array_1_0(chunk)
                header |= {"shape": (count, *chunk.shape[1:]), "fortran_order": False}
                np.lib.format.write_array_header_1_0(file, header)
            file.write(np.ascontiguousarray(chunk).data)
