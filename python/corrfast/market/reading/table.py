"""The dated rows of a file and the headings above them, apart from titles and footers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from corrfast.engine.arguments import Array
from corrfast.engine.wording import clipped, counted, examples
from corrfast.market.errors import NoTableError
from corrfast.market.findings import Finding
from corrfast.market.reading.cells import Labels, are_strays, matches
from corrfast.market.reading.dates import date_pattern
from corrfast.market.reading.grid import Grid
from corrfast.market.reading.headings import DATE_RANKS, TICKER_RANKS, key
from corrfast.market.reading.numbers import is_missing, is_number

HEAD_ROWS = 80
_LEADING_COLUMNS = 4
_HEADER_ROWS = 4
NO_DATES = "it has no column of dates such as 2024-01-31; expected a header, then a row per date"


@dataclass
class Table:
    header: list[list[str]]  # the nearest row last
    date_column: int
    dates: Labels
    cells: Callable[[Sequence[int]], pa.Array]  # of the dated rows, column after column
    point_is_decimal: bool
    left_out: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    title: str = ""  # a remark on all its columns


def table_of_grid(grid: Grid) -> Table:
    column, pattern = _date_column(grid)
    dates = grid.column(column)
    dated = matches(dates.texts, pattern)[dates.codes]
    first = _first_row(grid, dated, column)
    above = {i: row for i in range(first) if any(row := grid.row(i))}
    # A mistyped date must not turn the first row into headings, or the last into a footer.
    mistyped = [line for line in list(above)[-1:] if _is_mistyped(grid, dates, line)]
    above = {line: row for line, row in above.items() if line not in mistyped}
    header = list(above.values())[-_HEADER_ROWS:] or [[""] * grid.width]
    heading_line = max(above, default=-1)
    dated[:first] = False
    for line in grid.ragged:  # a footer may start with a date
        dated[line] = dated[line] and _has_number(
            grid.row(line)[column + 1 :] + grid.row(line)[:column]
        )
    left_out, undated = _keep_first_table(grid, dated, dates, header, first)
    rows = np.flatnonzero(dated)
    if not rows.size:
        raise NoTableError(NO_DATES)
    if rows[-1] + 1 < grid.height and _is_mistyped(grid, dates, rows[-1] + 1):
        undated.append(rows[-1] + 1)
    problems = [
        f"line {line + 1} has numbers, but {clipped(dates.at(line))!r} in place of a date"
        for line in mistyped + undated
    ]
    if not are_strays(len(problems), len(rows)):
        raise ValueError(problems[0])

    for line, width in grid.ragged.items():
        if dated[line]:
            raise ValueError(
                f"line {line + 1} has {width} cells, and other lines have {grid.width}; a number "
                "with the separator in it needs quotes"
            )
    names = header[-1]
    if grid.ragged.get(heading_line) == grid.width - 1 and key(names[0]) not in DATE_RANKS:
        header[-1] = ["", *names[:-1]] if names[0] else names  # R gives row names no heading
    elif grid.ragged.get(heading_line, 0) > grid.width:
        raise ValueError(
            f"the header on line {heading_line + 1} has {grid.ragged[heading_line]} cells, and the "
            f"lines below have {grid.width}; a name with the separator in it needs quotes"
        )
    dates = dates.only(rows)
    if grid.serial_shift and re.fullmatch(r"\d{5}(\.\d+)?", dates.at(0)):
        days = np.array(dates.words(), float) + grid.serial_shift
        dates.texts = pa.array(days).cast(dates.texts.type)
    return Table(
        header,
        column,
        dates,
        lambda columns: grid.take(rows, columns),
        grid.point_is_decimal,
        left_out,
        [Finding(None, None, "bad date", False, text) for text in problems],
        " ".join(row[0] for row in above.values() if not any(row[1:])),
    )


def _is_mistyped(grid: Grid, dates: Labels, line: int) -> bool:
    return bool(re.match(r"\d+[-/.]\w+[-/.]", dates.at(line))) and _has_number(grid.row(line))


def _date_column(grid: Grid) -> tuple[int, re.Pattern[str]]:
    """The column with the best heading, or else the first, and the shape of its dates."""
    rows, unnamed = range(min(grid.height, HEAD_ROWS)), len(DATE_RANKS)
    candidates = []
    for column in range(grid.width):
        texts = grid.texts(rows, [column])
        headings = (text for text in texts if text and not re.search(r"^\d|\d$", text))
        rank = min((DATE_RANKS.get(key(text), unnamed) for text in headings), default=unnamed)
        if pattern := date_pattern(texts, rank < unnamed, column == 0):
            candidates.append((rank, column, pattern))
        if candidates and (
            min(candidates)[0] <= DATE_RANKS["datetime"] or column >= _LEADING_COLUMNS
        ):
            break
    if not candidates:
        raise NoTableError(NO_DATES)
    return min(candidates)[1:]


def _has_number(cells: list[str]) -> bool:
    return any(is_number(cell) for cell in cells if cell)


def _first_row(grid: Grid, dated: Array, column: int) -> int:
    """A line such as `Exported,2024-01-31` has a date, but words beside it and no number."""
    for index in np.flatnonzero(dated[:HEAD_ROWS]).tolist():
        cells = grid.row(index)
        del cells[column]
        followed = dated[index + 1 : index + 2].all()
        if (followed and all(map(is_missing, cells)) and index not in grid.ragged) or (
            (followed or dated[index + 2 : index + 3].all() or index not in grid.ragged)
            and _has_number(cells)
        ):
            return index
    raise NoTableError("it has no row with a date and a number")


def _keep_first_table(
    grid: Grid, dated: Array, dates: Labels, header: list[list[str]], first: int
) -> tuple[list[str], list[int]]:
    """Clears `dated` where another table starts. Gives notes, and the rows that lack a date."""
    others = first + np.flatnonzero(~dated[first:])
    if not others.size:
        return [], []
    filled = ~matches(grid.take(others, range(grid.width)), re.compile("")).reshape(grid.width, -1)
    others = others[filled.any(0)].tolist()
    last, passed, undated = np.flatnonzero(dated)[-1], list[int](), list[int]()
    has_tickers = any(key(name) in TICKER_RANKS for name in header[-1])
    for index in others:
        if index > last:
            passed.append(index)
            continue
        cells = grid.row(index)
        if all(map(is_missing, cells)):
            continue
        if cells not in header and _has_number(cells):
            undated.append(index)
            continue
        if cells not in header and sum(map(bool, cells)) < max(2, grid.width // 2):
            passed.append(index)
            continue
        # A header again: a new page or a joined file goes on, but a new table has the old dates.
        titled = bool(passed) and passed[-1] > index - 10 and not dated[passed[-1] : index].any()
        if cells in header and (has_tickers or not titled):
            continue
        following = index + int(dated[index:].argmax())
        if following <= index + 3 and dates.codes[following] not in dates.codes[first:index]:
            if cells in header:
                continue
            raise ValueError(f"line {index + 1} has words in place of a date and numbers")
        dated[index:] = False
        return [f"the further tables from line {index + 1}"], undated
    shown = examples([repr(next(filter(None, grid.row(i)), "")) for i in passed[:3]], len(passed))
    return [f"{counted(len(passed), 'line')} without a date ({shown})"] if passed else [], undated
