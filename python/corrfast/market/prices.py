"""Price files."""

import os
from pathlib import Path

import numpy as np
import pandas as pd

PRICE_SUFFIXES = (".csv", ".parquet")


def read_returns(path: str | os.PathLike[str], log: bool = True) -> pd.DataFrame:
    """Returns from a CSV or Parquet file of prices with a row per date and a column per asset.

    The result is float64 with dates ascending: log returns, or simple ones if `log` is false. The
    first date goes, and a missing price makes both of the returns that need it NaN.
    """
    path = Path(path)
    try:
        prices = _checked_prices(_with_dates(_read_table(path)))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    values = prices.to_numpy()
    growth = values[1:] / values[:-1]
    returns = np.log(growth, out=growth) if log else growth - 1
    return pd.DataFrame(returns, index=prices.index[1:], columns=prices.columns, copy=False)


def _read_table(path: Path) -> pd.DataFrame:
    suffix = path.suffix.lower()
    if suffix == ".csv":
        return pd.read_csv(path, index_col=0, converters={0: str}, low_memory=False)
    if suffix != ".parquet":
        raise ValueError("prices must be in a .csv or .parquet file")
    table = pd.read_parquet(path)
    unlabelled = pd.api.types.is_integer_dtype(table.index) and table.index.name is None
    return table.set_index(table.columns[0]) if unlabelled and table.shape[1] else table


def _with_dates(table: pd.DataFrame) -> pd.DataFrame:
    if table.shape[0] < 2 or table.shape[1] < 1:
        raise ValueError(
            "expected a date column, then a comma-separated column per asset, and at least two "
            f"dates; found {table.shape[1]} asset columns and {table.shape[0]} rows"
        )
    if table.index.nlevels > 1 or table.columns.nlevels > 1:
        raise ValueError("expected one date column and one header row, found several levels")
    dates = table.index
    if not isinstance(dates, pd.DatetimeIndex):
        # Only year-first dates are unambiguous.
        text = dates.astype(str)
        zoned = bool(text.str.contains(r":\d\d[+-]\d\d").any())
        dates = pd.to_datetime(text, format="ISO8601", errors="coerce", utc=zoned)
    if dates.hasnans:
        found = table.index[dates.isna()][0]
        raise ValueError(f"the first column must hold dates such as 2024-01-31, not {found!r}")
    if dates.has_duplicates:
        raise ValueError(f"the date {dates[dates.duplicated()][0]} has more than one row")
    return table.set_axis(dates).sort_index()


def _checked_prices(table: pd.DataFrame) -> pd.DataFrame:
    for asset, dtype in table.dtypes.items():
        if dtype.kind in "fiu":
            continue
        cells = table[asset].dropna()
        words = cells[pd.to_numeric(cells.astype(str), errors="coerce").isna()]
        if len(words):
            raise ValueError(
                f"{asset} on {words.index[0]:%Y-%m-%d} is {words.iloc[0]!r}, not a price"
            )
    prices = table.astype(np.float64)
    values = prices.to_numpy()
    impossible = (values <= 0) | (values == np.inf)
    if impossible.any():
        day, column = np.argwhere(impossible)[0]
        raise ValueError(
            f"{prices.columns[column]} on {prices.index[day]:%Y-%m-%d} is {values[day, column]:g}; "
            "prices must be positive and finite, and a missing one is an empty cell"
        )
    return prices
