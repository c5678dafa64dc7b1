"""Tables of results."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv, parquet

from corrfast.storage.atomic import replacing

TABLE_SUFFIXES = (".csv", ".parquet")


def save_table(path: Path, parts: Iterable[pd.DataFrame]) -> None:
    """One table from its consecutive parts, in the format that the suffix names."""
    with replacing(path) as file, ExitStack() as stack:
        writer, is_csv = None, path.suffix.lower() == ".csv"
        for part in parts:
            table = pa.Table.from_pandas(part, preserve_index=False)
            table = _inert(table) if is_csv else table
            if writer is None and is_csv:
                writer = stack.enter_context(csv.CSVWriter(file, table.schema))
            elif writer is None:  # dictionaries only slow down columns of distinct floats
                writer = stack.enter_context(
                    parquet.ParquetWriter(file, table.schema, use_dictionary=False)
                )
            writer.write_table(table)


def _inert(table: pa.Table) -> pa.Table:
    """A spreadsheet runs text that starts like a formula, even in quotes, unless ' comes first."""

    def marked(cells: pa.Array) -> pa.Array:
        kind = cells.type.value_type if pa.types.is_dictionary(cells.type) else cells.type
        if not (pa.types.is_string(kind) or pa.types.is_large_string(kind)):
            return cells
        return pc.replace_substring_regex(cells.cast(kind), r"^(\s*[-=+@]|[\t\r])", r"'\1")

    names = marked(pa.array(table.column_names, pa.string())).to_pylist()
    return pa.table([marked(column) for column in table.columns], names)
