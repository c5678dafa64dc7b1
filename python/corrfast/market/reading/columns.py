"""Which asset and which field each column holds, from one or several rows of headings."""

from collections import Counter
from typing import NamedTuple

from corrfast.market.reading.headings import (
    CLOSES,
    DATE_RANKS,
    FIELDS,
    PRICE_RANKS,
    TICKER_RANKS,
    UNWANTED,
    assets_and_fields,
    key,
)
from corrfast.market.reading.table import Table

_MOST_FIELDS = 50  # among more headings, PRICE is a ticker


class Column(NamedTuple):
    position: int
    asset: str | None  # None if the headings name only fields
    field: str | None  # None if they name only assets

    @property
    def heading(self) -> str:
        return self.field or self.asset or ""


def columns_of(table: Table, wanted: str | None) -> list[Column]:
    """All but the dates. `wanted` is a field that the user asked for."""
    positions = [i for i in range(len(table.header[0])) if i != table.date_column]
    rows = [[row[i] for i in positions] for row in reversed(table.header)]
    labels = [key(row[table.date_column]) for row in reversed(table.header)]
    known = FIELDS if wanted is None else FIELDS | {key(wanted)}
    pairs = _from_two_rows(rows, labels, known)
    if pairs is None:
        # Of two rows that would do, the lower has units, unless the upper may be a title.
        side = 1 if len(positions) > 1 else -1
        names = rows[max(range(len(rows)), key=lambda i: (*_merit(rows[i], labels[i]), side * i))]
        pairs = _from_one_row(names, wanted)
    return [Column(i, *pair) for i, pair in zip(positions, pairs, strict=True)]


Pairs = list[tuple[str | None, str | None]]


def _merit(row: list[str], label: str) -> tuple[bool, bool, bool, int]:
    """Units and groups repeat, and titles leave most cells empty."""
    filled = [name for name in row if name]
    is_full = 2 * len(filled) >= len(row)
    names_assets = label in ("ticker", "symbol")
    return is_full, names_assets, label in DATE_RANKS and bool(filled), len(set(filled))


def _from_two_rows(rows: list[list[str]], labels: list[str], known: frozenset[str]) -> Pairs | None:
    """A row of fields and a row of assets, in either order."""
    for fields in rows if len(rows) > 1 else []:
        keys = [key(name) for name in fields if name]
        if not keys or (
            2 * sum(name in known for name in keys) < len(keys) and not CLOSES & {*keys}
        ):
            continue
        for assets, label in zip(rows, labels, strict=True):
            if assets is fields:
                continue
            used = [bool(one or other) for one, other in zip(assets, fields, strict=True)]
            pairs = list(zip(unmerged(assets), unmerged(fields), strict=True))
            named = [
                (a, key(f))
                for (a, f), is_used in zip(pairs, used, strict=True)
                if is_used and a and f
            ]
            shared = Counter(field for _, field in named if field in known)
            if len(set(named)) == len(named) > 0 and (
                label in TICKER_RANKS or max(shared.values(), default=0) > 1
            ):
                return [
                    pair if is_used else ("", "") for pair, is_used in zip(pairs, used, strict=True)
                ]
    return None


def unmerged(row: list[str]) -> list[str]:
    """A merged cell has its text only in its first column."""
    last = ""
    return [last := cell or last for cell in row]


def _from_one_row(names: list[str], wanted: str | None) -> Pairs:
    keys = [key(name) for name in names if name]
    present = set(keys)
    # LOW and OPEN are tickers too, so it takes a close, or little else, to make them fields.
    mostly_fields = 2 * sum(name in UNWANTED for name in keys) > len(keys)
    if (
        (present & CLOSES and (len(keys) <= _MOST_FIELDS or "volume" in present))
        or (wanted is not None and key(wanted) in present)
        or (mostly_fields and (present & {"volume", "vol"} or present >= {"open", "high", "low"}))
        or (len(keys) == 1 and keys[0] in PRICE_RANKS)
    ):
        return [(None, name) for name in names]

    parts = assets_and_fields(names)
    split = [part for part in parts if part]
    fields = Counter(asset for asset, _ in split)
    priced = {asset for asset, field in split if key(field) in PRICE_RANKS}
    # Close Brothers, T. Rowe Price and OPEN.O only look joined; other headings must bear it out.
    is_the_rule = len(priced) > 1 and 2 * len(split) > len(keys)
    owners = {asset for asset in priced if is_the_rule or fields[asset] > 1}
    owners |= {asset for asset, count in fields.items() if count > 2} | set(names)
    parts = [part if part and part[0] in owners else None for part in parts]
    return [
        part or ((None, name) if key(name) == "volume" else (name, None))
        for name, part in zip(names, parts, strict=True)
    ]
