"""Worksheets as grids."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from corrfast.market.reading.grid import Grid
from corrfast.storage import limits

_DAYS_TO_1904 = 1462
# How .xlsx and .xls say that their serial numbers of days count from 1904.
_FROM_1904 = re.compile(rb'date1904="(1|true)"|\x22\0\x02\0\x01\0')


def sheet_grids(data: bytes, sheet: str | None) -> Iterator[tuple[str, Grid]]:
    """The sheet of that name, or else each one that is not empty."""
    from python_calamine import CalamineError, CalamineWorkbook

    size, settings = len(data), data[:4096]
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                size, settings = sum(member.file_size for member in archive.infolist()), b""
                for member in archive.namelist():
                    with archive.open(member) as part:
                        _check_extent(start := part.read(4096))
                    settings = start if member.startswith("xl/workbook.") else settings
        limits.check_limit(size, limits.MAX_WORKBOOK_BYTES, "bytes of unpacked workbook")
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            if sheet is not None and sheet not in book.sheet_names:
                raise ValueError(f"it has no sheet {sheet!r}, only {book.sheet_names}")
            for name in book.sheet_names if sheet is None else [sheet]:
                found = book.get_sheet_by_name(name, load_merged_cells=True)
                rows = found.to_python(skip_empty_area=False)
                for (top, left), (bottom, _) in found.merged_cell_ranges or ():
                    for row in rows[top + 1 : bottom + 1]:  # as one date beside several tickers
                        row[left : left + 1] = rows[top][left : left + 1]
                if rows:
                    grid = Grid.of_rows([list(map(_as_text, row)) for row in rows], True)
                    grid.serial_shift = _DAYS_TO_1904 if _FROM_1904.search(settings) else 0
                    yield name, grid
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise ValueError(f"it cannot be read as a workbook: {error}") from None


def _check_extent(start: bytes) -> None:
    """One stray cell far from the table would have all the cells between them allocated."""
    if found := re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d+)"', start):
        width = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(found[1])))
        what = f"cells up to {found[1].decode()}{found[2].decode()} in a sheet"
        limits.check_limit(width * int(found[2]), limits.MAX_SHEET_CELLS, what)


def _as_text(cell: object) -> str:
    """Excel stores the ticker 7203 as 7203.0."""
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
