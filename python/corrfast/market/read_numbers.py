"""A dated table of numbers that are neither prices nor returns, such as exposures."""

from pathlib import Path

import numpy as np
import pandas as pd

from corrfast.engine.wording import when
from corrfast.market.errors import naming
from corrfast.market.notes import tell
from corrfast.market.reading.files import read_panel
from corrfast.market.reading.options import ReadOptions


def read_numbers(path: Path, dayfirst: bool | None = None) -> pd.DataFrame:
    """From any file that prices may be in, with dates ascending. No number is changed."""
    panel = read_panel(path, ReadOptions(dayfirst=dayfirst, bars=False))
    with naming(path):
        # The reader takes such a column for the prices, and drops the others.
        if fields := [field for field in panel.fields if field.lower() != "value"]:
            raise ValueError(f"the heading {fields[0]!r} marks prices or returns; rename it")
        for finding in panel.findings:
            raise ValueError(f"it has a {finding.kind}: {finding.detail}")
        for row, column in np.argwhere(np.isinf(panel.table.to_numpy())):
            name, date = panel.table.columns[column], when(panel.table.index[row])
            raise ValueError(f"{name} on {date} is {panel.describe(column)}")
    tell(f"{path.name}: passed over {note}." for note in panel.left_out)
    return panel.table
