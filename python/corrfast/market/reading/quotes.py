"""The numbers of a wide or long table that are an asset's price or return."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from corrfast.engine.arguments import Array
from corrfast.market.notes import clipped, counted, examples
from corrfast.market.reading.cells import PADDING, TEXT, Labels, matches
from corrfast.market.reading.columns import Column, columns_of
from corrfast.market.reading.dates import WRITTEN_DATE
from corrfast.market.reading.headings import (
    DATE_RANKS,
    FIELDS,
    PRICE_RANKS,
    SURE_TICKER_RANK,
    TICKER_RANKS,
    asset_name,
    key,
    may_number_rows,
)
from corrfast.market.reading.numbers import ANY_NUMBER, decimal_mark, is_number, parse_numbers
from corrfast.market.reading.options import ReadOptions
from corrfast.market.reading.table import Table
from corrfast.market.reading.threads import in_threads

_CELLS_AT_ONCE = 2**17
_FRACTION = re.compile(r"|-?\d+[.,]\d+")
_TIME = re.compile(r"\d\d?:\d\d.*")
_ANY_DIGIT = re.compile(r".*\d.*")
_WITH_UNIT = re.compile(r"\W*([A-Z]{1,3}\W* |[A-Z]+[$])?[-+]?\d[\d.,' ]*[^\d]{0,4}")  # as 12 EUR
_OPTION = "name the column of prices with column= (--column)"


@dataclass
class Quotes:
    dates: Labels
    assets: list[str]
    owners: Array  # which asset each value belongs to; it broadcasts against `values`
    values: Array  # (columns, rows)
    fields: list[str]  # the headings that the values came from, where these are not assets
    percent: bool  # whether they carry percent signs
    left_out: list[str]


def quotes_of(table: Table, name: str, options: ReadOptions, alone: bool = True) -> Quotes:
    """`name` is for an asset that the table does not name. A table in a folder is not `alone`."""
    columns = columns_of(table, options.column)
    table = _with_times(table, columns)
    reader = _Reader(table, options)
    tickers = _take_tickers(table, columns)
    if tickers is not None:  # then the other headings are fields, even those that are not known
        has_price = any(key(column.heading) in PRICE_RANKS for column in columns)
        columns = [
            Column(c.position, None, c.heading) if has_price or key(c.heading) in FIELDS else c
            for c in columns
        ]

    chosen = _choose(reader, columns, options.column)
    values, percent, chosen = reader.assets(chosen, tickers)
    headings = list(dict.fromkeys(column.heading for column in columns if column.heading))
    if not chosen:
        raise ValueError(
            f"none of its columns ({examples(headings)}) holds closing prices; " + _OPTION
        )
    if tickers is None:
        by_file = (
            len(chosen) == 1
            and not (alone and chosen[0].asset)
            and not (chosen[0].asset and chosen[0].field)
        )
        assets = [name if by_file else asset_name(column.asset or name) for column in chosen]
        owners = np.arange(len(chosen))[:, None]
    elif len(chosen) > 1:
        raise ValueError(
            "it has a row per date and ticker, and several columns of numbers "
            f"({examples([column.heading for column in chosen])}); {_OPTION}"
        )
    else:
        assets, owners = list(map(asset_name, tickers.words())), tickers.codes[None]
        if "" in assets:
            row = int((owners[0] == assets.index("")).argmax())
            raise ValueError(f"a row for {table.dates.at(row)} has no ticker")

    fields = list(dict.fromkeys(column.field for column in chosen if column.field))
    taken = {column.heading for column in chosen}
    unused = [heading for heading in headings if heading not in taken]
    note = f"{counted(len(unused), 'other column')} ({examples(unused)})"
    return Quotes(
        table.dates, assets, owners, values, fields, percent, table.left_out + [note] * bool(unused)
    )


def _with_times(table: Table, columns: list[Column]) -> Table:
    """Joins a column of times of day to the dates, and takes it out of `columns`."""
    dates = table.dates
    for column in columns[:4] * (len(dates.texts) < len(dates.codes) and ":" not in dates.at(0)):
        if key(column.heading) in FIELDS or key(column.heading) in TICKER_RANKS:
            continue
        times = table.cells([column.position])
        if times.type == TEXT and _TIME.fullmatch(times[0].as_py() or ""):
            columns.remove(column)
            parts = (pc.utf8_trim(part, PADDING) for part in (dates.texts.take(dates.codes), times))
            joined = pc.binary_join_element_wise(*parts, pa.scalar(" ", TEXT), null_handling="skip")
            return replace(table, dates=Labels.of(joined))
    return table


def _take_tickers(table: Table, columns: list[Column]) -> Labels | None:
    """The tickers of a long table; their column is taken out of `columns`."""
    if any(column.asset and column.field for column in columns):
        return None
    rows, dates = len(table.dates.codes), table.dates
    repeats = len(dates.texts) <= 0.75 * rows
    has_field = any(key(column.heading) in PRICE_RANKS for column in columns)
    unnamed = len(TICKER_RANKS)
    ranked = sorted((TICKER_RANKS.get(key(c.heading), unnamed), c.position, c) for c in columns)

    def holds_tickers(rank: int, labels: Labels) -> bool:
        count, numeric = len(labels.texts), matches(labels.texts, ANY_NUMBER).mean() >= 0.5
        if matches(labels.texts, _FRACTION).all():
            return False
        if rank <= SURE_TICKER_RANK:
            return has_field or repeats or not numeric
        if count > 0.75 * rows:
            return False
        if rank < unnamed and (has_field or len(columns) <= 3):
            return repeats or not numeric or (count == 1 and has_field)
        if not repeats or (numeric and not (has_field or len(columns) == 2)):
            return False
        # Without a heading to go by, it must be what tells the rows of one date apart.
        pairs = len(pd.unique(dates.codes.astype(np.int64) * count + labels.codes))
        is_dense = count * len(dates.texts) < 4 * rows
        return pairs > max(0.9 * rows, len(dates.texts)) and (is_dense or not numeric)

    for rank, position, column in ranked[:20]:
        if (rank < unnamed or repeats) and key(column.heading) not in FIELDS:
            labels = Labels.of(table.cells([position]))
            if holds_tickers(rank, labels):
                columns.remove(column)
                return labels
    return None


def _choose(reader: "_Reader", columns: list[Column], wanted: str | None) -> list[Column]:
    """For each asset, the best field that has any values."""
    ranks = PRICE_RANKS if wanted is None else {key(wanted): 0}
    if wanted is None and not any(column.field for column in columns):
        return columns
    plain = PRICE_RANKS["price"] if wanted is None else None
    offers: dict[str | None, dict[int, list[Column]]] = {}
    for column in columns:
        rank = plain if column.field is None else ranks.get(key(column.field))
        if rank is not None:
            offers.setdefault(column.asset, {}).setdefault(rank, []).append(column)
    if wanted is not None and not offers:
        headings = list(dict.fromkeys(column.heading for column in columns))
        raise ValueError(f"it has no column {wanted!r}, only {examples(headings)}")
    chosen = []
    for by_rank in offers.values():
        *better, best = (by_rank[rank] for rank in sorted(by_rank))
        chosen += next((group for group in better if reader.has_values(group[0])), best)
    return sorted(chosen, key=lambda column: column.position)


class _Reader:
    def __init__(self, table: Table, options: ReadOptions) -> None:
        self._table, self._options = table, options

    def has_values(self, column: Column) -> bool:
        cells = self._table.cells([column.position])
        if cells.type != TEXT:
            return not np.isnan(parse_numbers(cells, ".").values).all()
        return is_number(cells[-1].as_py() or "") or bool(matches(cells, _ANY_DIGIT).any())

    def _mark_of(self, columns: list[Column]) -> str:
        spread = columns[:: len(columns) // 4 + 1]
        parts = (
            self._table.cells([c.position for c in some]) for some in (spread, columns) if some
        )
        return decimal_mark(parts, self._table.point_is_decimal)

    def assets(
        self, columns: list[Column], tickers: Labels | None
    ) -> tuple[Array, bool, list[Column]]:
        """The values, whether they have percent signs, and the columns that proved to be assets."""
        table, rows = self._table, len(self._table.dates.codes)
        values = np.empty((len(columns), rows))
        is_asset, has_percent = np.ones(len(columns), bool), np.zeros(len(columns), bool)
        size, decimal = (
            max(1, _CELLS_AT_ONCE // rows),
            self._options.decimal or table.decimal or self._mark_of(columns),
        )

        def parse(start: int) -> None:
            cells = table.cells([column.position for column in columns[start : start + size]])
            found = parse_numbers(cells, decimal)
            values[start : start + size] = found.values.reshape(-1, rows)
            has_percent[start + found.percent // rows] = True
            if not found.unreadable.size:
                return
            for i, at in zip(*np.unique(found.unreadable // rows, return_index=True), strict=True):
                column, own = columns[start + i], cells.slice(i * rows, rows)
                if np.isnan(values[start + i]).all() and _is_text(column, own, start + i, columns):
                    is_asset[start + i] = False
                    continue
                text, row = cells[found.unreadable[at]].as_py().strip(), found.unreadable[at] % rows
                raise ValueError(
                    f"{tickers.at(row) if tickers else column.heading} on {table.dates.at(row)} is "
                    f"{clipped(text)!r}, not a number with {decimal!r} as its decimal mark"
                )

        in_threads(parse, range(0, len(columns), size), self._options.workers)
        for i, column in enumerate(columns):
            if is_asset[i] and column.asset is not None:
                is_asset[i] = self._is_asset(column, values[i])
        kept = [column for column, keep in zip(columns, is_asset, strict=True) if keep]
        values = values if is_asset.all() else values[is_asset]
        has_percent = has_percent[is_asset]
        if has_percent.any():
            bare = np.flatnonzero(~has_percent & ~np.isnan(values).all(1))
            if bare.size:
                raise ValueError(
                    f"{kept[has_percent.argmax()].heading} has percent signs and "
                    f"{kept[bare[0]].heading} has none; keep only prices or only returns"
                )
        return values, bool(has_percent.any()), kept

    def _is_asset(self, column: Column, values: Array) -> bool:
        name = column.asset or ""
        if not name and np.isnan(values).all():
            return False
        if (
            float(values[0]).is_integer()
            and (np.round(values) == values).all()
            and values.max() < np.inf
        ):
            steps = np.diff(values)
            counts = (steps == 1).all() or (steps == -1).all()
            leads = column.position < self._table.date_column
            if counts and (leads or len(values) >= 20):
                return False
            if may_number_rows(name) and (leads or (counts and len(name) > 1)):
                return False
            if key(name) in DATE_RANKS:  # the year or the month again
                if values.max() > 3000:
                    raise _side_by_side(name)
                return False
        if not name:
            raise ValueError(f"column {column.position + 1} has numbers but no name in the header")
        return True


def _is_text(column: Column, cells: pa.Array, index: int, columns: list[Column]) -> bool:
    """Whether a column without a readable number was never meant to have any."""
    if key(column.heading) in DATE_RANKS or matches(cells, WRITTEN_DATE).mean() > 0.3:
        if index + 1 < len(columns) and index > 0 and matches(cells, WRITTEN_DATE).any():
            raise _side_by_side(column.heading)
        return True
    return not matches(cells, _WITH_UNIT).any()


def _side_by_side(heading: str) -> ValueError:
    return ValueError(
        f"it has a second column of dates ({heading!r}); give all assets one column of dates, or "
        "each a file of its own in a folder"
    )
