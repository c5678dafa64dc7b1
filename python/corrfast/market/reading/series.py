"""Columns of a table as numbers, and which of them are an asset's series."""

import re
from dataclasses import dataclass

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.wording import clipped
from corrfast.market.reading.cells import Labels, are_strays, matches
from corrfast.market.reading.columns import Column
from corrfast.market.reading.dates import WRITTEN_DATE
from corrfast.market.reading.headings import DATE_RANKS, key, may_number_rows
from corrfast.market.reading.numbers import decimal_mark, parse_numbers
from corrfast.market.reading.table import Table

ANY_DIGIT = re.compile(r".*\d.*")
_CELLS_AT_ONCE = 2**17
_WITH_UNIT = re.compile(r"\W*([A-Z]{1,3}\W* |[A-Z]+[$])?[-+]?\d[\d.,' ]*[^\d]{0,4}")  # as 12 EUR


@dataclass
class Series:
    column: Column
    values: Array  # infinite where a cell is unreadable
    has_percent: bool
    decimal: str
    bad_text: str = ""  # one of the unreadable cells


def series_of(table: Table, columns: list[Column], decimal: str | None) -> list[Series]:
    positions, rows = [column.position for column in columns], len(table.dates.codes)
    samples = (positions[:: len(positions) // 4 + 1], positions)
    decimal = decimal or decimal_mark(
        map(table.cells, filter(None, samples)), table.point_is_decimal
    )
    found, size = list[Series](), max(1, _CELLS_AT_ONCE // rows)
    for start in range(0, len(columns), size):
        numbers = parse_numbers(table.cells(positions[start : start + size]), decimal)
        values, signed = numbers.values, set((numbers.percent // rows).tolist())
        if numbers.unreadable.size:
            values = values.copy()
            values[numbers.unreadable] = np.inf
        for i, own in enumerate(values.reshape(-1, rows)):
            found.append(Series(columns[start + i], own, i in signed, decimal))
    return found


def is_asset(table: Table, series: Series, tickers: Labels | None) -> bool:
    """Or else it holds remarks, row numbers or the dates again. A misread column is refused."""
    column, values, finite = series.column, series.values, np.isfinite(series.values)
    if not finite.all() and (bad := np.flatnonzero(np.isinf(values))).size:
        cells = table.cells([column.position]).take(bad).cast(table.dates.texts.type)
        if not finite.any() and key(column.heading) in DATE_RANKS:
            return _pass_over(table, column, bool(matches(cells, WRITTEN_DATE).any()))
        if finite.sum() < min(2, len(bad)) and not matches(cells, _WITH_UNIT).any():
            return _pass_over(table, column, bool(matches(cells, WRITTEN_DATE).mean() > 0.3))
        garbled = matches(cells, ANY_DIGIT)
        series.bad_text = repr(clipped(cells[int(garbled.argmax())].as_py().strip()))
        if not are_strays(int(garbled.sum()), int(finite.sum()) + len(bad)):
            row = bad[garbled.argmax()]
            raise ValueError(
                f"{tickers.at(row) if tickers else column.heading} on {table.dates.at(row)} is "
                f"{series.bad_text}, not a number with {series.decimal!r} as its decimal mark"
            )
    if (name := column.asset) is None:
        return True
    if float(values[0]).is_integer() and finite.all() and (np.round(values) == values).all():
        steps, leads = np.diff(values), column.position < table.date_column
        counts = (steps == 1).all() or (steps == -1).all()
        if counts and (leads or len(values) >= 20):
            return False
        if may_number_rows(name) and (leads or (counts and len(name) > 1)):
            return False
        if key(name) in DATE_RANKS:  # the year or the month again, or a serial number
            return _pass_over(table, column, values.max() > 3000 and key(name) != "time")
    if not name and not any(table.header[-1]) and finite.any():
        raise ValueError("it has no header; add a first row that names the columns")
    if not name and finite.any():
        raise ValueError(f"column {column.position + 1} has numbers but no name in the header")
    return bool(name)


def _pass_over(table: Table, column: Column, holds_dates: bool) -> bool:
    """Dates between the assets may belong to those on their right, so they are refused."""
    if holds_dates and table.date_column + 1 < column.position < len(table.header[-1]) - 1:
        raise ValueError(
            f"it has a second column of dates ({column.heading!r}); give all assets one column of "
            "dates, or each its own dates and the same fields"
        )
    return False
