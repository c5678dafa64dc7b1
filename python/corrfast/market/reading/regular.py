"""A quicker way through a large text file whose rows are all alike.

Its first lines are read as any file is. They say which columns hold plain numbers, and Arrow then
parses those without making text of them first.
"""

import dataclasses
import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corrfast.market.reading.cells import TEXT, Labels, matches, shapes_of
from corrfast.market.reading.dates import date_pattern
from corrfast.market.reading.headings import TICKER_RANKS, key
from corrfast.market.reading.table import Table, table_of_grid, undated_note
from corrfast.market.reading.text import TextFile
from corrfast.storage import limits

_HEAD_LINES = 70
_FOOTER_LINES = 5
_LEAST_BYTES, _LEAST_HEADS = 2**20, 8  # or reading the head twice would not pay


def regular_table(text: TextFile, decimal: str | None) -> Table | None:
    """The table that `table_of_grid` would give, or None if only that can tell."""
    data, ends = text.data, [0]
    if len(data) < _LEAST_BYTES:
        return None
    for _ in range(_HEAD_LINES):
        ends.append(data.find(b"\n", ends[-1]) + 1 or len(data))
    if _LEAST_HEADS * ends[-1] > len(data):
        return None
    stop, footer = _footer(text)
    try:
        grid = text.grid(ends[-1])
        head = table_of_grid(grid)
        height = len(head.dates.codes)
        start, decimal = ends[_HEAD_LINES - height], decimal or _evident_mark(text, head)
        # The dated rows must be the last of these lines, each a line of its own.
        last = grid.texts(range(grid.height - height, grid.height), [head.date_column])
        dated = np.array(head.dates.words())[head.dates.codes].tolist()
        if grid.height != _HEAD_LINES or last != dated or decimal is None:
            return None
        types = _types_of(head, decimal)
        if pa.float64() not in types:
            return None
        pieces = text.parse(start, stop, types, decimal)
    except ValueError:
        return None
    if any(odd for _, odd in pieces):
        return None
    body = pa.concat_tables([table for table, _ in pieces])
    limits.check_limit(len(body) * text.width, limits.MAX_CELLS, "cells")
    dates = Labels.of(body.column(head.date_column).combine_chunks())
    pattern = date_pattern(dated, is_named=True)
    if pattern is None or not matches(dates.texts, pattern).all():
        return None

    def cells(columns: Sequence[int]) -> pa.Array:
        parts = [body.column(i) for i in columns]
        if len({types[i] for i in columns}) > 1:
            parts = [part if part.type == TEXT else _as_text(part, decimal) for part in parts]
        return pa.concat_arrays([chunk for part in parts for chunk in part.chunks])

    left_out = undated_note(footer, len(footer))
    return dataclasses.replace(head, dates=dates, cells=cells, left_out=left_out, decimal=decimal)


def _footer(text: TextFile) -> tuple[int, list[str]]:
    """Where the last lines without a digit start, and their words."""
    stop, words = len(text.data), list[str]()
    for _ in range(_FOOTER_LINES):
        start = text.data.rfind(b"\n", 0, stop - 1) + 1
        line = text.decode(text.data[start:stop])
        if re.search(r"\d", line):
            break
        stop, words = start, [line.strip(f'\r\n "{text.separator}'), *words]
    return stop, list(filter(None, words))


def _evident_mark(text: TextFile, head: Table) -> str | None:
    """One that sets off some other number of digits than three."""
    if text.separator == ",":
        return "."
    columns = [i for i in range(text.width) if i != head.date_column]
    found = (
        re.fullmatch(r"-?9+([.,])(99?|9{4,})", word)
        for word in shapes_of(head.cells(columns)).words()
    )
    marks = {match[1] for match in found if match}
    return marks.pop() if len(marks) == 1 else None


def _types_of(head: Table, decimal: str) -> list[pa.DataType]:
    width = len(head.header[0])
    shapes = shapes_of(head.cells(range(width)))
    plain = re.compile(rf"|NA|-?9+([{decimal}]9+)?([eE][-+]?9+)?")
    flags = np.array(
        [
            (bool(plain.fullmatch(word)), word.isdigit(), word in ("", "NA"))
            for word in shapes.words()
        ]
    )
    is_plain, is_whole, is_empty = (flag[shapes.codes].reshape(width, -1) for flag in flags.T)
    numeric = is_plain.all(1)
    numeric[head.date_column] = False
    numeric &= ~is_empty.all(1) | [not _names_tickers(head, i) for i in range(width)]
    # Whole numbers may be tickers such as 0700, unless there are many such columns.
    whole = np.flatnonzero((is_whole | is_empty).all(1) & ~is_empty.all(1))
    for i in whole.tolist():
        numeric[i] &= len(whole) > 4 and not _names_tickers(head, i)
    if np.count_nonzero(~numeric) > 1 and "NA" in shapes.words():  # it may be a ticker
        return [TEXT] * width
    return [pa.float64() if is_numeric else TEXT for is_numeric in numeric]


def _names_tickers(head: Table, column: int) -> bool:
    return any(key(row[column]) in TICKER_RANKS for row in head.header)


def _as_text(numbers: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray:
    return (
        pc.replace_substring(numbers.cast(TEXT), ".", decimal)
        if decimal != "."
        else numbers.cast(TEXT)
    )
