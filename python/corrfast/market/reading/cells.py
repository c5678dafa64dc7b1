"""Arrays of text cells, and how to ask questions of millions of them at once."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from corrfast.engine.arguments import Array

TEXT = pa.large_string()
PADDING = ' \t\u00a0"'
_DIGITS_AS_NINES = bytes.maketrans(b"012345678", b"9" * 9)


@dataclass
class Labels:
    """A column with many repeats: row i holds `texts[codes[i]]`."""

    codes: Array
    texts: pa.Array

    @staticmethod
    def of(cells: pa.Array) -> Labels:
        encoded = cells.dictionary_encode("encode")
        texts = encoded.dictionary
        texts = texts if texts.type == TEXT else texts.cast(TEXT)
        return Labels(
            encoded.indices.to_numpy(),
            texts.fill_null("") if texts.null_count else texts,
        )

    def words(self) -> list[str]:
        return [text.strip(PADDING) for text in self.texts.to_pylist()]

    def at(self, row: int) -> str:
        return str(self.texts[self.codes[row]].as_py().strip(PADDING))

    def only(self, rows: Array) -> Labels:
        codes = self.codes[rows]
        used = np.zeros(len(self.texts), bool)
        used[codes] = True
        return Labels((used.cumsum() - 1).take(codes), self.texts.take(np.flatnonzero(used)))


def shapes_of(cells: pa.Array) -> Labels:
    """The cells with every digit a 9. A column of numbers or dates has only a few shapes."""
    offsets, data = parts_of(cells)
    return Labels.of(from_parts(cells, offsets, data.translate(_DIGITS_AS_NINES)))


def matches(cells: pa.Array, pattern: re.Pattern[str]) -> Array:
    """Whether the shape of each cell is, as a whole, the pattern."""
    shapes = shapes_of(cells)
    return np.array([bool(pattern.fullmatch(word)) for word in shapes.words()], bool)[shapes.codes]


def parts_of(cells: pa.Array) -> tuple[Array, bytes]:
    """Cell i is `data[offsets[i] : offsets[i + 1]]`."""
    _, offsets, data = cells.buffers()
    offsets = np.frombuffer(offsets, np.int64, len(cells) + 1, 8 * cells.offset)
    start, stop = int(offsets[0]), int(offsets[-1])
    return offsets - start if start else offsets, data[start:stop].to_pybytes() if stop else b""


def from_parts(like: pa.Array, offsets: Array, data: bytes, known: Array | None = None) -> pa.Array:
    """Null where `like` is, or else where it is not `known`."""
    flags = pa.array(known) if known is not None else like.is_valid() if like.null_count else None
    valid = None if flags is None else flags.buffers()[1]
    return pa.Array.from_buffers(
        TEXT, len(like), [valid, pa.py_buffer(offsets), pa.py_buffer(data)]
    )


def are_strays(count: int, total: int) -> bool:
    """Whether so few unreadable cells are slips. More of them show that the reading is wrong."""
    return count <= max(total // 50, 1 if total >= 5 else 0)
