"""Any source of matrices, as a stream of chunks of bounded size."""

import math
import mmap
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from corrfast.engine.arguments import Array, agreed_window
from corrfast.engine.matrices import Matrices, is_square
from corrfast.engine.tables import is_instance, is_table
from corrfast.storage.containers import (
    is_container,
    is_matrix_table,
    matrix_files,
    naming,
    open_container,
    split_member,
    window_of,
)
from corrfast.storage.limits import MAX_ASSETS, check_limit
from corrfast.storage.overlap import read_ahead
from corrfast.storage.unwritten import Triangles, may_be_unwritten

CHUNK_ENTRIES = 8_000_000
CHUNK_MATRICES = 16384
TELLING_ROWS = 64


class TableReader(NamedTuple):
    """How a matrix is read from a text file or a workbook, which a layer above knows."""

    read: Callable[[Path, str | None], Any]  # from the file and its sheet
    holds_matrix: Callable[[Path], bool]


class Source:
    """Iterate it once for `Matrices`, of which there is at least one, if only an empty one.

    `count` and `window` are None where they are unknown. `packed=None` goes by the shape, and
    refuses a table of numbers that may be returns, unless it is known to hold `triangles`.
    """

    def __init__(
        self,
        source: Any,
        packed: bool | None = None,
        window: int | None = None,
        triangles: bool = False,
        tables: TableReader | None = None,
    ) -> None:
        self._tables, self._shapes = tables, list[tuple[int, ...]]()
        self._source, self._packed, self._triangles = source, packed, triangles
        self.name: str | None = None
        self.count: int | None = None
        self.window = window
        if _is_path(source):
            self.name = Path(source).absolute().name
            self.count = 0
            for path, member in self._files_of(source):
                with self._open(path, member) as (array, recorded), naming(path):
                    self._note(array, recorded)
        elif is_in_memory(source):
            self._source = whole = self._checked(source)
            self.count, self.window = whole.count, agreed_window(window, whole.window)
            check_limit(whole.n, MAX_ASSETS, "assets in a matrix")
        elif _is_array(source):
            self.count = 0
            self._note(source, window_of(source))
        elif isinstance(source, Iterable):
            self.count = getattr(source, "matrix_count", None)
            self.window = agreed_window(window, getattr(source, "window", None))
        else:
            raise TypeError(
                f"expected matrices, a path or an iterable of batches, got {type(source).__name__}"
            )

    @property
    def whole(self) -> Matrices | None:
        """All the matrices, if they are in memory."""
        return self._source if isinstance(self._source, Matrices) else None

    def stored_form(self) -> tuple[tuple[int, ...], bool]:
        """The shape of one array that would hold all these files, and whether it is packed."""
        first = self._shapes[0]
        each = first[self._leading_axes(first, self._packed) :]
        return first if len(self._shapes) == 1 else (self.count or 0, *each), len(each) == 1

    def _files_of(self, source: Any) -> list[tuple[Path, str | None]]:
        path, member = split_member(Path(source))
        if not path.is_dir() or is_container(path):
            return [(path, member)]
        files = matrix_files(path, self._tables.holds_matrix if self._tables else lambda _: False)
        if not files:
            raise ValueError(f"the folder {path} holds no file of matrices")
        return [(file, member) for file in files]

    def _open(
        self, path: Path, member: str | None
    ) -> AbstractContextManager[tuple[Any, int | None]]:
        if self._tables and is_matrix_table(path):
            return nullcontext((self._tables.read(path, member), None))
        return open_container(path, member)

    def _checked(self, array: Any) -> Matrices:
        matrices = Matrices(array, self._packed)
        if self._packed is None and not self._triangles and may_be_returns(matrices):
            check_not_returns(matrices, matrices.part(0, TELLING_ROWS).values())
        return matrices

    def _note(self, array: Any, window: int | None) -> None:
        self.window = agreed_window(self.window, window)
        shape = np.shape(array)
        self._shapes.append(shape)
        if is_square(shape) and not self._packed:
            check_limit(shape[-1], MAX_ASSETS, "assets in a matrix")
        self.count = (self.count or 0) + math.prod(shape[: self._leading_axes(shape, self._packed)])

    @staticmethod
    def _leading_axes(shape: tuple[int, ...], packed: bool | None) -> int:
        return max(
            0, len(shape) - (1 if (not is_square(shape) if packed is None else packed) else 2)
        )

    def __iter__(self) -> Iterator[Matrices]:
        pieces = self._pieces(self._source)
        start, n = 0, None
        # An iterator may reuse its buffer or need its own thread, so it is never read ahead.
        stored = self.whole is None and (_is_path(self._source) or _is_array(self._source))
        for chunk in read_ahead(_regrouped(pieces)) if stored else _regrouped(pieces):
            if n not in (None, chunk.n):
                raise ValueError(
                    f"matrix {start} has {chunk.n} assets and those before it {n}; the facts "
                    "depend on "
                    "the size, so measure each size by itself"
                )
            chunk.first, n = start, chunk.n
            start += chunk.count
            yield chunk
        if n is None:
            raise ValueError("the source holds no batch of matrices")

    def _pieces(self, source: Any) -> Iterator[Matrices]:
        if isinstance(source, Matrices):
            yield from split(source)
        elif _is_path(source):
            for path, member in self._files_of(source):
                with self._open(path, member) as (array, window), naming(path):
                    self.window = agreed_window(self.window, window)
                    self._triangles |= window is not None  # returns have no window
                    yield from self._slices(array)
        elif _is_array(source):
            yield from self._slices(source)
        else:
            for item in source:
                for piece in self._pieces(
                    item if _is_path(item) or _is_array(item) else np.asarray(item)
                ):
                    if self._packed is None and piece.packed:
                        self._packed = True  # a later batch of triangles may happen to be square
                    yield piece

    def _slices(self, array: Any) -> Iterator[Matrices]:
        if is_in_memory(array):
            whole = self._checked(array)
            self.window = agreed_window(self.window, whole.window)
            yield from split(whole)
            return
        # A stand-in checks the shape and dtype before anything is read.
        layout = Matrices(np.broadcast_to(np.zeros((), array.dtype), array.shape), self._packed)
        size = _chunk_size(math.prod(array.shape[len(layout.shape) :]))
        doubtful = self._packed is None and not (self._triangles or window_of(array))
        rows = Triangles(array) if layout.packed and may_be_unwritten(array) else array
        for key in _blocks(layout.shape, size, getattr(array, "chunks", None)):
            block = _read(rows, key)
            if doubtful and may_be_returns(layout):
                check_not_returns(layout, block)
            doubtful = False
            yield Matrices(block, layout.packed)


