"""Returns from a file, a folder or a table."""

from typing import Literal

import numpy as np
import pandas as pd

from corrfast.market.notes import tell
from corrfast.market.prices import read
from corrfast.market.reading.options import ReadOptions


def read_returns(
    source: object,
    log: bool | None = None,
    *,
    freq: Literal["daily", "weekly", "monthly"] | None = None,
    calendar: Literal["common", "all"] | None = None,
    splits: Literal["mend", "keep"] | None = None,
    values: Literal["prices", "returns", "log-returns"] | None = None,
    percent: bool | None = None,
    dayfirst: bool | None = None,
    decimal: str | None = None,
    column: str | None = None,
    bars: bool = True,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    quiet: bool = False,
    workers: int | None = None,
) -> pd.DataFrame:
    """Read prices or returns, in a wide or a long layout, as a table of returns.

    A missing price makes that day's return NaN, and the next return spans the gap. A bad tick is
    taken as missing. Splits are mended where the table as a whole is evidently unadjusted. Any
    other jump stays. `check_returns` lists all of these.

    Parameters
    ----------
    source : path, or pandas, polars or Arrow table
        A CSV, Excel, Parquet or Feather file, or a folder with a file per ticker.
    log : bool, optional
        True gives log returns, and False simple ones. By default they are log returns, but returns
        that do not say which kind they are stay as written. With `log` given, those are taken for
        simple ones.
    freq : {"daily", "weekly", "monthly"}, optional
        Returns between the last prices of such periods, dated by each period's last row.
    calendar : {"common", "all"}, optional
        "common" keeps the days on which every listed asset has a price. "all" keeps the weekends,
        which by default go if any asset rests on them.
    splits : {"mend", "keep"}, optional
        Overrides the evidence: "mend" takes out every jump that looks like a split, and "keep"
        leaves every jump, bad ticks included.
    values : {"prices", "returns", "log-returns"}, optional
        What the numbers are; "returns" are simple ones. This and the next three are decided from
        the source unless given.
    percent : bool, optional
        Whether returns are in percent.
    dayfirst : bool, optional
        Whether 01/02/2024 is in February.
    decimal : {".", ","}, optional
    column : str, optional
        The field to read in place of the adjusted close or the close.
    bars : bool, default True
        False keeps as assets the columns whose numbers look like one open, high, low and close.
    sheet : str, optional
        The one sheet of a workbook to read.
    separator, encoding : str, optional
        Of a text file.
    quiet : bool, default False
        Otherwise a few lines on standard error say what was read, mended and left out.
    workers : int, optional
        Threads that read the files of a folder; all cores by default.

    Returns
    -------
    DataFrame
        float64, with dates ascending and a column per asset. ``attrs["log"]`` says whether they are
        log returns, and is absent where that is unknown.

    Raises
    ------
    ValueError
        If the source cannot be read, or can be read in two ways. The message names the option
        that settles it.

    Examples
    --------
    >>> import pandas as pd, corrfast as cf
    >>> days = pd.bdate_range("2024-01-08", periods=4)
    >>> prices = pd.DataFrame({"A": [100, 101, None, 90.9]}, days)
    >>> cf.read_returns(prices, log=False, quiet=True)["A"].round(2).tolist()
    [0.01, nan, -0.1]
    """
    if not isinstance(log, bool | np.bool_ | None):
        raise TypeError(f"log must be True, False or None, not {log!r}; pass freq= by its name")
    options = ReadOptions(
        freq=freq,
        calendar=calendar,
        splits=splits,
        values=values,
        percent=percent,
        dayfirst=dayfirst,
        decimal=decimal,
        column=column,
        bars=bars,
        sheet=sheet,
        separator=separator,
        encoding=encoding,
        workers=workers,
    )
    reading = read(source, log, options)
    if not quiet:
        tell(reading.notes)
    return reading.returns
