"""Where one matrix and its names lie among the cells of a text file or a worksheet."""

import re
from collections import Counter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from corrfast.engine.arguments import Array
from corrfast.engine.wording import examples
from corrfast.market.errors import NoMatrixError
from corrfast.market.reading.cells import PADDING, TEXT, matches
from corrfast.market.reading.grid import Grid
from corrfast.market.reading.headings import asset_name
from corrfast.market.reading.numbers import ANY_NUMBER, is_missing, is_number

_ONE = re.compile(r"1(00)?([.,]0*)? ?%?")
_TITLE_ROWS, _LABEL_COLUMNS = 30, 4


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
    for twice in (name for name, count in Counter(found.names or []).items() if count > 1):
        raise ValueError(f"the name {twice!r} is given twice")
    if _has_a_rival(found, cells):
        raise ValueError("it holds several matrices of the same assets; give each its own file")
    return found


def _has_a_rival(found: MatrixCells, cells: Array) -> bool:
    """Another matrix of the same names. The only one with a unit diagonal wins over p-values."""
    words = [name for name in found.names or [] if _is_word(name)]
    if len(words) < 2 or any(np.count_nonzero(cells == name) < 4 for name in words[:3]):
        return False
    ones = sum(bool(_ONE.fullmatch(text)) for text in cells.ravel())
    return ones >= 2 * len(found.body) or not all(map(_ONE.fullmatch, found.body.diagonal()))


def _named_on_both_sides(cells: Array) -> MatrixCells | None:
    """A row of names with the same names in a column below it. Those may be numbers, as 7203."""
    width, head = cells.shape[1], cells[:_TITLE_ROWS]
    first_numbers = next(
        (i for i, row in enumerate(head) if sum(map(is_number, row)) > 1), len(head)
    )
    for side in sorted({*range(min(_LABEL_COLUMNS, width)), width - 1}):
        keys = [_key(text) for text in cells[:, side]]
        for top, row in enumerate(head[: first_numbers + 1]):
            headers = []
            # R leaves out the corner, so that its names start one cell early.
            if side == 0 and row[0] and not row[-1] and _key(row[0]) in keys[top + 1 :]:
                headers.append(["", *row[:-1]])
            # A bare matrix has the same first row and column too, but a number in its corner.
            if not row[side] or (any(map(_is_word, row)) and not is_number(row[side])):
                headers.append([*row[:side], "", *row[side + 1 :]])
            for header in headers:
                if found := _matched(cells[top + 1 :], header, keys[top + 1 :], side):
                    return found
    return None


def _matched(rows: Array, header: list[str], keys: list[str], side: int) -> MatrixCells | None:
    """Rows and columns without a partner may hold remarks and units, but no asset's numbers."""
    shared = set(map(_key, header)).intersection(keys) - {""}
    columns = [i for i, name in enumerate(header) if _key(name) in shared]
    own = [i for i, key in enumerate(keys) if key in shared][: len(columns)]
    if len(shared) < max(2, len(columns)) or sorted(keys[i] for i in own) != sorted(
        _key(header[i]) for i in columns
    ):
        return None
    # Row numbers may stand before the names, and another table after a row of words.
    beside = [i for i in range(min(side, columns[0]), rows.shape[1]) if i != side]
    extra = rows[own][:, np.setdiff1d(beside, columns)].ravel()
    next_rows = np.delete(rows[: own[-1] + 2, columns], own, axis=0)
    if any(map(is_number, extra)) or any(sum(map(is_number, row)) > 1 for row in next_rows):
        return None
    places = {keys[i]: i for i in own}
    body = rows[np.ix_([places[_key(header[i])] for i in columns], columns)]
    return MatrixCells(body, [asset_name(header[i]) for i in columns])


def _key(name: str) -> str:
    return asset_name(name).casefold()


def _is_word(text: str) -> bool:
    return not (is_number(text) or is_missing(text))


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
    if not named:
        return MatrixCells(body, None)
    places = {name: row for row, name in enumerate(named[-1])}
    return MatrixCells(body[[places[name] for name in named[0]]], named[0])
