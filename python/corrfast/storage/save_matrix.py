"""One matrix as a CSV file or a workbook."""

import re
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd

from corrfast.storage.atomic import replacing
from corrfast.storage.limits import check_limit
from corrfast.storage.tables import FORMULA_START

_SHEET_COLUMNS = 16_384


def save_matrix(path: Path, matrix: pd.DataFrame) -> None:
    """In the format that the suffix names. Names stay text; a matrix without any is saved bare."""
    names = [] if isinstance(matrix.columns, pd.RangeIndex) else list(map(str, matrix.columns))
    with replacing(path) as file:
        if path.suffix.lower() == ".xlsx":
            _write_workbook(file, matrix, names)
            return
        if names:
            names = [re.sub(FORMULA_START, r"'\1", name) for name in names]
            matrix = matrix.set_axis(names).set_axis(names, axis=1)
        # Without a byte order mark, Excel garbles names that are not ASCII.
        encoding = "utf-8" if "".join(names).isascii() else "utf-8-sig"
        matrix.to_csv(file, header=bool(names), index=bool(names), encoding=encoding, na_rep="NaN")


def _write_workbook(file: BinaryIO, matrix: pd.DataFrame, names: list[str]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    check_limit(len(matrix), _SHEET_COLUMNS - 1, "assets in a worksheet")
    if bad := next(filter(ILLEGAL_CHARACTERS_RE.search, names), None):
        raise ValueError(f"a workbook cannot hold the name {bad!r}; save it as .csv")
    book = Workbook()
    sheet, first = book.worksheets[0], 2 if names else 1
    for place, name in enumerate(names, first):
        for cell in (sheet.cell(1, place, name), sheet.cell(place, 1, name)):
            cell.data_type = "s"  # or a name that starts with = would be a formula
    for (row, column), value in np.ndenumerate(matrix.to_numpy(np.float64)):
        sheet.cell(first + row, first + column, "NaN" if np.isnan(value) else value)
    book.save(file)
