"""Whatever the user passed as matrices, seen as chunks that the kernels can read."""

import copy
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from corrfast.engine.arguments import Array, recorded_window, thread_count
from corrfast.engine.defects import FAILURES, MatrixError, describe
from corrfast.engine.labels import Axis, Labels, Names, unwrap_matrices
from corrfast.engine.tables import as_array, is_instance

# By dtype: the spacing of stored entries, and the asymmetry or diagonal error that is put down to
# rounding. float64 admits what was once float32, since users widen their data.
_PRECISIONS = {
    "float64": (2.0**-52, 5e-7),
    "float32": (2.0**-23, 1e-5),
    "float16": (2.0**-10, 2e-3),
    "bfloat16": (2.0**-7, 1.6e-2),
}
_CHUNK_ENTRIES = 1 << 22

Kernel = Callable[..., tuple[int, int] | None]


def is_square(shape: Sequence[int]) -> bool:
    return len(shape) >= 2 and shape[-1] == shape[-2]


def triangle_size(pairs: int) -> int | None:
    """The n whose strict triangle has this many entries."""
    n = (1 + math.isqrt(1 + 8 * pairs)) // 2
    return n if n * (n - 1) // 2 == pairs else None


class Matrices:
    """An array, tensor, table or DataArray of shape (..., n, n), or (..., pairs) if `packed`.

    `packed=None` takes square trailing axes for matrices and any others for triangles.
    """

    labels: Labels | None = None
    _place: tuple[int, tuple[int, ...]] | None = None  # of a part: its start, and the whole shape
    first = 0  # the index of the first matrix in a longer stream

    def __init__(self, source: Any, packed: bool | None = False) -> None:
        if type(source) is not np.ndarray:
            source = self._unwrap(source, packed)
            if packed is None and self.labels and source.ndim == len(self.labels.leading) + 1:
                packed = True
        (self.dtype, self.rounding, self.tolerance, self.packed, self.n, self.shape, self.count) = (
            _form_of(source.shape, source.dtype, packed)
        )
        if not self.shape:
            source = source[None]
        elif len(self.shape) > 1 and (self.count == 0 or _can_flatten(source, len(self.shape))):
            source = source.reshape(self.count, *source.shape[len(self.shape) :])
        self._source = source

    def _unwrap(self, source: Any, packed: bool | None) -> Any:
        if is_instance(source, "torch", "Tensor"):  # one that needs a copy gets it by chunks
            ready = source.device.type == "cpu" and str(source.dtype) != "torch.bfloat16"
            return as_array(source) if ready else source.detach().resolve_neg()
        values, self.labels = unwrap_matrices(source, packed)
        return values

    @property
    def names(self) -> Names | None:
        return self.labels.names if self.labels else None

    @property
    def window(self) -> int | None:
        return recorded_window(self.labels.attrs) if self.labels else None

    def part(self, start: int, stop: int) -> Matrices:
        """A run of the matrices, counted through all leading axes."""
        part = copy.copy(self)
        part._source = self._take(start, min(stop, self.count))
        part.first, part.count = self.first + start, len(part._source)
        part.shape = (part.count,)
        offset, shape = self._place or (0, self.shape)
        part._place = offset + start, shape
        return part

    def repeated(self, values: Array, dim: str) -> Matrices:
        """A lone matrix once for each of the values, which label it if they have one axis."""
        many = copy.copy(self)
        many.shape, many.count = values.shape, values.size
        many.labels = self.labels and self.labels.repeated(values, dim)
        many._source = np.broadcast_to(self.first_matrix(), (many.count, self.n, self.n))
        return many

    def holding(self, values: Array) -> Matrices:
        """Other numbers (count, n, n) under the same labels."""
        other = copy.copy(self)
        other._source = values
        return other

    def copied(self) -> Matrices:
        """In an array of its own, with one leading axis."""
        return Matrices.joined([self])

    @staticmethod
    def joined(parts: Sequence[Matrices]) -> Matrices:
        """Parts that are all `is_like` the first, as one."""
        whole = parts[0].part(0, 0)
        if whole.labels and len(parts) > 1:
            whole.labels, whole._place = Labels(whole.names), None
        chunks = [chunk for part in parts for _, chunk in part.chunks()]
        empty = np.empty(whole._source.shape, whole.dtype)
        whole._source = np.concatenate([empty, *chunks])
        whole.count = len(whole._source)
        whole.shape = (whole.count,)
        return whole

    def is_like(self, other: Matrices) -> bool:
        ours, theirs = self.names, other.names
        same_names = ours is theirs if ours is None or theirs is None else ours.equals(theirs)
        return same_names and (self.n, self.packed, self.rounding) == (
            other.n,
            other.packed,
            other.rounding,
        )

    def values(self) -> Array:
        """All of them, unchecked. It may be the caller's own memory."""
        chunks = [chunk for _, chunk in self.chunks()]
        return chunks[0] if len(chunks) == 1 else self.copied()._source

    def first_matrix(self) -> Array:
        """Unchecked, and as it is stored: square or packed."""
        ((_, (matrix,)),) = self.part(0, 1).chunks()
        return matrix

    def triangles(self, indices: Array) -> Array:
        """A few of the matrices, packed and unchecked."""
        flat = np.empty((len(indices), self.n * (self.n - 1) // 2), self.dtype)
        for row, index in zip(flat, indices, strict=True):
            matrix = self.part(index, index + 1).first_matrix()
            row[:] = matrix if self.packed else matrix[~np.tri(self.n, dtype=bool)]
        return flat

    def _take(self, start: int, stop: int) -> Any:
        if self._source.ndim == (2 if self.packed else 3):
            return self._source[start:stop]
        return self._source[np.unravel_index(np.arange(start, stop), self.shape)]

    def _is_readable(self, chunk: Any) -> bool:
        return isinstance(chunk, np.ndarray) and chunk.dtype == self.dtype and chunk.flags.aligned

    def chunks(self) -> Iterable[tuple[int, Array]]:
        """(first index, matrices) pairs. Input that needs no conversion is one chunk, uncopied."""
        source = self._source
        if source.ndim == 3 - self.packed and self._is_readable(source):
            return ((0, source),)
        return self._converted_chunks()

    def _converted_chunks(self) -> Iterator[tuple[int, Array]]:
        size = max(1, _CHUNK_ENTRIES // self.n**2)
        for start in range(0, self.count, size):
            chunk = self._take(start, min(start + size, self.count))
            if not isinstance(chunk, np.ndarray):
                chunk = (
                    (chunk.double() if self.dtype == np.float64 else chunk.float()).cpu().numpy()
                )
            yield start, chunk if self._is_readable(chunk) else chunk.astype(self.dtype)

    def run(
        self,
        kernel: Kernel,
        workers: int | None,
        arrays: Sequence[Array],
        *options: object,
    ) -> None:
        """Call a kernel on every chunk, with the matching rows of `arrays`."""
        threads = 1 if workers is None and self.count * self.n < 64 else thread_count(workers)
        for start, chunk in self.chunks():
            rows = arrays if chunk is self._source else _rows(arrays, start, len(chunk))
            if failure := kernel(chunk, self.tolerance, threads, *rows, *options):
                index, status = failure
                raise self.error(start + index, FAILURES[status])

    def error(self, index: int, status: str) -> MatrixError:
        matrix = self.part(index, index + 1).first_matrix()
        cause = describe(matrix, status, self.assets_of(index))
        return MatrixError(f"{self.name_of(index)} {cause}", index, status)

    def own(self, values: Array, axes: int) -> Array:
        """Its share of values by matrix, asset or pair, for 0, 1 or 2 `axes`. Here that is all."""
        return values

    def aligned(self, given: Any, what: str, per_asset: bool = True) -> Array:
        """Values for each asset or each matrix, matched by label where both sides have labels."""
        if self.labels:
            return self.labels.aligned(given, what, per_asset)
        if isinstance(given, Mapping):
            raise ValueError(f"{what} has names, and the matrices have none; label them")
        return as_array(given)

    def overlaps(self, array: Array) -> bool:
        return isinstance(self._source, np.ndarray) and np.may_share_memory(self._source, array)

    def assets_of(self, index: int) -> Sequence[Any]:
        return range(self.n) if self.names is None else self.names.tolist()

    def name_of(self, index: int) -> str:
        if self.labels and self.labels.leading:
            offset, shape = self._place or (0, self.shape)
            if name := self.labels.name_of(
                tuple(map(int, np.unravel_index(offset + index, shape)))
            ):
                return name
        if len(self.shape) > 1:
            return f"matrix {tuple(int(i) for i in np.unravel_index(index, self.shape))}"
        return f"matrix {self.first + index}"

    def allocate(self, *each: int, dtype: Any = None) -> Array:
        """Room for a result of shape `each` per matrix."""
        return np.empty((self.count, *each), self.dtype if dtype is None else dtype)

    def shaped(self, results: Array) -> Any:
        """With the input's leading axes back."""
        if len(self.shape) == 1:
            return results
        return results.reshape(self.shape + results.shape[1:]) if self.shape else results[0]

    def by_matrix(self, results: Array, *axes: Axis) -> Any:
        """The same, and with the labels of a stack. `axes` are those of each matrix's result."""
        if self.labels and self.labels.leading:
            return self.labels.on(self.shaped(results), *axes)
        return self.shaped(results)

    def by_asset(self, results: Array) -> Any:
        """The same for one value per asset, with the names of a lone matrix too."""
        if self.labels is None:
            return self.shaped(results)
        return self.labels.on(self.shaped(results), ("asset", self.names))

    def by_pair(self, results: Array, order: Array | slice = slice(None)) -> Any:
        """The same for matrices, whose assets are the input's in this order."""
        if self.labels is None:
            return self.shaped(results)
        names = self.names
        return self.labels.on_pairs(self.shaped(results), None if names is None else names[order])

    def named(self, assets: Array) -> Array:
        """The names at these positions."""
        if self.names is None:
            raise ValueError("labelled=True needs matrices with names: a DataFrame or a DataArray")
        return self.names.to_numpy()[assets]


class _Form(NamedTuple):
    dtype: np.dtype[Any]
    rounding: float
    tolerance: float
    packed: bool
    n: int
    shape: tuple[int, ...]
    size: int


@lru_cache(256)  # this takes as long as a small matrix's whole call
def _form_of(shape: Sequence[int], dtype: Any, packed: bool | None) -> _Form:
    shape, stored = tuple(shape), _storage_name(dtype)
    if packed or (packed is None and not is_square(shape)):
        packed, n, leading = True, _size_of_triangle(shape, either=packed is None), shape[:-1]
    elif is_square(shape) and shape[-1] > 0:
        packed, n, leading = False, shape[-1], shape[:-2]
    else:
        raise ValueError(f"expected square matrices (..., n, n) with n >= 1, got shape {shape}")
    computed = np.dtype(np.float64 if stored == "float64" else np.float32)
    return _Form(computed, *_PRECISIONS[stored], packed, n, leading, math.prod(leading))


def _storage_name(dtype: Any) -> str:
    name = dtype.name if isinstance(dtype, np.dtype) else str(dtype).removeprefix("torch.")
    if name in _PRECISIONS:
        return name
    if name.startswith(("int", "uint", "bool", "float")):
        return "float64"
    raise TypeError(f"expected matrices of real numbers, got dtype {name}")


def _size_of_triangle(shape: tuple[int, ...], either: bool) -> int:
    n = triangle_size(shape[-1]) if shape else None
    if n is None:
        squares = "square matrices (..., n, n) or " if either else ""
        raise ValueError(f"expected {squares}packed triangles (..., n(n-1)/2), got shape {shape}")
    return n


def _rows(arrays: Sequence[Array], start: int, count: int) -> list[Array]:
    return [array[start : start + count] for array in arrays]


def _can_flatten(source: Any, leading: int) -> bool:
    strides = source.strides if isinstance(source, np.ndarray) else source.stride()
    return all(strides[i] == strides[i + 1] * source.shape[i + 1] for i in range(leading - 1))
