"""Text files and worksheets as grids of text cells."""

import codecs
import csv
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from corrfast.engine.arguments import Array
from corrfast.market.reading.cells import PADDING, TEXT, Labels
from corrfast.market.reading.numbers import NEVER_NAMES
from corrfast.market.reading.options import NoTableError, ReadOptions
from corrfast.storage import limits

_SEPARATORS = ";\t|,"  # the likeliest first, where a line has several
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1251", "cp932", "cp949", "gb18030"),
)
_HEAD_LINES = 60  # titles and notes end before this
_COPIES_IN_MEMORY = 5


@dataclass
class Grid:
    """A cell is null where it is empty. Row i is line i + 1 of the file."""

    cells: pa.Array  # column after column
    order: Array  # where each row is stored within a column
    regular: int  # how many rows are stored in their own order, before the others
    width: int
    point_is_decimal: bool  # whether 1.234 can only be a fraction
    ragged: dict[int, int] = field(default_factory=dict)  # row -> its own number of cells

    @property
    def height(self) -> int:
        return len(self.order)

    def take(self, rows: Array | range, columns: Sequence[int]) -> pa.Array:
        """Column after column. The rows ascend."""
        starts, first, last = (
            np.multiply(columns, self.height),
            self.order[rows[0]],
            self.order[rows[-1]],
        )
        is_run = last - first == rows[-1] - rows[0] == len(rows) - 1 and last < self.regular
        if is_run and len(rows) > 100:
            parts = [self.cells.slice(start, len(rows)) for start in (starts + first).tolist()]
            return pa.concat_arrays(parts) if len(parts) > 1 else parts[0]
        return self.cells.take((starts[:, None] + self.order[rows]).ravel())

    def texts(self, rows: Array | range, columns: Sequence[int]) -> list[str]:
        return [(cell or "").strip(PADDING) for cell in self.take(rows, columns).to_pylist()]

    def column(self, index: int) -> Labels:
        stored = Labels.of(self.cells.slice(index * self.height, self.height))
        return (
            Labels(stored.codes[self.order], stored.texts) if self.regular < self.height else stored
        )

    def row(self, index: int) -> list[str]:
        return self.texts(range(index, index + 1), range(self.width))


def text_grid(path: Path, options: ReadOptions) -> Grid:
    size = path.stat().st_size
    limits.check_limit(size, limits.MAX_TEXT_BYTES, "bytes of text")
    limits.check_memory(_COPIES_IN_MEMORY * size, "reading it", "save it as Parquet")
    data = _as_utf8(path.read_bytes(), options.encoding)
    if b"\0" in data:
        raise ValueError("it is not text, or it needs encoding= (--encoding): it has zero bytes")
    head = _last_lines_of_head(data)
    separator = options.separator or _sniff_separator(head)
    widths = Counter(len(row) for row in csv.reader(head, delimiter=separator))
    width = max(widths, key=lambda width: (width > 1, widths[width], width))
    limits.check_limit(width, limits.MAX_COLUMNS, "columns")

    odd: dict[int, list[str]] = {}

    def set_aside(row: Any) -> str:
        cells = next(csv.reader([row.text], delimiter=separator))
        odd[row.number - 1] = cells
        return "skip"

    names = [str(column) for column in range(width)]
    table = arrow_csv.read_csv(
        pa.BufferReader(data),
        # Only a single thread knows the line numbers.
        arrow_csv.ReadOptions(
            use_threads=False, block_size=max(2**19, 4000 * width), column_names=names
        ),
        arrow_csv.ParseOptions(
            delimiter=separator,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        arrow_csv.ConvertOptions(
            column_types=dict.fromkeys(names, TEXT),
            null_values=NEVER_NAMES,
            strings_can_be_null=True,
            check_utf8=False,
        ),
    )
    del data
    limits.check_limit((len(table) + len(odd)) * width, limits.MAX_CELLS, "cells")
    return _joined(table, odd, separator == ",")


def _as_utf8(data: bytes, encoding: str | None) -> bytes:
    if encoding is None and data.isascii():
        return data
    if encoding is None:
        import chardet

        # Digits say nothing of the language, so it is shown the words.
        start = data.rfind(b"\n", 0, int((np.frombuffer(data, np.int8) < 0).argmax())) + 1
        words = data[start : start + 2**18].translate(None, b"0123456789.,;-\n")[:4000]
        encoding = chardet.detect(words, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    try:
        return data.decode(encoding).encode().removeprefix(codecs.BOM_UTF8)
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"it cannot be read as text ({error}); name its encoding with encoding= (--encoding)"
        ) from None


def _last_lines_of_head(data: bytes) -> list[str]:
    """A few whole lines from below any titles."""
    size = 2**13
    while len(lines := data[:size].splitlines()) <= _HEAD_LINES and size < len(data):
        size *= 4
    lines = lines[: len(lines) - (size < len(data))][:_HEAD_LINES]
    filled = [line for line in lines if line.strip(b' ,;\t|"')]
    if not filled:
        raise NoTableError("it is empty")
    # A footer may end a short file, so the lines are spread over the second half.
    spread = filled[len(filled) // 2 * (len(filled) > 8) :: max(1, len(filled) // 12)]
    return [line.decode() for line in spread]


def _sniff_separator(lines: list[str]) -> str:
    """From the line that is most likely a row of prices. Commas may also be part of numbers."""
    line = max(
        lines, key=lambda line: len(line) - len(line.encode().translate(None, b"0123456789"))
    )
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    try:
        marks = re.sub(f'"[^"]*"|[^{_SEPARATORS}"]+|"', "", line[:500])
        return sniffer.sniff(marks, _SEPARATORS).delimiter
    except csv.Error:
        raise NoTableError(
            "no comma, semicolon, tab or bar separates its columns; name the separator with "
            "separator= (--separator)"
        ) from None


def _joined(table: pa.Table, odd: dict[int, list[str]], point_is_decimal: bool) -> Grid:
    """Rows of another width, such as titles, are cut or padded and stored after the others."""
    width, count = table.num_columns, len(odd)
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


def sheet_grids(path: Path, sheet: str | None) -> Iterator[tuple[str, Grid]]:
    """The sheet of that name, or else each one that is not empty."""
    from python_calamine import CalamineError, CalamineWorkbook

    size = path.stat().st_size
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                size = sum(member.file_size for member in archive.infolist())
        limits.check_limit(size, limits.MAX_WORKBOOK_BYTES, "bytes of unpacked workbook")
        with CalamineWorkbook.from_path(path) as book:
            if sheet is not None and sheet not in book.sheet_names:
                raise ValueError(f"it has no sheet {sheet!r}, only {book.sheet_names}")
            for name in book.sheet_names if sheet is None else [sheet]:
                found = book.get_sheet_by_name(name, load_merged_cells=True)
                rows = found.to_python(skip_empty_area=False)
                for (top, left), (bottom, _) in found.merged_cell_ranges or ():
                    for row in rows[top + 1 : bottom + 1]:  # as one date beside several tickers
                        row[left : left + 1] = rows[top][left : left + 1]
                if rows:
                    cells = [
                        _as_text(cell) for column in zip(*rows, strict=True) for cell in column
                    ]
                    yield (
                        name,
                        Grid(
                            pa.array(cells, TEXT),
                            np.arange(len(rows)),
                            len(rows),
                            len(rows[0]),
                            True,
                        ),
                    )
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(f"it cannot be read as a workbook: {error}") from None


def _as_text(cell: object) -> str | None:
    """Excel stores the ticker 7203 as 7203.0."""
    return (repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)) or None