def may_be_returns(layout: Matrices) -> bool:
    """Returns of 3, 6, 10, 15, ... assets have the shape of triangles."""
    is_bare = layout.names is None and not layout.window
    return is_bare and layout.packed and len(layout.shape) == 1 and layout.count > 0


def check_not_returns(layout: Matrices, first_rows: Array) -> None:
    """A market's correlations are mostly between 0 and 1, as neither returns nor prices are."""
    rows = first_rows[:TELLING_ROWS]
    known = rows[np.isfinite(rows)]
    low, middle, high = np.quantile(known, [0.25, 0.5, 0.95]) if known.size else (0, 0, 0)
    if not (low > 0 and 0.1 < middle < 0.95 and high <= 1):
        raise ValueError(
            f"an array of shape {(layout.count, rows.shape[1])} may hold returns, or the upper "
            f"triangles of {layout.n} x {layout.n} matrices; pass packed=True (--packed) for "
            "triangles, or give returns as a DataFrame"
        )


def split(whole: Matrices) -> Iterator[Matrices]:
    size = _chunk_size(whole.n**2 // (1 + whole.packed))
    return (whole.part(start, start + size) for start in range(0, whole.count or 1, size))


def is_in_memory(source: Any) -> bool:
    if isinstance(source, np.ndarray):
        return not isinstance(source, np.memmap)
    if isinstance(source, list | tuple):  # of numbers or rows, not of batches
        return len(source) > 0 and (
            isinstance(source[0], list | tuple | int | float) or np.ndim(source[0]) == 1
        )
    is_labelled = is_table(source) or is_instance(source, "xarray", "DataArray")
    return is_labelled or is_instance(source, "torch", "Tensor")


def _is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike)


def _is_array(source: Any) -> bool:
    return is_in_memory(source) or (hasattr(source, "shape") and hasattr(source, "dtype"))


def _chunk_size(entries: int) -> int:
    size = min(CHUNK_MATRICES, CHUNK_ENTRIES // max(entries, 1))
    return max(size - size % 32 if size > 32 else size, 2)  # whole groups of lanes, or two threads


def _blocks(shape: tuple[int, ...], size: int, stored_chunks: Any) -> Iterator[tuple[Any, ...]]:
    """Keys that cover these leading axes in order, about `size` matrices at a time."""
    inner = math.prod(shape[1:])
    if not shape or 0 in shape:
        yield ()
    elif inner > size:
        yield from ((i, *key) for i in range(shape[0]) for key in _blocks(shape[1:], size, None))
    else:
        step = size // inner
        if stored_chunks and isinstance(stored_chunks[0], int) and stored_chunks[0] <= 2 * step:
            step = max(1, step // stored_chunks[0]) * stored_chunks[0]  # unpack each one once
        yield from ((slice(start, start + step),) for start in range(0, shape[0], step))


def _read(array: Any, key: tuple[Any, ...]) -> Array:
    if not isinstance(array, np.memmap):
        return np.asarray(array[key])
    block, mapping = np.array(array[key]), array.base
    while isinstance(mapping, np.ndarray):
        mapping = mapping.base
    if sys.platform != "win32" and array.mode == "r" and isinstance(mapping, mmap.mmap):
        mapping.madvise(mmap.MADV_DONTNEED)  # or the pages read so far would count as our memory
    return block


def _regrouped(pieces: Iterable[Matrices]) -> Iterator[Matrices]:
    """Joins runs of small, like pieces, so that they fill the lanes and the threads."""
    waiting: list[Matrices] = []
    count = 0
    for piece in pieces:
        size = _chunk_size(piece.n**2)
        is_small = piece.count < size // 4
        if waiting and not (is_small and count < size and piece.is_like(waiting[0])):
            yield Matrices.joined(waiting)
            waiting, count = [], 0
        if is_small:
            waiting.append(piece.copied())
            count += piece.count
        else:
            yield piece
    if waiting:
        yield Matrices.joined(waiting)
