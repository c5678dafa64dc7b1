"""Text files and worksheets as grids of text cells."""

import codecs
import csv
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
from corrfast.market.reading.options import NoTableError, ReadOptions
from corrfast.storage import limits

TEXT = pa.large_string()
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1251", "cp932", "cp949", "gb18030"),
)
_HEAD_LINES = 100  # titles and notes end before this
_COPIES_IN_MEMORY = 4


@dataclass
class Grid:
    """A cell is null where it is empty. Row i is line i + 1 of the file."""

    cells: pa.Array  # column after column
    order: Array  # where each row is stored within a column
    width: int
    point_is_decimal: bool  # whether 1.234 can only be a fraction
    ragged: dict[int, int] = field(default_factory=dict)  # row -> its own number of cells

    @property
    def height(self) -> int:
        return len(self.order)

    def take(self, rows: Array, columns: Sequence[int] | Array) -> pa.Array:
        """Column after column."""
        stored, starts = self.order[rows], np.asarray(columns, np.int64) * self.height
        if len(rows) > 200 and len(starts) and (np.diff(stored) == 1).all():
            return pa.concat_arrays([self.cells.slice(at, len(rows)) for at in starts + stored[0]])
        return self.cells.take((starts[:, None] + stored).ravel())

    def row(self, index: int) -> list[str]:
        cells = self.cells.take(np.arange(self.width) * self.height + self.order[index])
        return [(cell or "").strip() for cell in cells.to_pylist()]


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
            use_threads=False, block_size=max(2**20, 4000 * width), column_names=names
        ),
        arrow_csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        arrow_csv.ConvertOptions(
            column_types=dict.fromkeys(names, TEXT), null_values=[""], strings_can_be_null=True
        ),
    )
    del data
    limits.check_limit((len(table) + len(odd)) * width, limits.MAX_CELLS, "cells")
    return _joined(table, odd, separator == ",")


def _as_utf8(data: bytes, encoding: str | None) -> bytes:
    import chardet

    if encoding is None:
        words = data.translate(None, b"0123456789.,;-\n")  # digits say nothing of the language
        found = chardet.detect(words, include_encodings=_ENCODINGS, max_bytes=len(words) + 1)
        encoding = found["encoding"] or "utf-8"
    try:
        if codecs.lookup(encoding).name == "ascii" and data.isascii():
            return data
        return data.decode(encoding).removeprefix("\ufeff").encode()
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"it cannot be read as text ({error}); name its encoding with encoding= (--encoding)"
        ) from None


def _last_lines_of_head(data: bytes) -> list[str]:
    """A few whole lines from below any titles."""
    size = 2**14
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
    from clevercsv import Sniffer

    sample = "\n".join(line[:80].replace('"', "") for line in lines)
    dialect = Sniffer().sniff(sample, [",", ";", "\t", "|"])
    if dialect is None or not dialect.delimiter:
        raise NoTableError(
            "no comma, semicolon, tab or bar separates its columns; name the separator with "
            "separator= (--separator)"
        )
    return str(dialect.delimiter)


def _joined(table: pa.Table, odd: dict[int, list[str]], point_is_decimal: bool) -> Grid:
    """Rows of another width, such as titles, are cut or padded and stored after the others."""
    width, count = table.num_columns, len(odd)
    extra = pa.array(
        [(row[i] or None) if i < len(row) else None for i in range(width) for row in odd.values()],
        TEXT,
    )
    parts: list[pa.Array] = []
    for i, column in enumerate(table.columns):
        parts += [*column.chunks, extra.slice(i * count, count)] if count else column.chunks
    is_odd = np.zeros(len(table) + count, bool)
    is_odd[list(odd)] = True
    order = np.where(is_odd, len(table) + is_odd.cumsum(), (~is_odd).cumsum()) - 1
    ragged = {
        index: len(row)
        for index, row in odd.items()
        if len(row) < width or "".join(row[width:]).strip()
    }
    return Grid(pa.concat_arrays(parts), order, width, point_is_decimal, ragged)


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
                        Grid(pa.array(cells, TEXT), np.arange(len(rows)), len(rows[0]), True),
                    )
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(f"it cannot be read as a workbook: {error}") from None


def _as_text(cell: object) -> str | None:
    """Excel stores the ticker 7203 as 7203.0."""
    return (repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)) or None
