"""Which cells of a sheet hold a book's names, weights and sides."""

import re
from typing import NamedTuple

from corrfast.engine.wording import clipped, examples
from corrfast.market.reading.grid import Grid
from corrfast.market.reading.numbers import is_number
from corrfast.storage.limits import MAX_ASSETS, check_limit

# Headings of each kind, the surest first.
_NAMES = ("ticker|symbol", r"^(asset|instrument|security|stock|code|isin)s?$", "name")
_WEIGHTS = ("weight|gewicht|poids", "allocation|^%$|% of", "value|exposure|notional|amount")
_NO_WEIGHTS = "shares|quantity|qty|units|contracts|price|st\u00fcck|anzahl"
_HEADING = "|".join((*_NAMES, *_WEIGHTS, _NO_WEIGHTS))
_TICKER = re.compile(r"[A-Z0-9.^=/-]+")
_LONG, _SHORT = ("long", "l", "buy"), ("short", "s", "sell")
_MOST_CELLS = 100 * MAX_ASSETS


class BookCells(NamedTuple):
    heading: str  # of the weights
    names: list[str]
    weights: list[str]
    is_short: list[bool]  # by a column of sides


def book_cells(grid: Grid, column: str | None) -> BookCells:
    check_limit(grid.height * grid.width, _MOST_CELLS, "cells in a book")
    headings, body = _headings_and_body(_rows(grid))
    columns = [list(cells) for cells in zip(*body, strict=True)]
    filled = [at for at, cells in enumerate(columns) if any(cells)]
    sides = [at for at in filled if len(filled) > 2 and _holds_sides(columns[at], headings[at])]
    filled = [at for at in filled if at not in sides]
    if len(filled) < 2:
        raise ValueError("it needs a column of names and a column of weights")
    names = _name_column(headings, columns, filled)
    numeric = [at for at in filled if at != names and any(map(is_number, columns[at]))]
    weights = _weight_column(headings, numeric, column)
    is_short = [any(row[at].lower() in _SHORT for at in sides) for row in body]
    return BookCells(headings[weights], columns[names], columns[weights], is_short)


def _rows(grid: Grid) -> list[list[str]]:
    """Without blank lines, comments, and the notes at the foot."""
    texts = grid.texts(range(grid.height), range(grid.width))
    rows = []
    for line in range(grid.height):
        row, size = texts[line :: grid.height], grid.ragged.get(line, grid.width)
        if not any(row) or row[0].startswith("# "):
            continue
        is_cut = size > grid.width and any(map(is_number, row))
        if is_cut or (1 < size < grid.width and _are_headings(row)):
            raise ValueError(
                f"line {line + 1} has {size} cells, and most have {grid.width}; a number with a "
                "comma needs quotes, or semicolons between the cells"
            )
        rows.append(row)
    while rows and not any(rows[-1][1:]) and re.search(r":|( \S+){4}", rows[-1][0]):
        rows.pop()
    return rows


def _says(pattern: str, cell: str) -> bool:
    return re.search(pattern, cell, re.IGNORECASE) is not None


def _are_headings(row: list[str]) -> bool:
    """pandas heads a column that has no name with 0."""
    if row[1:] == ["0"]:
        return not row[0] or _says(_HEADING, row[0])
    return any(_says(_HEADING, cell) for cell in row[1:]) and not any(map(is_number, row))


def _headings_and_body(rows: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """A book that runs across is turned, so that it runs down."""
    first = next((at for at, row in enumerate(rows) if any(map(is_number, row))), None)
    if first is None:
        raise ValueError("it holds no numbers")
    for at, row in enumerate(rows[:-1]):
        is_above_numbers = any(map(is_number, rows[at + 1]))
        if _are_headings(row) and (at <= first or is_above_numbers):
            return row, rows[at + 1 :]
    above, last = rows[first - 1] if first else [""] * len(rows[0]), rows[-1]
    numbers = sum(map(is_number, last))
    if first == len(rows) - 1 and all(above[1:]) and numbers > 1:
        pairs = [list(pair) for pair in zip(above, last, strict=True)]
        return (["", ""], pairs) if is_number(last[0]) else (pairs[0], pairs[1:])
    is_ticker = _TICKER.fullmatch(above[0]) and not _says(_HEADING, above[0])
    if is_ticker or any(_says("^#[A-Z]", cell) for cell in above):
        return [""] * len(above), rows[first - 1 :]  # the first asset, without its number
    return above if any(above[1:]) else [""] * len(above), rows[first:]


def _holds_sides(cells: list[str], heading: str) -> bool:
    """L and S are tickers too."""
    words = {cell.lower() for cell in cells if cell}
    if _says(r"^(side|direction|l/s|long/short)$", heading) and not words <= {*_LONG, *_SHORT}:
        raise ValueError(f"the column {heading!r} must hold long or short, or be left out")
    return bool(words) and words <= {*_LONG, *_SHORT} and not _says("|".join(_NAMES), heading)


def _name_column(headings: list[str], columns: list[list[str]], filled: list[int]) -> int:
    headed = (at for pattern in _NAMES for at in filled if _says(pattern, headings[at]))
    worded = (at for at in filled if any(_says("[^\\W\\d]", cell) for cell in columns[at]))
    return next(headed, next((at for at in worded if not is_number(columns[at][-1])), filled[0]))


def _weight_column(headings: list[str], numeric: list[int], column: str | None) -> int:
    listed = examples([repr(headings[at]) for at in numeric])
    if column is not None:
        named = [at for at in numeric if headings[at].casefold() == column.casefold()]
        if len(named) != 1:
            raise ValueError(f"no one column of numbers is headed {column!r}; it has {listed}")
        return named[0]
    headed = ([at for at in numeric if _says(pattern, headings[at])] for pattern in _WEIGHTS)
    found = next(filter(None, headed), numeric)
    if not found:
        raise ValueError("it has no column of weights beside the names")
    if len(found) > 1:
        raise ValueError(
            "several columns may hold the weights; head one of them 'weight', or choose it with "
            f"column= (--weights-column){f' from {listed}' if any(headings) else ''}"
        )
    heading = headings[found[0]]
    if _says(_NO_WEIGHTS, heading) and not _says("|".join(_WEIGHTS), heading):
        raise ValueError(
            f"the column {clipped(heading)!r} holds no weights; add one with each position's "
            "weight or market value"
        )
    return found[0]
