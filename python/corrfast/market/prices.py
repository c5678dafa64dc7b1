"""Price files."""

import os
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from corrfast.market.notes import counted, examples, tell, when
from corrfast.market.reading.files import naming, read_quotes
from corrfast.market.reading.options import ReadOptions
from corrfast.market.reading.panel import panel_of
from corrfast.market.reading.values import returns_of


def read_returns(
    path: str | os.PathLike[str],
    log: bool = True,
    *,
    values: Literal["prices", "returns", "log-returns"] | None = None,
    percent: bool | None = None,
    dayfirst: bool | None = None,
    decimal: str | None = None,
    column: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    quiet: bool = False,
    workers: int | None = None,
) -> pd.DataFrame:
    """Returns from a CSV, TSV, Excel or Parquet file, or from a folder with a file per ticker.

    The file holds prices or returns, in a wide table, a long one or yfinance's layout. The result
    is float64 with dates ascending and a column per asset: log returns, or simple ones if `log` is
    false. From prices, the first date goes and a missing price makes two returns NaN.

    The keywords are decided from the file; where it leaves one open, a ValueError names it.
    `column` is the field to read in place of the adjusted close or the close. Unless `quiet`, a few
    lines on standard error say what was read and left out.
    """
    options = ReadOptions(
        values, percent, dayfirst, decimal, column, sheet, separator, encoding, workers
    )
    returns, notes = read_with_notes(Path(path), log, options)
    if not quiet:
        tell(notes)
    return returns


def read_with_notes(path: Path, log: bool, options: ReadOptions) -> tuple[pd.DataFrame, list[str]]:
    parts, files_left_out = read_quotes(path, options)
    fields = list(dict.fromkeys(field for part in parts for field in part.fields))
    with naming(path):
        if len({part.percent for part in parts}) > 1:
            raise ValueError("some files have percent signs and some have none")
        table, order, repeats = panel_of(parts, options.dayfirst)
        returns, kind, dropped = returns_of(table, fields, parts[0].percent, log, options)
    returns.attrs["log"] = bool(log)  # a split is a jump of another size in simple returns

    source = f" from {examples(fields)}" * bool(fields)
    notes = [
        f"Read {path.absolute().name}: {kind}{source}, {counted(returns.shape[1], 'asset')}, "
        f"{counted(len(returns), 'return')} each, {when(returns.index[0])} to "
        f"{when(returns.index[-1])}{f', written {order}' * bool(order)}."
    ]
    in_files = list(dict.fromkeys(note for part in parts for note in part.left_out))
    if left_out := [*files_left_out, *in_files[:3], *repeats, *dropped]:
        notes.append(f"Passed over {'; '.join(left_out)}.")
    return returns, notes + _missing_note(returns)


def _missing_note(returns: pd.DataFrame) -> list[str]:
    known = ~np.isnan(returns.to_numpy().T)
    if known.all():
        return []
    counts = np.count_nonzero(known, axis=1)
    spans = known.shape[1] - known.argmax(1) - known[:, ::-1].argmax(1)
    gaps = np.where(counts > 0, spans - counts, 0)
    missing, inside = known.size - int(counts.sum()), int(gaps.sum())
    causes = [f"{missing - inside:,} before an asset's first or after its last"] * (
        missing > inside
    )
    if inside:
        worst = np.argsort(-gaps, kind="stable")[: np.count_nonzero(gaps)]
        causes.append(f"{inside:,} in gaps ({examples(list(returns.columns[worst]))})")
    if not counts.all():
        causes.append(f"all those of {examples(list(returns.columns[counts == 0]))}")
    return [
        f"Missing: {counted(missing, 'return')} ({missing / known.size:.1%}); {'; '.join(causes)}."
    ]
