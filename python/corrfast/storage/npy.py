"""Batches of matrices in NumPy's .npy format.

Where the window behind the matrices is known, one line of text after the data records it. Readers
of the format stop before that line.
"""

import errno
import math
import os
import re
import shutil
import tokenize
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.storage.atomic import replacing

_NOTE = b"\ncorrfast 1 window=%d\n"
_NOTE_PATTERN = re.compile(rb"\ncorrfast 1 window=(\d+)\n")
# NumPy parses a header as Python source, so damage to it can raise any of these.
_DAMAGE = (ValueError, EOFError, SyntaxError, TypeError, OverflowError, tokenize.TokenError)


def open_npy(path: str | os.PathLike[str]) -> tuple[Array, int | None]:
    """A read-only memory map, and the window. Python objects are refused, never unpickled."""
    try:
        with Path(path).open("rb") as file:
            header = NpyStream(file)
            end = file.tell() + math.prod(header.shape) * header.dtype.itemsize
            if end > Path(path).stat().st_size:  # Windows would call this a lack of memory
                raise ValueError("it ends before its array does")
            array = np.lib.format.open_memmap(path, mode="r")
            file.seek(end)
            rest = file.read(64)
        note = _NOTE_PATTERN.fullmatch(rest)
        if rest and not note:
            raise ValueError("it has other bytes after its array")
    except _DAMAGE as error:
        raise ValueError(f"{path} is not a complete .npy file of numbers ({error})") from None
    return array, int(note[1]) if note else None


def save_npy(
    path: str | os.PathLike[str],
    shape: tuple[int, ...],
    chunks: Iterable[Array],
    window: int | None,
) -> None:
    """An array of this shape from its consecutive chunks, with only one in memory at a time."""
    with replacing(path) as file:
        for chunk in chunks:
            if file.tell() == 0:
                _check_room(Path(path), math.prod(shape) * chunk.itemsize)
                header = {"descr": chunk.dtype.str, "shape": shape, "fortran_order": False}
                np.lib.format.write_array_header_1_0(file, header)
            file.write(chunk.ravel().data)
        if window is not None:
            file.write(_NOTE % window)


def _check_room(path: Path, size: int) -> None:
    free = shutil.disk_usage(path.resolve().parent).free
    if size > free:
        raise OSError(
            errno.ENOSPC, f"it needs {size / 1e9:.3g} GB, and {free / 1e9:.3g} GB are free"
        )


class NpyStream:
    """An array in a file that cannot be mapped, such as a member of a .npz. Read it in order."""

    def __init__(self, file: IO[bytes]) -> None:
        old = np.lib.format.read_magic(file) == (1, 0)
        read_header = (
            np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0
        )
        try:
            self.shape, self.fortran_order, self.dtype = read_header(file)
        except _DAMAGE as error:
            raise ValueError(f"the header of an array is damaged ({error})") from None
        self._file = file

    def __getitem__(self, key: tuple[Any, ...]) -> Array:
        """The next block, which `key` must select."""
        shape = np.broadcast_to(0, self.shape)[key].shape
        data = self._file.read(math.prod(shape) * self.dtype.itemsize)
        return np.frombuffer(data, self.dtype).reshape(shape)
