"""The numbers of a wide or long table that are an asset's price or return."""

from dataclasses import dataclass

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.wording import counted, examples
from corrfast.market.reading.bars import close_among, groupings
from corrfast.market.reading.cells import TEXT, Labels, matches
from corrfast.market.reading.columns import Column, columns_of
from corrfast.market.reading.dates import parse_dates
from corrfast.market.reading.headings import FIELDS, PRICE_RANKS, asset_name, key, remarks_in
from corrfast.market.reading.numbers import is_number, parse_numbers
from corrfast.market.reading.options import ReadOptions
from corrfast.market.reading.series import ANY_DIGIT, Series, is_asset, series_of
from corrfast.market.reading.table import Table
from corrfast.market.reading.tickers import take_tickers, with_times

_OPTION = "name the column of prices with column= (--column)"


@dataclass
class Quotes:
    table: Table
    assets: list[str]
    owners: Array  # which asset each value belongs to; it broadcasts against (series, rows)
    series: list[Series]
    remarks: frozenset[str]  # what is said of all the series, as by `remarks_in`
    left_out: list[str]
    origin: str = ""  # its file or sheet, among several


def quotes_of(table: Table, name: str, options: ReadOptions, alone: bool = True) -> Quotes:
    """`name` is for an asset that the table does not name. A table among others is not `alone`."""
    columns = columns_of(table, options.column)
    table = with_times(table, columns)
    tickers = take_tickers(table, columns)
    if tickers is not None:  # then the other headings are fields, even those that are not known
        has_price = any(key(column.heading) in PRICE_RANKS for column in columns)
        columns = [
            Column(c.position, None, c.heading) if has_price or key(c.heading) in FIELDS else c
            for c in columns
        ]

    chosen, closes, remarks = _choose(table, columns, options.column), None, frozenset[str]()
    is_open = options.bars and not any(column.field for column in chosen)
    series = series_of(table, columns if is_open else chosen, options.decimal)
    if is_open:
        closes, remarks = _closes_of_bars(table, series, tickers, options.dayfirst)
        wanted = set(chosen)
        series = closes or [one for one in series if one.column in wanted]
    series = [one for one in series if is_asset(table, one, tickers)]
    chosen = [one.column for one in series]
    headings = list(dict.fromkeys(column.heading for column in columns if column.heading))
    if not chosen:
        raise ValueError(
            f"none of its columns ({examples(headings)}) holds closing prices; {_OPTION}"
        )

    if tickers is None:
        by_file = len(chosen) == 1 and not (chosen[0].asset and (alone or chosen[0].field))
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

    taken = {column.heading for column in chosen} | {column.asset for column in chosen}
    unused = [heading for heading in headings if heading not in taken]
    notes = [f"{counted(len(unused), 'other column')} ({examples(unused)})"] if unused else []
    if closes:
        notes.append(
            "the rest of what looks like bars, which bars=False (--no-bars) keeps as assets"
        )
    remarks |= _remarks_on(table, series)
    return Quotes(table, assets, owners, series, remarks, table.left_out + notes)


def _choose(table: Table, columns: list[Column], wanted: str | None) -> list[Column]:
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
        chosen += next((group for group in better if _has_values(table, group[0])), best)
    return sorted(chosen, key=lambda column: column.position)


def _has_values(table: Table, column: Column) -> bool:
    cells = table.cells([column.position])
    if cells.type != TEXT:
        return not np.isnan(parse_numbers(cells, ".").values).all()
    return is_number(cells[-1].as_py() or "") or bool(matches(cells, ANY_DIGIT).any())


def _closes_of_bars(
    table: Table, series: list[Series], tickers: Labels | None, dayfirst: bool | None
) -> tuple[list[Series], frozenset[str]]:
    """No series, unless the numbers show bars. The first asset's bar shows the others' layout."""
    for groups in groupings([one.column for one in series], table.header):
        first = [series[i] for i in next(iter(groups.values()))]
        rows = np.arange(len(table.dates.codes))
        if tickers is not None:
            rows = rows[tickers.codes == np.bincount(tickers.codes).argmax()]
        dates = parse_dates(table.dates.texts, dayfirst, local=True)[0].to_numpy()
        rows = rows[dates[table.dates.codes[rows]].argsort(kind="stable")]
        values = np.array([one.values[rows] for one in first])
        if found := close_among(values, [one.column.heading for one in first]):
            closes = [series[group[found[0]]] for group in groups.values()]
            for asset, close in zip(groups, closes, strict=True):
                position, heading = close.column.position, close.column.heading
                field = "Close" if asset else heading or f"column {position + 1}"
                close.column = Column(position, asset, field)
            return closes, frozenset({"adjusted"} if found[1] else ())
    return [], frozenset()


def _remarks_on(table: Table, series: list[Series]) -> frozenset[str]:
    filled = [one for one in series if one.has_percent or np.isfinite(one.values).any()] or series
    signed, bare = ([one for one in filled if one.has_percent is has] for has in (True, False))
    if signed and bare:
        raise ValueError(
            f"{signed[0].column.heading} has percent signs and {bare[0].column.heading} has none; "
            "keep only prices or only returns"
        )
    shared = frozenset[str]()
    for i, column in enumerate(one.column for one in filled):
        said = " ".join([column.field or "", *(row[column.position] for row in table.header)])
        if not (shared := remarks_in(said) & shared if i else remarks_in(said)):
            break
    # Where some columns say adjusted, the close only stands in for those that have no values.
    shared |= remarks_in(" ".join({one.column.field or "" for one in filled})) & {"adjusted"}
    return shared | remarks_in(table.title) | ({"percent signs"} if signed else set())
