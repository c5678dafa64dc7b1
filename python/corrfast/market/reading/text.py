"""CSV and TSV files as grids."""

import csv
import re
from collections import Counter
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from corrfast.market.errors import NoTableError
from corrfast.market.reading.cells import TEXT
from corrfast.market.reading.grid import Grid
from corrfast.market.reading.options import ReadOptions
from corrfast.storage import limits

_SEPARATORS = ";\t|,"  # the likeliest first, where a line has several
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "cp932", "cp949", "gb18030")
_TO_SPACES = bytes.maketrans(b',;"', b"   ")
_USUAL_NULLS = ["", "N/A", "n/a", "#N/A", "null", "NaN", "-"]  # NA is a ticker too
_HEAD_LINES = 60  # titles and notes end before this


def text_of(data: bytes, encoding: str | None) -> str:
    import chardet

    # Numbers and tickers would drown the few words that show the language.
    words = [] if data.isascii() else data.translate(_TO_SPACES, b"0123456789.-").split()
    sample = b" ".join(word for word in dict.fromkeys(words) if not word.isascii())
    try:
        found = encoding or chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"]
        return data.decode(found or "utf-8").removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"it cannot be read as text ({error}); name its encoding with encoding= (--encoding)"
        ) from None


def head_of(text: str) -> list[str]:
    """The first lines that are not blank."""
    lines = (found[0] for found in re.finditer(r"[^\r\n]+", text))
    if not (head := list(islice((line for line in lines if line.strip(' ,;\t|"')), _HEAD_LINES))):
        raise NoTableError("it is empty")
    return head


def separator_of(head: list[str]) -> str | None:
    """From the line that is most likely a row of numbers. Commas may also be part of those."""
    line = max(head[len(head) // 2 :], key=lambda line: sum(map(line.count, "0123456789")))
    unquoted = re.sub('"[^"]*"?', "", line[:500])
    return next((mark for mark in _SEPARATORS if mark in unquoted), None)


def text_grid(data: bytes, options: ReadOptions) -> Grid:
    """Rows of another width than most, such as titles, are cut or padded."""
    text = text_of(data, options.encoding)
    head = head_of(text)
    if (separator := options.separator or separator_of(head)) is None:
        raise NoTableError(
            "no comma, semicolon, tab or bar separates its columns; name the separator with "
            "separator= (--separator)"
        )
    sizes = [len(row) for row in csv.reader(head, delimiter=separator)]
    widths = Counter(sizes[len(sizes) // 2 :] if len(sizes) > 8 else sizes)
    width, lines = max(widths, key=lambda size: (size > 1, widths[size], size)), text.count("\n")
    limits.check_limit(width, limits.MAX_COLUMNS, "columns")
    limits.check_limit(lines * width, limits.MAX_CELLS, "cells")

    names, odd = [str(column) for column in range(width)], dict[int, list[str]]()

    def set_aside(row: Any) -> str:
        odd[row.number - 1] = next(csv.reader([row.text], delimiter=separator))
        return "skip"

    table = arrow_csv.read_csv(
        pa.BufferReader(text.encode()),
        # Arrow's own threads would lose the line numbers.
        arrow_csv.ReadOptions(
            use_threads=False, block_size=min(2**22 + 8000 * width, 2**30), column_names=names
        ),
        arrow_csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        arrow_csv.ConvertOptions(
            check_utf8=False,
            column_types=dict.fromkeys(names, TEXT),
            null_values=_USUAL_NULLS,
            strings_can_be_null=True,
        ),
    )
    height = len(table) + len(odd)
    if height < lines and text.count('"') % 2:
        raise ValueError(f"a quotation mark near line {height} is never closed")
    cells = pa.concat_arrays(
        [pa.array([], TEXT), *(c for col in table.columns for c in col.chunks)]
    )
    if odd:
        extra = Grid.of_rows([(row + [""] * width)[:width] for row in odd.values()], True).cells
        is_odd = np.isin(np.arange(height), list(odd))
        columns = np.arange(width)[:, None]
        places = columns * len(table) + (~is_odd).cumsum() - 1
        places[:, is_odd] = len(cells) + columns * len(odd) + np.arange(len(odd))
        cells = pa.concat_arrays([cells, extra]).take(places.ravel())
    ragged = {
        i: len(row) for i, row in odd.items() if len(row) < width or "".join(row[width:]).strip()
    }
    return Grid(cells, height, width, separator == ",", ragged)
