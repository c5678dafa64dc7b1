"""DataFrames, and the Parquet and Feather files that hold them, as tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import feather, parquet

from corrfast.market.errors import NoTableError
from corrfast.market.findings import Finding
from corrfast.market.known_kind import known_kind
from corrfast.market.reading.cells import TEXT, Labels, are_strays, matches
from corrfast.market.reading.dates import date_pattern
from corrfast.market.reading.headings import DATE_RANKS, key
from corrfast.market.reading.table import HEAD_ROWS, NO_DATES, Table
from corrfast.storage import limits

_KINDS: dict[object, str] = {True: "log returns", False: "simple returns"}


def frame_of_file(data: bytes, is_parquet: bool) -> pd.DataFrame:
    if not is_parquet:
        return feather.read_table(pa.BufferReader(data)).to_pandas()
    about = parquet.read_metadata(pa.BufferReader(data))
    size = about.num_rows * about.num_columns
    limits.check_limit(size, limits.MAX_CELLS, "cells")
    limits.check_memory(24 * size, "reading it", "save fewer dates or columns")
    return pd.read_parquet(pa.BufferReader(data))


def _with_offsets(times: pd.Series) -> pa.Array:
    """Zoned times as text. Arrow's own cast needs a database of zones that Windows may lack."""
    local = times.dt.tz_localize(None)
    minutes = Labels.of(pa.array((local - times.dt.tz_convert(None)).dt.total_seconds() // 60))
    offsets = [int(word or 0) for word in minutes.words()]
    endings = pa.array(
        [f"{'-' if m < 0 else '+'}{abs(m) // 60:02}{abs(m) % 60:02}" for m in offsets], TEXT
    )
    return pc.binary_join_element_wise(
        pa.array(local).cast(TEXT), endings.take(minutes.codes), pa.scalar("", TEXT)
    )


def table_of_frame(frame: pd.DataFrame) -> Table:
    if isinstance(frame.columns, pd.DatetimeIndex | pd.PeriodIndex):
        frame = frame.T
    if frame.empty:
        raise NoTableError("it is empty")
    levels, index = frame.columns.nlevels, frame.index.to_frame(name=range(frame.index.nlevels))
    header = [
        [
            *(str(name or "") if level == levels - 1 else "" for name in frame.index.names),
            *map(str, frame.columns.get_level_values(level)),
        ]
        for level in range(levels)
    ]
    if levels > 1:  # as in a CSV file, the first column says what each row of headings holds
        for row, name in zip(header, frame.columns.names, strict=True):
            row[0] = str(name or row[0])
    count, kinds = index.shape[1], [dtype.kind for dtype in (*index.dtypes, *frame.dtypes)]

    def column_of(i: int) -> pa.Array:
        cells = index.iloc[:, i] if i < count else frame.iloc[:, i - count]
        if isinstance(cells.dtype, pd.PeriodDtype):
            cells = cells.dt.to_timestamp()
        if isinstance(cells.dtype, pd.DatetimeTZDtype):
            return _with_offsets(cells)
        if cells.dtype == object:  # it may mix numbers and words
            cells = cells.map(str, na_action="ignore").astype("string")
        array = pa.array(cells, from_pandas=True)
        array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
        return array.dictionary_decode() if pa.types.is_dictionary(array.type) else array

    def cells(columns: Sequence[int]) -> pa.Array:
        if len(columns) == 1 and kinds[columns[0]] in "iuf":
            return column_of(columns[0])
        if any(kinds[i] not in "iuf" for i in columns):
            return pa.concat_arrays([column_of(i).cast(TEXT) for i in columns])
        own = frame.iloc[:, [i - count for i in columns if i >= count]]
        parts = [index.iloc[:, [i for i in columns if i < count]], own]
        blocks = [part.to_numpy(np.float64, na_value=np.nan).T for part in parts]
        return pa.array(np.concatenate(blocks).ravel())

    unnamed = len(DATE_RANKS)
    ranks = [
        min(DATE_RANKS.get(key(name), unnamed) for name in names)
        for names in zip(*header, strict=True)
    ]
    for i in sorted(range(len(kinds)), key=lambda i: (kinds[i] != "M", ranks[i])):
        if kinds[i] in "iuf" and ranks[i] == unnamed:
            continue
        dates = Labels.of(column_of(i))
        head = dates.only(np.arange(min(len(frame), HEAD_ROWS))).words()
        if (pattern := date_pattern(head, ranks[i] < unnamed, False)) is None:
            continue
        dated = matches(dates.texts, pattern)[dates.codes]
        if dated.all():
            return Table(header, i, dates, cells, True, title=_KINDS.get(known_kind(frame), ""))
        problems = [
            f"row {r} has {dates.at(r)!r} in place of a date"
            for r in np.flatnonzero(~dated).tolist()
        ]
        if not are_strays(len(problems), len(frame)):
            raise ValueError(problems[0])
        table = table_of_frame(frame[dated])
        table.findings += [Finding(None, None, "bad date", False, text) for text in problems]
        return table
    raise NoTableError(NO_DATES)
