"""Where one matrix and its names lie among the cells of a text file or a worksheet."""

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from corrfast.engine.arguments import Array
from corrfast.engine.wording import examples
from corrfast.market.reading.cells import PADDING, TEXT, matches
from corrfast.market.reading.grid import Grid
from corrfast.market.reading.headings import asset_name
from corrfast.market.reading.numbers import ANY_NUMBER, is_missing, is_number

_TITLE_ROWS, _LABEL_COLUMNS = 30, 4


class NoMatrixError(ValueError):
    """Nothing in it is square, so it may hold something else."""


class MatrixCells(NamedTuple):
    body: Array  # square, of text, with its rows in the order of its columns
    names: list[str] | None


def matrix_cells(grid: Grid) -> MatrixCells:
    texts = [(cell or "").strip(PADDING) for cell in grid.cells.to_pylist()]
    cells = np.array(texts, object).reshape(grid.width, -1).T
    filled = cells != ""
    cells = cells[np.ix_(filled.any(1), filled.any(0))]
    if not cells.size:
        raise NoMatrixError("it is empty")
    found = _named_on_both_sides(cells) or _largest_block(cells)
    if found.names and len(set(found.names)) < len(found.names):
        twice = next(name for name in found.names if found.names.count(name) > 1)
        raise ValueError(f"the name {twice!r} is given twice")
    return found


def _named_on_both_sides(cells: Array) -> MatrixCells | None:
    """A row of names with the same names in a column below it. Those may be numbers, as 7203."""
    for top, row in enumerate(cells[:_TITLE_ROWS]):
        for left in range(min(_LABEL_COLUMNS, len(row) - 1)):
            # R leaves out the corner, so that its names start one cell early.
            for start in (left + 1, left):
                names = [asset_name(name) for name in row[start:] if name]
                below = [asset_name(name) for name in cells[top + 1 : top + 1 + len(names), left]]
                # A bare matrix has the same first row and column too, but a number in its corner.
                is_bare = start > left and row[left] and not any(map(_is_word, row[left:]))
                if len(names) > 1 and sorted(names) == sorted(below) and not is_bare:
                    body = cells[top + 1 : top + 1 + len(names), left + 1 :]
                    if start > left:
                        body = body[:, row[start:] != ""]
                    if body.shape[1] >= len(names):
                        return _aligned(body[:, : len(names)], names, below)
    return None


def _is_word(text: str) -> bool:
    return not (is_number(text) or is_missing(text))


def _aligned(body: Array, names: list[str], row_names: list[str]) -> MatrixCells:
    places = {name: row for row, name in enumerate(row_names)}
    return MatrixCells(body[[places[name] for name in names]], names)


def _largest_block(cells: Array) -> MatrixCells:
    """The longest run of rows of numbers, with names above it, to its left, or nowhere."""
    numeric = matches(pa.array(cells.ravel(), TEXT), ANY_NUMBER).reshape(cells.shape)
    is_row = numeric.any(1) | np.array([all(map(is_missing, row)) for row in cells])
    edges = np.flatnonzero(np.diff(is_row, prepend=False, append=False)).reshape(-1, 2)
    if not numeric.any():
        raise NoMatrixError("it has no numbers")
    top, bottom = edges[np.diff(edges).argmax()]
    used = np.flatnonzero((cells[top:bottom] != "").any(0))
    left, right = int(numeric[top:bottom].any(0).argmax()), used[-1] + 1
    if left and all(map(is_missing, cells[top:bottom, left - 1])):  # the first asset is absent
        left = used[0]

    def are_labels(line: Array) -> bool:
        is_name = [text.isdigit() or (text and not is_number(text)) for text in line]
        return all(is_name) and len(set(line)) == len(line)

    # Names that are numbers show themselves by an empty corner, or by a row or column too many.
    extra_rows = (bottom - top) - (right - left)
    is_cornered = extra_rows == 0 and not numeric[top, left]
    if (is_cornered or extra_rows == 1) and are_labels(cells[top, left + is_cornered : right]):
        top += 1
    if (right - left) - (bottom - top) == 1 and are_labels(cells[top:bottom, left]):
        left += 1
    body, n = cells[top:bottom, left:right], bottom - top
    if body.shape != (n, n):
        raise NoMatrixError(
            f"it is not one square matrix: it has {n:,} rows and {right - left:,} columns"
        )
    sides: Any = (
        cells[top - 1, left:right] if top else [],
        cells[top:bottom, left - 1] if left else [],
    )
    counting = ([str(i) for i in range(n)], [str(i + 1) for i in range(n)])
    named = [list(map(asset_name, side)) for side in sides if len(side) and all(side)]
    named = [names for names in named if names not in counting]
    if len(named) > 1 and sorted(named[0]) != sorted(named[1]):
        odd = sorted(set(named[0]) ^ set(named[1]))
        raise ValueError(f"its rows and its columns have different names ({examples(odd)})")
    return _aligned(body, named[0], named[-1]) if named else MatrixCells(body, None)
