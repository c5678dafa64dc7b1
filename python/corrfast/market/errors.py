"""Errors of reading, which name the file that they concern."""

import csv
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa

UNREADABLE = (ValueError, csv.Error, pa.ArrowException, zipfile.BadZipFile, zlib.error)


class NoTableError(ValueError):
    """The file or sheet holds no dated rows, so a folder or workbook can do without it."""


class NoMatrixError(ValueError):
    """Nothing in the file or sheet is square, so it may hold something else."""


@contextmanager
def naming(label: object) -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        raise MemoryError(f"{label}: {error}") from None
    except UNREADABLE as error:
        kind = NoTableError if isinstance(error, NoTableError) else ValueError
        raise kind(f"{label}: {error}") from None
