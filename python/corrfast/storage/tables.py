"""Tables of results."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import csv, parquet

from corrfast.storage.atomic import replacing

TABLE_SUFFIXES = (".csv", ".parquet")


def save_table(path: Path, parts: Iterable[pd.DataFrame]) -> None:
    """One table from its consecutive parts, in the format that the suffix names."""
    with replacing(path) as file, ExitStack() as stack:
        writer = None
        for part in parts:
            table = pa.Table.from_pandas(part, preserve_index=False)
            if writer is None and path.suffix.lower() == ".csv":
                writer = stack.enter_context(csv.CSVWriter(file, table.schema))
            elif writer is None:  # dictionaries only slow down columns of distinct floats
                writer = stack.enter_context(
                    parquet.ParquetWriter(file, table.schema, use_dictionary=False)
                )
            writer.write_table(table)
