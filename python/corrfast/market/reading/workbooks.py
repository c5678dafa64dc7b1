"""Worksheets as grids."""

import re
import zipfile
import zlib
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
                for member in archive.namelist():
                    with archive.open(member) as part:
                        _check_extent(part.read(2000))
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
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise ValueError(f"it cannot be read as a workbook: {error}") from None


def _check_extent(start: bytes) -> None:
    """One stray cell far from the table would have all the cells between them allocated."""
    if found := re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d+)"', start):
        width = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(found[1])))
        what = f"cells up to {found[1].decode()}{found[2].decode()} in a sheet"
        limits.check_limit(width * int(found[2]), limits.MAX_SHEET_CELLS, what)


def _as_text(cell: object) -> str | None:
    """Excel stores the ticker 7203 as 7203.0."""
    return (repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)) or None
