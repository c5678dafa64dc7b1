"""Worksheets as grids."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from corrfast.market.reading.cells import TEXT
from corrfast.market.reading.grid import Grid
from corrfast.storage import limits


def sheet_grids(path: Path, sheet: str | None) -> Iterator[tuple[str, Grid]]:
    """The sheet of that name, or else each one that is not empty."""
    from python_calamine import CalamineError, CalamineWorkbook

    size = path.stat().st_size
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                size = sum(member.file_size for member in archive.infolist())
        limits.check_limit(size, limits.MAX_WORKBOOK_BYTES, "bytes of unpacked workbook")
        with CalamineWorkbook.from_path(path) as book:
            if sheet is not None and sheet not in book.sheet_names:
                raise ValueError(f"it has no sheet {sheet!r}, only {book.sheet_names}")
            for name in book.sheet_names if sheet is None else [sheet]:
                found = book.get_sheet_by_name(name, load_merged_cells=True)
                rows = found.to_python(skip_empty_area=False)
                for (top, left), (bottom, _) in found.merged_cell_ranges or ():
                    for row in rows[top + 1 : bottom + 1]:  # as one date beside several tickers
                        row[left : left + 1] = rows[top][left : left + 1]
                if rows:
                    cells = [
                        _as_text(cell) for column in zip(*rows, strict=True) for cell in column
                    ]
                    yield (
                        name,
                        Grid(
                            pa.array(cells, TEXT),
                            np.arange(len(rows)),
                            len(rows),
                            len(rows[0]),
                            True,
                        ),
                    )
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(f"it cannot be read as a workbook: {error}") from None


def _as_text(cell: object) -> str | None:
    """Excel stores the ticker 7203 as 7203.0."""
    return (repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)) or None
