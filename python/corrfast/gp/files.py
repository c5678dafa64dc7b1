"""The files of a fit, in any format that prices may have."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from corrfast.market.read_numbers import read_numbers


def read_exposures(
    paths: Sequence[Path], dayfirst: bool | None
) -> pd.DataFrame | dict[str, pd.DataFrame]:
    """Of several files, each is a factor that takes the file's name."""
    if len({path.stem for path in paths}) < len(paths):
        raise ValueError("the files of exposures need different names, which name their factors")
    tables = {path.stem: read_numbers(path, dayfirst) for path in paths}
    return tables if len(paths) > 1 else tables[paths[0].stem]
