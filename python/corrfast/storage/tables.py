"""Tables of results."""

import re
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv, parquet

from corrfast.storage.atomic import replacing

TABLE_SUFFIXES = (".csv", ".parquet")
FORMULA_START = r"^(\s*[-=+@]|[\t\r])"
# Headings by which the tables that commands write are known: facts, findings, a fit's summary.
_SIGNATURES = ({"status", "eigen_max"}, {"kind", "mended"}, {"r_hat", "converged"})


def is_result_table(path: Path) -> bool:
    """Whether a command wrote it, so that it is no input although it lies in a folder of them."""
    names = set[str]()
    with suppress(OSError, pa.ArrowException), path.open("rb") as file:
        if path.suffix.lower() == ".parquet":
            names = set(parquet.read_schema(file).names)
        elif path.suffix.lower() == ".csv":
            names = set(re.findall(r"\w+", file.readline(2**16).decode("latin-1")))
    return any(signature <= names for signature in _SIGNATURES)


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
        return pc.replace_substring_regex(cells.cast(kind), FORMULA_START, r"'\1")

    names = marked(pa.array(table.column_names, pa.string())).to_pylist()
    return pa.table([marked(column) for column in table.columns], names)
