"""CSV and TSV files as grids."""

import codecs
import csv
import mmap
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from corrfast.market.reading.cells import TEXT
from corrfast.market.reading.grid import Grid
from corrfast.market.reading.numbers import NEVER_NAMES
from corrfast.market.reading.options import NoTableError, ReadOptions
from corrfast.market.reading.threads import in_threads
from corrfast.storage import limits

Bytes = bytes | mmap.mmap
OddRows = dict[int, list[str]]  # those of another width, by their line

_SEPARATORS = ";\t|,"  # the likeliest first, where a line has several
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "cp1252",
    "cp1251",
    "cp932",
    "cp949",
    "gb18030",
)
_USUAL_NULLS = {"", "N/A", "n/a", "#N/A", "null", "NaN", "-"}
_HEAD_LINES = 60  # titles and notes end before this
_PIECE_BYTES = 2**20
_PIECE_BYTES_PER_COLUMN = 8000  # each piece costs a little for each column
_COPIES_IN_MEMORY = 4
_NAME_ENCODING = "name its encoding with encoding= (--encoding)"


class TextFile:
    """A file whose encoding, separator and number of columns are known."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        size = path.stat().st_size
        limits.check_limit(size, limits.MAX_TEXT_BYTES, "bytes of text")
        limits.check_memory(_COPIES_IN_MEMORY * size, "reading it", "save it as Parquet")
        with path.open("rb") as file:
            is_large = size > _PIECE_BYTES
            data: Bytes = (
                mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if is_large else file.read()
            )
        encoding = options.encoding or _encoding_of(data)
        if b"\0" in data[:1000]:  # in UTF-16, one byte does not end a line
            data, encoding = _as_utf8(data[:], encoding), "utf-8"
        self.data, self._encoding, self._workers = data, encoding, options.workers

        head = [self.decode(line) for line in _lines_below_titles(data)]
        self.separator = options.separator or _sniff_separator(head)
        rows = list(csv.reader(head, delimiter=self.separator))
        widths = Counter(map(len, rows))
        self.width = max(widths, key=lambda width: (width > 1, widths[width], width))
        limits.check_limit(self.width, limits.MAX_COLUMNS, "columns")
        # Each spelling costs a little for each column, and any others are still found later.
        self._nulls = sorted(_USUAL_NULLS.union(*rows).intersection(NEVER_NAMES))

    def decode(self, line: bytes) -> str:
        return _as_utf8(line, self._encoding).decode()

    def grid(self, stop: int | None = None) -> Grid:
        """Of the whole file, or of its first bytes."""
        pieces = self.parse(0, stop or len(self.data), [TEXT] * self.width)
        return _joined(pieces, self.separator == ",")

    def parse(
        self, start: int, stop: int, types: list[pa.DataType], decimal: str = "."
    ) -> list[tuple[pa.Table, OddRows]]:
        """The lines between two offsets, a piece at a time."""
        block = max(_PIECE_BYTES, _PIECE_BYTES_PER_COLUMN * self.width)
        cuts = [start]
        while cuts[-1] < stop:
            cuts.append(self.data.find(b"\n", cuts[-1] + block, stop) + 1 or stop)
        names = [str(column) for column in range(self.width)]
        # Arrow's own threads would lose the line numbers.
        reading = arrow_csv.ReadOptions(
            use_threads=False, block_size=min(2 * block, 2**30), column_names=names
        )
        converting = arrow_csv.ConvertOptions(
            column_types=dict(zip(names, types, strict=True)),
            null_values=self._nulls + ["NA"] * (types.count(TEXT) == 1),  # only the dates are text
            strings_can_be_null=True,
            decimal_point=decimal,
            check_utf8=False,
        )

        def parse_piece(piece: int) -> tuple[pa.Table, OddRows]:
            odd: OddRows = {}

            def set_aside(row: Any) -> str:
                odd[row.number - 1] = next(csv.reader([row.text], delimiter=self.separator))
                return "skip"

            parsing = arrow_csv.ParseOptions(
                delimiter=self.separator, ignore_empty_lines=False, invalid_row_handler=set_aside
            )
            text = _as_utf8(self.data[cuts[piece] : cuts[piece + 1]], self._encoding)
            return arrow_csv.read_csv(pa.BufferReader(text), reading, parsing, converting), odd

        return in_threads(parse_piece, range(len(cuts) - 1), self._workers)


def _encoding_of(data: Bytes) -> str:
    signed = np.frombuffer(data, np.int8)
    if signed.min(initial=0) == 0:
        return "utf-8"
    import chardet

    # Numbers and tickers would drown the few cells that show the language, so it gets those alone.
    at = next(at for at in range(0, len(data), 2**16) if signed[at : at + 2**16].min() < 0)
    start = data.rfind(b"\n", 0, at + int((signed[at : at + 2**16] < 0).argmax())) + 1
    stop = data.find(b"\n", start + 2**13) + 1 or len(data)
    cells = re.split(
        rb'[\x00-\x1f",;]', data[start : min(stop, start + 2**20)].translate(None, b"0123456789")
    )
    words = b" ".join([cell for cell in dict.fromkeys(cells) if not cell.isascii()][:200])
    return chardet.detect(words, include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def _as_utf8(data: bytes, encoding: str) -> bytes:
    if b"\0" not in data[:1000]:  # most lines are ASCII, and need no decoding
        if data.isascii():
            return data
        if len(data) > 2**16 and 0 < (half := data.find(b"\n", len(data) // 2) + 1) < len(data):
            return _as_utf8(data[:half], encoding) + _as_utf8(data[half:], encoding)
    try:
        return data.decode(encoding).encode().removeprefix(codecs.BOM_UTF8)
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"it cannot be read as text ({error}); {_NAME_ENCODING}") from None


def _lines_below_titles(data: Bytes) -> list[bytes]:
    size = 2**13
    while len(lines := data[:size].splitlines()) <= _HEAD_LINES and size < min(len(data), 2**26):
        size *= 4
    if b"\0" in data[:size]:
        raise ValueError(f"it has zero bytes, so it is not plain text; {_NAME_ENCODING}")
    lines = lines[: len(lines) - (size < len(data))][:_HEAD_LINES]
    filled = [line for line in lines if line.removeprefix(codecs.BOM_UTF8).strip(b' ,;\t|"')]
    if not filled:
        raise NoTableError("it is empty" if size >= len(data) else "it does not start with a table")
    # A footer may end a short file, so the lines are spread over the second half.
    return filled[len(filled) // 2 * (len(filled) > 8) :: max(1, len(filled) // 12)]


def _sniff_separator(lines: list[str]) -> str:
    """From the line that is most likely a row of prices. Commas may also be part of numbers."""
    line = max(lines, key=lambda line: sum(map(line.count, "0123456789")))
    unquoted = re.sub('"[^"]*"?', "", line[:500])
    try:
        return _sniff("".join(mark for mark in _SEPARATORS if mark in unquoted))
    except csv.Error:
        raise NoTableError(
            "no comma, semicolon, tab or bar separates its columns; name the separator with "
            "separator= (--separator)"
        ) from None


@cache
def _sniff(marks: str) -> str:
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    return sniffer.sniff(marks, _SEPARATORS).delimiter


def _joined(pieces: list[tuple[pa.Table, OddRows]], point_is_decimal: bool) -> Grid:
    """Rows of another width, such as titles, are cut or padded and stored after the others."""
    odd, height = OddRows(), 0
    for table, rows in pieces:
        odd |= {height + line: row for line, row in rows.items()}
        height += len(table) + len(rows)
    table = pa.concat_tables([table for table, _ in pieces])
    width, count = table.num_columns, len(odd)
    limits.check_limit(height * width, limits.MAX_CELLS, "cells")
    cells = [
        (row[i] or None) if i < len(row) else None for i in range(width) for row in odd.values()
    ]
    extra, parts = pa.array(cells, TEXT), list[pa.Array]()
    for i, column in enumerate(table.columns):
        parts += [*column.chunks, extra.slice(i * count, count)] if count else column.chunks
    if not count:
        return Grid(
            pa.concat_arrays(parts), np.arange(len(table)), len(table), width, point_is_decimal
        )
    is_odd = np.zeros(len(table) + count, bool)
    is_odd[list(odd)] = True
    order = np.where(is_odd, len(table) + is_odd.cumsum(), (~is_odd).cumsum()) - 1
    ragged = {
        index: len(row)
        for index, row in odd.items()
        if len(row) < width or "".join(row[width:]).strip()
    }
    return Grid(pa.concat_arrays(parts), order, len(table), width, point_is_decimal, ragged)
