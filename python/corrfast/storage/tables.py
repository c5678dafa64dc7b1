"""Tables of results."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import csv, parquet

from corrfast.storage.atomic import replacing

TABLE_SUFFIXES = (".csv", ".parquet")


def save_table(path: Path, table: pd.DataFrame) -> None:
    """In the format that the suffix names, without the index."""
    write = csv.write_csv if path.suffix.lower() == ".csv" else parquet.write_table
    with replacing(path) as file:
        write(pa.Table.from_pandas(table, preserve_index=False), file)
