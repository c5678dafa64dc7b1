"""The quotes of one or many files as one table, with a row per date and a column per asset."""

from collections import defaultdict

import numpy as np
import pandas as pd
import pyarrow as pa

from corrfast.engine.arguments import Array
from corrfast.market.notes import counted, when
from corrfast.market.reading.cells import Labels
from corrfast.market.reading.dates import has_zone, parse_dates, spelling
from corrfast.market.reading.quotes import Quotes
from corrfast.storage import limits


def panel_of(parts: list[Quotes], dayfirst: bool | None) -> tuple[pd.DataFrame, str, list[str]]:
    """The table with dates ascending, the order of day and month, and what was left out."""
    names = {name: None for part in parts for name in part.assets}
    places = {name: i for i, name in enumerate(names)}
    owners = [
        np.array([places[name] for name in part.assets], np.int32).take(part.owners)
        for part in parts
    ]
    dates, rows, order = _dated_rows(parts, owners, dayfirst)
    limits.check_limit(len(dates) * len(names), limits.MAX_CELLS, "cells of dates by assets")
    limits.check_memory(24 * len(dates) * len(names), "its table", "save fewer dates or assets")

    repeats, values = 0, parts[0].values
    if len(parts) == 1 and owners[0].shape[1] == 1 and values.shape == (len(names), len(dates)):
        panel = values if (np.diff(rows[0]) > 0).all() else values[:, rows[0].argsort()]
    else:
        cells = _flat([own * len(dates) + row for own, row in zip(owners, rows, strict=True)])
        values = _flat([part.values for part in parts])
        known = ~np.isnan(values)
        if not known.all():
            cells, values = cells[known], values[known]
        panel = np.full((len(names), len(dates)), np.nan)
        panel.ravel()[cells] = values
        repeats = len(values) - int(np.count_nonzero(~np.isnan(panel)))
        if repeats and not (agree := np.isclose(panel.ravel()[cells], values, 1e-9, 0)).all():
            at = int(agree.argmin())
            asset, row = divmod(int(cells[at]), len(dates))
            raise ValueError(
                f"{list(names)[asset]} on {when(dates[row])} is given twice, as {values[at]:.10g} "
                f"and as {panel[asset, row]:.10g}; keep one"
            )
    frame = pd.DataFrame(panel.T, index=dates.rename("date"), columns=list(names), copy=False)
    return frame, order, [counted(repeats, "repeated value")] * (repeats > 0)


def _flat(arrays: list[Array]) -> Array:
    return arrays[0].ravel() if len(arrays) == 1 else np.concatenate(arrays, axis=None)


def _parse_together(
    parts: list[Quotes], dayfirst: bool | None, local: bool
) -> tuple[list[Array], str]:
    """Files that write dates alike settle the order of day and month for each other."""
    groups = defaultdict(list)
    for i, part in enumerate(parts):
        groups[spelling(part.dates.at(0))].append(i)
    stamps, orders = dict[int, Array](), set()
    for members in groups.values():
        texts = [parts[i].dates.texts for i in members]
        joined = Labels.of(pa.concat_arrays(texts)) if len(texts) > 1 else None
        dates, order = parse_dates(joined.texts if joined else texts[0], dayfirst, local)
        found = dates.to_numpy()[joined.codes] if joined else dates.to_numpy()
        stamps.update(
            zip(members, np.split(found, np.cumsum([len(t) for t in texts])), strict=False)
        )
        orders.add(order)
    return [stamps[i] for i in range(len(parts))], " and ".join(sorted(orders - {""}))


def _dated_rows(
    parts: list[Quotes], owners: list[Array], dayfirst: bool | None
) -> tuple[pd.DatetimeIndex, list[Array], str]:
    """The dates, where each row of each part goes among them, and the order of day and month."""
    dates, rows, order = _rows_of(parts, dayfirst, local=True)
    zoned = any(has_zone(part.dates.at(0)) for part in parts)
    day_of, days = _ranks(dates.astype("M8[D]"))
    if zoned or len(days) < len(dates):
        # Daily closes that each exchange stamps with its own time belong in one row.
        if all(_is_daily(own[0], row, day_of) for own, row in zip(owners, rows, strict=True)):
            dates, rows = days.astype(dates.dtype), [day_of[row] for row in rows]
        elif zoned:
            dates, rows, order = _rows_of(parts, dayfirst, local=False)
    return pd.DatetimeIndex(dates), rows, order


def _is_daily(owners: Array, rows: Array, day_of: Array) -> bool:
    """Whether an asset has one time in a day. A few second ones are repeats, not intraday data."""
    assets = owners.astype(np.int64) * len(day_of)
    return len(pd.unique(assets + day_of[rows])) >= 0.9 * len(pd.unique(assets + rows))


def _rows_of(
    parts: list[Quotes], dayfirst: bool | None, local: bool
) -> tuple[Array, list[Array], str]:
    stamps, order = _parse_together(parts, dayfirst, local)
    codes, dates = _ranks(np.concatenate(stamps))
    starts = np.cumsum([0, *map(len, stamps)])
    rows = [
        codes[start:stop].astype(np.int32).take(part.dates.codes)
        for start, stop, part in zip(starts, starts[1:], parts, strict=False)
    ]
    return dates, rows, order


def _ranks(stamps: Array) -> tuple[Array, Array]:
    """The place of each among the distinct ones, and those in order."""
    ticks = stamps.view(np.int64)
    if (ticks[1:] > ticks[:-1]).all():
        return np.arange(len(ticks)), stamps
    codes, distinct = pd.factorize(ticks, sort=True)
    return codes, np.asarray(distinct).view(stamps.dtype)
