"""The files of a fit, in any format that prices may have."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from corrfast.market.notes import tell
from corrfast.market.reading.files import naming, read_quotes
from corrfast.market.reading.options import ReadOptions
from corrfast.market.reading.panel import panel_of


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
