"""Which files hold tables, by their names."""

import zipfile
from collections.abc import Iterable
from pathlib import Path, PurePath

TEXTS = (".csv", ".tsv", ".txt")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
FRAMES = (".parquet", ".pq", ".feather", ".arrow")
TABLES = (*TEXTS, *WORKBOOKS, *FRAMES)
COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd"}
MATRIX_SUFFIXES = (".csv", ".xlsx")  # in which one matrix is written


def format_of(name: str) -> str:
    """The suffix in lower case, looking past one such as .gz."""
    path = PurePath(name.lower())
    return PurePath(path.stem).suffix if path.suffix in COMPRESSIONS else path.suffix


def is_hidden(name: str) -> bool:
    """With the files by which Excel locks an open workbook."""
    return name.startswith((".", "~$"))


def table_files[File: (Path, zipfile.Path)](files: Iterable[File]) -> list[File]:
    chosen = (
        f for f in files if format_of(f.name) in TABLES and not is_hidden(f.name) and f.is_file()
    )
    return sorted(chosen, key=str)
