"""The table of values in a file of any format, in a folder or archive of files, or in memory."""

import os
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePath

import pandas as pd

from corrfast.engine.arguments import thread_count
from corrfast.engine.tables import as_frame
from corrfast.engine.wording import examples
from corrfast.market.errors import UNREADABLE, NoTableError, naming
from corrfast.market.findings import Finding
from corrfast.market.reading.frames import frame_of_file, table_of_frame
from corrfast.market.reading.layouts import tables_of_grid
from corrfast.market.reading.options import ReadOptions
from corrfast.market.reading.panel import Panel, panel_of
from corrfast.market.reading.quotes import Quotes, quotes_of
from corrfast.market.reading.table import Table
from corrfast.market.reading.text import text_grid
from corrfast.market.reading.workbooks import sheet_grids
from corrfast.storage.formats import (
    COMPRESSIONS,
    FRAMES,
    TABLES,
    TEXTS,
    WORKBOOKS,
    format_of,
    table_files,
)
from corrfast.storage.tables import is_result_table
from corrfast.storage.unpacking import bytes_of

File = Path | zipfile.Path


def price_files(folder: Path) -> list[Path]:
    return [file for file in table_files(folder.iterdir()) if not is_result_table(file)]


def read_panel(source: object, options: ReadOptions) -> Panel:
    if isinstance(source, str | os.PathLike):
        with naming(source):
            panel = _panel_of_path(Path(source), options)
        panel.name = Path(source).absolute().name
        return panel
    frame = (
        source.to_frame(source.name or "asset")
        if isinstance(source, pd.Series)
        else as_frame(source)
    )
    if frame is None:
        raise TypeError(f"expected a path, or a table with dates, got {type(source).__name__}")
    with naming("the table"):
        panel = panel_of([quotes_of(table_of_frame(frame), "asset", options)], options.dayfirst)
    given = {str(label): label for label in frame.columns}  # labels need not be text
    panel.name, panel.labels = "the table", [given.get(str(name), name) for name in panel.labels]
    return panel


def _panel_of_path(path: Path, options: ReadOptions) -> Panel:
    path.stat()
    if path.is_dir():
        return _panel_of_files([*price_files(path)], options)
    if path.suffix.lower() != ".zip":
        return panel_of(_quotes_in(path, options, True), options.dayfirst)
    with zipfile.ZipFile(path) as archive:
        members = [zipfile.Path(archive, name) for name in archive.namelist()]
        if len(files := table_files(members) or members[:1]) == 1:
            return panel_of(_quotes_in(files[0], options, True), options.dayfirst)
        return _panel_of_files([*files], options)


def _panel_of_files(files: list[File], options: ReadOptions, singly: bool = False) -> Panel:
    """A few bad files are findings. `singly` looks for faults in each file's own dates too."""

    def read(file: File) -> list[Quotes] | Exception:
        try:
            parts = _quotes_in(file, options, False)
            if singly:
                panel_of(parts, options.dayfirst)
            return parts
        except (OSError, *UNREADABLE) as error:
            return error

    with ThreadPoolExecutor(thread_count(options.workers)) as pool:
        found = dict(zip(files, pool.map(read, files), strict=True))
    parts = [part for some in found.values() if isinstance(some, list) for part in some]
    errors = {file: error for file, error in found.items() if isinstance(error, Exception)}
    faults = [f"{f.name}: {e}" for f, e in errors.items() if not isinstance(e, NoTableError)]
    if not parts or len(faults) > len(parts):
        raise ValueError([*faults, "it holds no CSV, Excel or Parquet file with dated rows"][0])
    try:
        panel = panel_of(parts, options.dayfirst)
    except ValueError:
        if singly:
            raise
        return _panel_of_files(files, options, True)
    for file, error in errors.items():
        if isinstance(error, NoTableError) and format_of(file.name) == ".txt":
            panel.left_out.insert(0, f"{file.name}, which has no dated rows")
        else:
            cause = f"{file.name}: {error}"
            panel.findings.append(Finding(_stem(file), None, "bad file", False, cause))
    return panel


def _stem(file: File) -> str:
    name = PurePath(file.name)
    return PurePath(name.stem).stem if name.suffix.lower() in COMPRESSIONS else name.stem


def _quotes_in(file: File, options: ReadOptions, alone: bool) -> list[Quotes]:
    suffix = format_of(file.name)
    if suffix in FRAMES:
        tables = [("", table_of_frame(frame_of_file(bytes_of(file), suffix.startswith(".p"))))]
    elif suffix in TEXTS or (not suffix and isinstance(file, zipfile.Path)):
        tables = tables_of_grid(text_grid(bytes_of(file), options))
    elif suffix in WORKBOOKS:
        return _quotes_in_workbook(file, options, alone)
    else:
        raise ValueError(f"prices must be in a folder or a file that ends in {', '.join(TABLES)}")
    return _quotes_of_tables(tables, _stem(file), file.name, options, alone)


def _quotes_of_tables(
    tables: list[tuple[str, Table]], name: str, origin: str, options: ReadOptions, alone: bool
) -> list[Quotes]:
    """A table that stands beside others is named by its title, or else by its heading."""
    parts = []
    for title, table in tables:
        by_heading = not title and (alone or len(tables) > 1)
        parts.append(quotes_of(table, title or name, options, by_heading))
        parts[-1].origin = origin
    return parts


def _quotes_in_workbook(file: File, options: ReadOptions, alone: bool) -> list[Quotes]:
    sheets, problem = {}, NoTableError("it is empty")
    for name, grid in sheet_grids(bytes_of(file), options.sheet):
        try:
            sheets[name] = tables_of_grid(grid)
        except NoTableError as error:
            problem = error
    if not sheets:
        raise problem
    if len(sheets) == 1:
        return _quotes_of_tables(sheets.popitem()[1], _stem(file), file.name, options, alone)
    parts = []
    for name, tables in sheets.items():
        with naming(f"the sheet {name} (sheet= or --sheet reads one alone)"):
            parts += _quotes_of_tables(tables, name, f"the sheet {name}", options, False)
    if len(parts) > len(sheets) or any(len(part.assets) > 1 for part in parts):
        raise ValueError(
            f"several sheets hold dated rows ({examples(list(sheets))}); choose one with sheet= "
            "(--sheet)"
        )
    return parts
