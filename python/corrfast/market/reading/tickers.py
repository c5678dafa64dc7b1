"""The columns that say whose a row is, or at what time of day."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from corrfast.market.reading.cells import PADDING, TEXT, Labels, matches
from corrfast.market.reading.columns import Column
from corrfast.market.reading.headings import (
    FIELDS,
    PRICE_RANKS,
    SURE_TICKER_RANK,
    TICKER_RANKS,
    TIMES,
    key,
)
from corrfast.market.reading.numbers import ANY_NUMBER
from corrfast.market.reading.table import Table

_FRACTION = re.compile(r"|-?\d+[.,]\d+")
_TIME = re.compile(r"\d\d?:\d\d.*")


def with_times(table: Table, columns: list[Column]) -> Table:
    """Joins a column of times of day to the dates, and takes it out of `columns`."""
    dates = table.dates
    if len(dates.texts) == len(dates.codes) or ":" in dates.at(0):
        return table
    for column in columns[:4]:
        if key(column.heading) in FIELDS or key(column.heading) in TICKER_RANKS:
            continue
        times = Labels.of(table.cells([column.position]))
        words = times.words()
        if not _TIME.fullmatch(times.at(0)):
            # Digits alone, as in 93000, may be a ticker or a price.
            digits = 6 if max(map(len, words)) > 4 else 4
            shape = (
                r"([01]\d|2[0-3])([0-5]\d)+"
                if key(column.heading) in TIMES
                else r"[0-2]\d[0-5]\d00"
            )
            if not all(word and re.fullmatch(shape, word.zfill(digits)) for word in words):
                continue
            words = [":".join(re.findall("..", word.zfill(digits).ljust(6, "0"))) for word in words]
        columns.remove(column)
        days = pc.utf8_trim(dates.texts, PADDING).take(dates.codes)
        clocks = pa.array(words, TEXT).take(times.codes)
        joined = pc.binary_join_element_wise(days, clocks, pa.scalar(" ", TEXT))
        return replace(table, dates=Labels.of(joined))
    return table


def take_tickers(table: Table, columns: list[Column]) -> Labels | None:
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
