"""The quotes in a file of any format, or in a folder of files."""

import csv
import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pyarrow as pa

from corrfast.market.notes import counted, examples
from corrfast.market.reading.options import NoTableError, ReadOptions
from corrfast.market.reading.parquet import table_of_parquet
from corrfast.market.reading.quotes import Quotes, quotes_of
from corrfast.market.reading.regular import regular_table
from corrfast.market.reading.table import Table, table_of_grid
from corrfast.market.reading.text import TextFile
from corrfast.market.reading.threads import in_threads
from corrfast.market.reading.workbooks import sheet_grids

_TEXT = (".csv", ".tsv", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_PARQUET = (".parquet", ".pq")
PRICE_SUFFIXES = (*_TEXT, *_WORKBOOKS, *_PARQUET)


def price_files(folder: Path) -> list[Path]:
    """Without hidden files, and those by which Excel locks an open workbook."""
    return sorted(
        file
        for file in folder.iterdir()
        if file.suffix.lower() in PRICE_SUFFIXES
        and not file.name.startswith((".", "~$"))
        and file.is_file()
    )


def read_quotes(path: Path, options: ReadOptions) -> tuple[list[Quotes], list[str]]:
    """A part for each file, and which files were left out."""
    if not path.is_dir():
        with naming(path):
            return [quotes_of(_table_of(path, options), path.stem, options)], []
    files, each = price_files(path), dataclasses.replace(options, workers=1)

    def read(file: Path) -> Quotes | None:
        with naming(file), suppress(NoTableError):
            return quotes_of(_table_of(file, each), file.stem, each, alone=False)
        return None

    found = in_threads(read, files, options.workers)
    parts = [part for part in found if part is not None]
    passed = [file.name for file, part in zip(files, found, strict=True) if part is None]
    if not parts:
        raise ValueError(f"the folder {path} holds no CSV, Excel or Parquet file with dated rows")
    note = f"{counted(len(passed), 'file')} without dated rows ({examples(passed)})"
    return parts, [note] * bool(passed)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        raise MemoryError(f"{path}: {error}") from None
    except (ValueError, csv.Error, pa.ArrowException) as error:
        raise ValueError(f"{path}: {error}") from None


def _table_of(path: Path, options: ReadOptions) -> Table:
    path.stat()
    suffix = path.suffix.lower()
    if suffix in _PARQUET:
        return table_of_parquet(path)
    if suffix in _WORKBOOKS:
        return _table_of_workbook(path, options.sheet)
    if suffix in _TEXT:
        text = TextFile(path, options)
        return regular_table(text, options.decimal) or table_of_grid(text.grid())
    raise ValueError(
        f"prices must be in a folder or a file that ends in {', '.join(PRICE_SUFFIXES)}"
    )


def _table_of_workbook(path: Path, sheet: str | None) -> Table:
    tables, problem = {}, NoTableError("it is empty")
    for name, grid in sheet_grids(path, sheet):
        try:
            tables[name] = table_of_grid(grid)
        except NoTableError as error:
            problem = error
    if len(tables) > 1:
        raise ValueError(
            f"several sheets hold dated rows ({examples(list(tables))}); choose one with sheet= "
            "(--sheet)"
        )
    if not tables:
        raise problem
    return tables.popitem()[1]
