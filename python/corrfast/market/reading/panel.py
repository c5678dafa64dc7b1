"""The quotes of one or many files as one table, with a row per date and a column per asset."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa

from corrfast.engine.arguments import Array
from corrfast.engine.wording import counted, examples, when
from corrfast.market.daily_stamps import trading_days
from corrfast.market.findings import Finding
from corrfast.market.reading.cells import TEXT, Labels
from corrfast.market.reading.dates import has_zone, parse_dates, spelling
from corrfast.market.reading.numbers import is_number
from corrfast.market.reading.quotes import Quotes
from corrfast.storage import limits


@dataclass
class Panel:
    table: pd.DataFrame  # dates ascend; an unreadable cell is infinite
    labels: list[Hashable]  # of the assets, as the source has them
    fields: list[str]  # the headings that the values came from, where these are not assets
    remarks: frozenset[str]  # what is said of all the values
    adjusted: Array  # for each asset, whether it is said to be
    bad_texts: dict[int, str]
    order: str  # of day and month, if there was a choice
    left_out: list[str]
    findings: list[Finding] = field(default_factory=list)
    name: str = ""
    unit_note: str = ""

    def describe(self, asset: int) -> str:
        return f"not a number, as in {self.bad_texts.get(asset, 'inf')}"


def panel_of(parts: list[Quotes], dayfirst: bool | None) -> Panel:
    if len({part.remarks & {"percent signs"} for part in parts}) > 1:
        raise ValueError("some files have percent signs and some have none")
    names = list(dict.fromkeys(name for part in parts for name in part.assets))
    places = {name: i for i, name in enumerate(names)}
    owners = [np.array([places[name] for name in part.assets], np.int32) for part in parts]
    adjusted, bad_texts = np.zeros(len(names), bool), dict[int, str]()
    written = np.empty(len(names), object)  # one of each asset's dates
    for part, own in zip(parts, owners, strict=True):
        adjusted[own] |= "adjusted" in part.remarks
        written[own] = part.table.dates.at(0)
        for series, whose in zip(part.series, part.owners, strict=True):
            if series.bad_text:
                bad_texts |= dict.fromkeys(np.unique(own[whose]).tolist(), series.bad_text)

    # From here on, the cells of all parts lie one after the other.
    values = np.concatenate([series.values for part in parts for series in part.series])
    assets = _cells([own[part.owners] for part, own in zip(parts, owners, strict=True)], parts)
    known, findings = ~np.isnan(values), [f for part in parts for f in part.table.findings]
    dates, rows, order, bad_dates = _dated_rows(parts, dayfirst, local=True)
    zoned, left_out = any(has_zone(part.table.dates.at(0)) for part in parts), list[str]()
    if bad_dates:
        findings += [Finding(None, None, "bad date", False, f"{t!r} is no date") for t in bad_dates]
        known &= rows >= 0
    if zoned or (dates != dates.astype("M8[D]")).any():
        if daily := trading_days(assets, dates, rows, known, written):
            dates, rows, moved = daily
            if shown := examples([names[i] for i in moved]):
                left_out.append(f"the time zone that puts {shown} on the wrong day")
        elif zoned:
            dates, rows, order, _ = _dated_rows(parts, dayfirst, local=False)
    limits.check_limit(len(dates) * len(names), limits.MAX_CELLS, "cells of dates by assets")
    limits.check_memory(48 * len(dates) * len(names), "its table", "save fewer dates or assets")

    table, cells = np.full((len(names), len(dates)), np.nan), assets * len(dates) + rows
    table.ravel()[cells[known]] = values[known]
    if repeats := int(np.count_nonzero(known) - np.count_nonzero(~np.isnan(table))):
        if (differs := known & ~np.isclose(table.ravel()[cells], values, 1e-9, 0)).any():
            one = int(differs.argmax())
            other = np.flatnonzero(known & (cells == cells[one]))[-1]
            place = f"{names[assets[one]]} on {when(pd.Timestamp(dates[rows[one]]))}"
            raise ValueError(f"{place} is given twice, {_conflict(parts, values, one, other)}")
        left_out.append(counted(repeats, "repeated value"))
    in_parts = list(dict.fromkeys(note for part in parts for note in part.left_out))
    return Panel(
        pd.DataFrame(table.T, pd.DatetimeIndex(dates, name="date"), names, copy=False),
        list(names),
        list(
            dict.fromkeys(s.column.field for part in parts for s in part.series if s.column.field)
        ),
        frozenset.intersection(*(part.remarks for part in parts)),
        adjusted,
        bad_texts,
        order,
        in_parts[:3] + left_out,
        findings,
    )


def _cells(arrays: list[Array], parts: list[Quotes]) -> Array:
    """From an array for each part that broadcasts against its values, an entry for each cell."""
    shapes = ((len(part.series), len(part.table.dates.codes)) for part in parts)
    return np.concatenate(list(map(np.broadcast_to, arrays, shapes, strict=True)), axis=None)


def _dated_rows(
    parts: list[Quotes], dayfirst: bool | None, local: bool
) -> tuple[Array, Array, str, list[str]]:
    """The dates, each cell's row among them or -1, the order of day and month, and the non-dates.

    Files that write dates alike settle the order of day and month for each other.
    """
    groups, stamps, orders, bad = defaultdict(list), dict[int, Array](), set(), []
    for i, part in enumerate(parts):
        groups[spelling(part.table.dates.at(0))].append(i)
    for members in groups.values():
        texts = [parts[i].table.dates.texts for i in members]
        joined = Labels.of(pa.concat_arrays(texts))
        dates, order = parse_dates(joined.texts, dayfirst, local)
        each = np.split(dates.to_numpy()[joined.codes], np.cumsum([len(t) for t in texts]))
        stamps.update(zip(members, each, strict=False))
        orders.add(order)
        bad += joined.texts.filter(dates.isna()).to_pylist()
    codes, distinct = pd.factorize(
        np.concatenate([stamps[i] for i in range(len(parts))]), sort=True
    )
    each = np.split(codes.astype(np.int32), np.cumsum([len(stamps[i]) for i in range(len(parts))]))
    rows = [own[part.table.dates.codes] for own, part in zip(each, parts, strict=False)]
    return np.asarray(distinct), _cells(rows, parts), " and ".join(sorted(orders - {""})), bad


def _conflict(parts: list[Quotes], values: Array, *cells: int) -> str:
    """Where two cells come from: their files, or a column of words in which their rows differ."""
    ends = np.cumsum([len(part.series) * len(part.table.dates.codes) for part in parts])
    places = np.searchsorted(ends, cells, side="right")
    one, other = (f"as {values[cell]:.10g}" for cell in cells)
    if places[0] != places[1]:
        return (
            f"{one} in {parts[places[0]].origin} and {other} in {parts[places[1]].origin}; keep one"
        )
    table = parts[places[0]].table
    rows = (np.array(cells) - ends[places[0]]) % len(table.dates.codes)
    for i, heading in enumerate(table.header[-1][:50]):
        words = [str(word).strip() for word in table.cells([i]).take(rows).cast(TEXT).to_pylist()]
        if i != table.date_column and words[0] != words[1] and not any(map(is_number, words)):
            both = f"{one} where {heading} is {words[0]} and {other} where it is {words[1]}"
            return f"{both}; keep the rows of one {heading}"
    return f"{one} and {other}; keep one"
