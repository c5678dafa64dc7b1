"""Grids whose dates run across the top, or that give each asset its own column of dates."""

from dataclasses import replace

import numpy as np

from corrfast.market.reading.cells import matches
from corrfast.market.reading.dates import WRITTEN_DATE, date_pattern
from corrfast.market.reading.grid import Grid
from corrfast.market.reading.headings import DATE_RANKS, FIELDS, key
from corrfast.market.reading.numbers import ANY_NUMBER
from corrfast.market.reading.table import Table, table_of_grid

_TOP_ROWS = 30


def tables_of_grid(grid: Grid) -> list[tuple[str, Table]]:
    """Each with the name that stands above it, if there are several."""
    top = range(min(grid.height, _TOP_ROWS))
    cells = grid.take(top, range(grid.width))
    is_date, is_number = (
        matches(cells, shape).reshape(grid.width, -1) for shape in (WRITTEN_DATE, ANY_NUMBER)
    )
    is_date &= ~is_number
    columns = np.flatnonzero(is_date.sum(1) > 1).tolist()
    if len(columns) > 1 and (blocks := _side_by_side(grid, columns, int(is_date.any(0).argmax()))):
        return blocks
    for row in np.flatnonzero(is_date.sum(0) > max(2, grid.width / 2))[:1].tolist():
        if not is_date[:, row + 1 :].any(1).sum() > 2 and date_pattern(grid.row(row), False, False):
            return [("", table_of_grid(_transposed(grid, row)))]
    return [("", table_of_grid(grid))]


def _transposed(grid: Grid, first: int) -> Grid:
    """Without the titles above row `first`, and the footers, which have at most one cell."""
    rows = [row for i in range(first, grid.height) if sum(map(bool, row := grid.row(i))) > 1]
    return Grid.of_rows([list(cells) for cells in zip(*rows, strict=True)], grid.point_is_decimal)


def _side_by_side(grid: Grid, columns: list[int], first: int) -> list[tuple[str, Table]]:
    """Blocks of one width that start with dates, below the same heading or beside one value."""
    stride = columns[1] - columns[0]
    if (
        stride < 2
        or set(np.diff(columns)) != {stride}
        or columns[-1] + 1 >= grid.width
        or not first
    ):
        return []
    row = [key(text) for text in grid.row(first - 1)]
    headings = [row[column] for column in columns]
    # Beside fields, other dates are fields too, such as an expiry or the time of a bar's close.
    are_pairs = stride <= 3 and FIELDS.isdisjoint(row) and all(map(_names_dates, headings))
    if len(set(headings)) > 1 and not are_pairs:
        return []
    blocks = []
    for start in columns:
        width = min(stride, grid.width - start)
        cells = grid.cells.slice(start * grid.height, width * grid.height)
        table = table_of_grid(replace(grid, cells=cells, width=width, ragged={}))
        above = [cell for row in table.header[:-1] for cell in row if cell]
        blocks.append((above, table))
    # A title or a period may stand above every block; the name is what differs.
    shared = set.intersection(*(set(above) for above, _ in blocks))
    return [
        (next((cell for cell in reversed(above) if cell not in shared), ""), table)
        for above, table in blocks
    ]


def _names_dates(heading: str) -> bool:
    return not heading or any(word in heading for word in DATE_RANKS)
