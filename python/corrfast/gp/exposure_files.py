"""Files of exposures: a row per date, and a column per asset or per "factor.asset"."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd


def read_exposures(paths: Sequence[Path]) -> pd.DataFrame | dict[str, pd.DataFrame]:
    """Of several files, each is a factor that takes the file's name."""
    if len({path.stem for path in paths}) < len(paths):
        raise ValueError("the files of exposures need different names, which name their factors")
    tables = {}
    for path in paths:
        try:
            tables[path.stem] = _dated(_read(path))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
    return tables if len(paths) > 1 else tables[paths[0].stem]


def _read(path: Path) -> pd.DataFrame:
    if path.suffix.lower() == ".csv":
        return pd.read_csv(path, index_col=0, converters={0: str}, low_memory=False)
    if path.suffix.lower() != ".parquet":
        raise ValueError("exposures must be in a .csv or .parquet file")
    table = pd.read_parquet(path)
    numbered = isinstance(table.index, pd.RangeIndex) and table.shape[1]
    return table.set_index(table.columns[0]) if numbered else table


def _dated(table: pd.DataFrame) -> pd.DataFrame:
    if table.empty:
        raise ValueError("expected a column of dates, then comma-separated columns of exposures")
    dates = pd.to_datetime(table.index.astype(str), format="ISO8601", errors="coerce")
    if dates.hasnans:
        found = table.index[dates.isna()][0]
        raise ValueError(f"the first column must hold dates such as 2024-01-31, not {found!r}")
    return table.set_axis(dates)
