"""The files of a fit, in any format that prices may have."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from corrfast.engine.returns import series_of, survey
from corrfast.market.history import History
from corrfast.market.notes import counted, tell
from corrfast.market.reading.files import naming, read_quotes
from corrfast.market.reading.options import ReadOptions
from corrfast.market.reading.panel import panel_of


def without_splits(history: History) -> pd.DataFrame:
    """The returns, with suspected splits missing, unless they are to be kept."""
    returns: pd.DataFrame = history.returns.copy()
    if not history.keep_splits:
        splits = survey(series_of(returns.to_numpy()), log=True).splits
        for asset, day in splits:
            returns.iloc[day, asset] = np.nan
        if len(splits):
            history.notes.append(
                f"Left out {counted(len(splits), 'suspected split')}; --keep-splits keeps them."
            )
    return returns


def read_exposures(
    paths: Sequence[Path], dayfirst: bool | None
) -> pd.DataFrame | dict[str, pd.DataFrame]:
    """Of several files, each is a factor that takes the file's name."""
    if len({path.stem for path in paths}) < len(paths):
        raise ValueError("the files of exposures need different names, which name their factors")
    tables = {path.stem: _table(path, dayfirst) for path in paths}
    return tables if len(paths) > 1 else tables[paths[0].stem]


def _table(path: Path, dayfirst: bool | None) -> pd.DataFrame:
    parts, passed_over = read_quotes(path, ReadOptions(dayfirst=dayfirst))
    with naming(path):
        for part in parts:
            # The reader would take such columns for prices, and drop the other factors.
            if fields := [field for field in part.fields if field.lower() != "value"]:
                raise ValueError(f"the heading {fields[0]!r} marks prices or returns; rename it")
            passed_over += part.left_out
        tell(f"{path.name}: passed over {note}." for note in passed_over)
        return panel_of(parts, dayfirst)[0]
