"""The dated rows of a file and the headings above them, apart from titles and footers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import parquet

from corrfast.engine.arguments import Array
from corrfast.market.notes import clipped, counted, examples
from corrfast.market.reading.dates import DATE, DATE_OR_NUMBER, matches
from corrfast.market.reading.grid import TEXT, Grid
from corrfast.market.reading.headings import DATE_RANKS, TICKER_RANKS, key
from corrfast.market.reading.numbers import ANY_NUMBER, MISSING
from corrfast.market.reading.options import NoTableError
from corrfast.storage import limits

_HEAD_ROWS = 120
_HEADER_ROWS = 4
_NO_DATES = "it has no column of dates such as 2024-01-31; expected a header, then a row per date"


@dataclass
class Labels:
    """A column with many repeats: row i holds `texts[codes[i]]`."""

    codes: Array
    texts: pa.Array

    @staticmethod
    def of(cells: pa.Array) -> "Labels":
        encoded = pc.dictionary_encode(cells, null_encoding="encode")
        texts = pc.utf8_trim(encoded.dictionary.cast(TEXT).fill_null(""), ' \t\u00a0"')
        return Labels(encoded.indices.to_numpy(), texts)

    def at(self, row: int) -> str:
        return str(self.texts[self.codes[row]].as_py())

    def only(self, rows: Array) -> "Labels":
        codes, used = pd.factorize(self.codes[rows])
        return Labels(codes, self.texts.take(used))


@dataclass
class Table:
    header: list[list[str]]  # the nearest row last
    date_column: int
    dates: Labels
    cells: Callable[[Sequence[int]], pa.Array]  # of the dated rows, column after column
    point_is_decimal: bool
    left_out: list[str] = field(default_factory=list)


def table_of_grid(grid: Grid) -> Table:
    column, pattern = _date_column(grid)
    dates = Labels.of(grid.take(np.arange(grid.height), [column]))
    dated = matches(dates.texts, pattern)[dates.codes]
    first = _first_row(grid, dated, column)
    above = {i: row for i in range(first) if any(row := grid.row(i))}
    if not above:
        raise ValueError("it has no header; add a first row that names the columns")
    header = list(above.values())[-_HEADER_ROWS:]
    dated[:first] = False
    left_out = _keep_first_table(grid, dated, dates, header, first)
    rows = np.flatnonzero(dated)

    for line, width in grid.ragged.items():
        if dated[line]:
            raise ValueError(
                f"line {line + 1} has {width} cells, and other lines have {grid.width}; a number "
                "with the separator in it needs quotes"
            )
    names = header[-1]
    if grid.ragged.get(max(above)) == grid.width - 1 and key(names[0]) not in DATE_RANKS:
        header[-1] = ["", *names[:-1]] if names[0] else names  # R gives row names no heading
    elif grid.ragged.get(max(above), 0) > grid.width:
        raise ValueError(
            f"the header on line {max(above) + 1} has {grid.ragged[max(above)]} cells, and the "
            f"lines below have {grid.width}; a name with the separator in it needs quotes"
        )
    return Table(
        header,
        column,
        dates.only(rows),
        lambda columns: grid.take(rows, columns),
        grid.point_is_decimal,
        left_out,
    )


def _date_column(grid: Grid) -> tuple[int, str]:
    """The column, and the pattern that its dates match."""
    rows = np.arange(min(grid.height, _HEAD_ROWS))
    everywhere = np.arange(grid.width)
    for columns in (everywhere[:3], everywhere):
        cells = pc.utf8_trim(grid.take(rows, columns), ' \t\u00a0"')
        found = _best_dates(cells, len(rows))
        if found is not None and (found[0] == 0 or len(columns) == grid.width or grid.width > 50):
            return found[1:]
    raise NoTableError(_NO_DATES)


def _best_dates(cells: pa.Array, height: int) -> tuple[int, int, str] | None:
    """The rank of the heading, the column and the pattern, from the tops of some columns."""
    plain, loose, numeric = (
        matches(cells, pattern).reshape(-1, height) for pattern in (DATE, DATE_OR_NUMBER, r"\d")
    )
    candidates = []
    for column in np.flatnonzero(loose.any(1)).tolist():
        rows = np.flatnonzero(loose[column])
        above = cells.slice(column * height, height)[: rows[len(rows) // 2]].filter(
            ~loose[column, : rows[len(rows) // 2]]
        )
        unnamed = len(DATE_RANKS)
        ranks = (DATE_RANKS.get(key(text or ""), unnamed) for text in above.to_pylist())
        rank, expected = min(ranks, default=unnamed), numeric[column, rows[0] :].sum()
        if 2 * plain[column].sum() >= expected:
            candidates.append((rank, 1, -(2 * len(rows) > height), column, DATE))
        elif rank < unnamed and 2 * len(rows) >= expected:
            candidates.append((rank, 2, 0, column, DATE_OR_NUMBER))
    best = min(candidates, default=None)
    return best and (best[0], *best[3:])


def _has_number(cells: list[str]) -> bool:
    return any(
        matches(pa.array(part, TEXT), ANY_NUMBER).any() for part in (cells[:8], cells[8:]) if part
    )


def _first_row(grid: Grid, dated: Array, column: int) -> int:
    """A line such as `Exported,2024-01-31` has a date, but words beside it and no number."""
    for index in np.flatnonzero(dated[:_HEAD_ROWS]).tolist():
        cells = grid.row(index)
        del cells[column]
        followed = dated[index + 1 : index + 2].all()
        if (followed and MISSING.issuperset(cells) and index not in grid.ragged) or (
            (followed or dated[index + 2 : index + 3].all() or index not in grid.ragged)
            and _has_number(cells)
        ):
            return index
    raise NoTableError("it has no row with a date and a number")


def _keep_first_table(
    grid: Grid, dated: Array, dates: Labels, header: list[list[str]], first: int
) -> list[str]:
    """Clears `dated` from where another table starts, and says what was passed over."""
    others = first + np.flatnonzero(~dated[first:])
    if not others.size:
        return []
    filled = matches(grid.take(others, np.arange(grid.width)), r'[^\s"]').reshape(grid.width, -1)
    others = others[filled.any(0)].tolist()
    last, passed = np.flatnonzero(dated)[-1], list[int]()
    has_tickers = any(key(name) in TICKER_RANKS for name in header[-1])
    for index in others:
        if index > last:
            passed.append(index)
            continue
        cells = grid.row(index)
        if MISSING.issuperset(cells):
            continue
        if cells not in header and _has_number(cells):
            raise ValueError(
                f"line {index + 1} has numbers, but {clipped(dates.at(index))!r} in place of a date"
            )
        if cells not in header and sum(map(bool, cells)) < max(2, grid.width // 2):
            passed.append(index)
            continue
        # A header again: a new page or a joined file goes on, but a new table has the old dates.
        following = index + int(dated[index:].argmax())
        is_new = dates.codes[following] not in dates.codes[first:index] and following <= index + 3
        titled = bool(passed) and not dated[passed[-1] : index].any()
        if cells in header and (is_new or has_tickers or not titled):
            continue
        if is_new:
            raise ValueError(f"line {index + 1} has words in place of a date and numbers")
        dated[index:] = False
        return [f"the further tables from line {index + 1}"]
    texts = [repr(next(filter(None, grid.row(index)), "")) for index in passed[:3]]
    note = f"{counted(len(passed), 'line')} without a date ({examples(texts, len(passed))})"
    return [note] * bool(passed)


def table_of_parquet(path: Path) -> Table:
    with path.open("rb") as file:
        about = parquet.read_metadata(file)
        size = about.num_rows * about.num_columns
        limits.check_limit(size, limits.MAX_CELLS, "cells")
        limits.check_memory(24 * size, "reading it", "save fewer dates or columns")
        frame = pd.read_parquet(file)
    if frame.empty:
        raise NoTableError("it is empty")
    levels, index = frame.columns.nlevels, frame.index.to_frame(name=range(frame.index.nlevels))
    header = [
        [
            *(str(name or "") if level == levels - 1 else "" for name in frame.index.names),
            *map(str, frame.columns.get_level_values(level)),
        ]
        for level in range(levels)
    ]
    if levels > 1:  # as in a CSV file, the first column says what each row of headings holds
        for row, name in zip(header, frame.columns.names, strict=True):
            row[0] = str(name or row[0])
    count, kinds = index.shape[1], [dtype.kind for dtype in (*index.dtypes, *frame.dtypes)]

    def column_of(i: int) -> pa.Array:
        cells = index.iloc[:, i] if i < count else frame.iloc[:, i - count]
        if isinstance(cells.dtype, pd.PeriodDtype):
            cells = cells.dt.to_timestamp()
        array = pa.array(cells, from_pandas=True)
        array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
        if pa.types.is_nested(array.type):
            raise ValueError(f"the column {header[-1][i]!r} holds lists or records")
        return array.dictionary_decode() if pa.types.is_dictionary(array.type) else array

    def cells(columns: Sequence[int]) -> pa.Array:
        if len(columns) == 1 and kinds[columns[0]] in "iuf":
            return column_of(columns[0])
        if any(kinds[i] not in "iuf" for i in columns):
            return pa.concat_arrays([column_of(i).cast(TEXT) for i in columns])
        own = frame.iloc[:, [i - count for i in columns if i >= count]]
        parts = [index.iloc[:, [i for i in columns if i < count]], own]
        blocks = [part.to_numpy(np.float64, na_value=np.nan).T for part in parts]
        return pa.array(np.concatenate(blocks).ravel())

    unnamed = len(DATE_RANKS)
    ranks = [
        min(DATE_RANKS.get(key(name), unnamed) for name in names)
        for names in zip(*header, strict=True)
    ]
    for i in sorted(range(len(kinds)), key=lambda i: (kinds[i] != "M", ranks[i])):
        if kinds[i] in "iuf" and ranks[i] == unnamed:
            continue
        dates = Labels.of(column_of(i))
        dated = matches(dates.texts, DATE_OR_NUMBER if ranks[i] < unnamed else DATE)[dates.codes]
        if dated.all():
            return Table(header, i, dates, cells, True)
        if dated.mean() > 0.5:
            bad = int(dated.argmin())
            raise ValueError(f"row {bad} has {dates.at(bad)!r} in place of a date")
    raise NoTableError(_NO_DATES)
