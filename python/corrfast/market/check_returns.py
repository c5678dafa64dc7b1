"""What is wrong or doubtful in a table of prices or returns, as a table."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from corrfast.engine.wording import counted
from corrfast.market.findings import Finding, runs_of
from corrfast.market.levels import listed
from corrfast.market.notes import row_noun
from corrfast.market.prices import Reading, read
from corrfast.market.reading.options import ReadOptions

_STALE_ROWS = 10


def check_returns(source: object, **options: Any) -> pd.DataFrame:
    """List what `read_returns` mends in a source, and what it leaves but doubts.

    Parameters
    ----------
    source : path, or pandas, polars or Arrow table
    **options : optional
        The keywords of `read_returns`.

    Returns
    -------
    DataFrame
        A row per finding, in order of date, with the columns ``asset``, ``date``, ``kind``,
        ``mended`` and ``detail``. A run of like cells is one finding, at its first date. The kinds
        "split", "spike", "bad price", "bad cell" and "total loss" are mended; "jump", "gap",
        "stale", "no values", "bad date" and "bad file" are not.

    Raises
    ------
    ValueError
        Where `read_returns` does.

    Examples
    --------
    >>> import pandas as pd, corrfast as cf
    >>> days = pd.bdate_range("2024-01-08", periods=5)
    >>> cf.check_returns(pd.DataFrame({"A": [50.1, 50.6, 0, 50.2, 50.9]}, days))
      asset       date       kind  mended detail
    0     A 2024-01-10  bad price    True      0
    """
    log = options.pop("log", None)
    options.pop("quiet", None)
    return findings_table(read(source, log, ReadOptions(**options)))


def findings_table(reading: Reading) -> pd.DataFrame:
    # A price that was taken as missing is not reported again as a gap.
    explained = {(found.asset, found.date) for found in reading.findings if found.mended}
    others = [found for found in _absences(reading.returns) if found[:2] not in explained]
    table = pd.DataFrame([*reading.findings, *others], columns=list(Finding._fields))
    table = table.astype({"date": "datetime64[us]", "mended": bool})
    return table.sort_values("date", kind="stable", na_position="first", ignore_index=True)


def _absences(returns: pd.DataFrame) -> Iterator[Finding]:
    series, noun = returns.to_numpy().T, row_noun(returns.index)
    known, names, dates = ~np.isnan(series), list(returns.columns), list(returns.index)
    for asset in np.flatnonzero(~known.any(1)).tolist():
        yield Finding(names[asset], None, "no values", False, "it has no return")
    for asset, row, length in runs_of(listed(known) & ~known):
        yield Finding(names[asset], dates[row], "gap", False, f"{counted(length, noun)} missing")
    for asset, row, length in runs_of(series == 0):
        if length >= _STALE_ROWS:
            detail = f"unchanged for {counted(length, noun)}"
            yield Finding(names[asset], dates[row], "stale", False, detail)
