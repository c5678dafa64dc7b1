"""One matrix from a CSV file or a workbook."""

import csv
import io
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from corrfast.engine.arguments import Array
from corrfast.engine.wording import clipped, examples
from corrfast.market.errors import NoMatrixError, naming
from corrfast.market.matrix_cells import MatrixCells, matrix_cells
from corrfast.market.reading.cells import TEXT
from corrfast.market.reading.grid import Grid
from corrfast.market.reading.numbers import decimal_mark, parse_numbers
from corrfast.market.reading.options import ReadOptions
from corrfast.market.reading.text import head_of, separator_of, text_of
from corrfast.market.reading.workbooks import sheet_grids
from corrfast.storage.formats import TEXTS, WORKBOOKS, format_of
from corrfast.storage.limits import MAX_ASSETS, check_limit, check_memory
from corrfast.storage.unpacking import bytes_of

_OTHER_LINES = 60  # titles and footers


def read_matrix(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read one correlation or covariance matrix from a CSV file or a workbook.

    It may have names on both sides, on one or on none, and titles above it. One triangle is
    mirrored, and an empty diagonal of correlations is 1. Percentages become fractions. The matrix
    is not checked: `facts` and `nearest` do that.

    Parameters
    ----------
    path : path
    sheet : str, optional
        Needed where several sheets hold a matrix.
    decimal, separator, encoding : str, optional
        As for `read_returns`. Spaces separate the cells too, as `numpy.savetxt` writes them.

    Returns
    -------
    DataFrame
        float64, with the same labels on both axes: the names as text, or else 0 to n - 1.

    Raises
    ------
    ValueError
        If the file holds no square block of numbers, or its rows and columns have different names.

    Examples
    --------
    >>> import pathlib, tempfile, corrfast as cf
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "corr.csv")
    ...     _ = path.write_text(";A;B\\nA;1;\\nB;0,25;1\\n")
    ...     print(cf.read_matrix(path))
          A     B
    A  1.00  0.25
    B  0.25  1.00
    """
    options = ReadOptions(sheet=sheet, decimal=decimal, separator=separator, encoding=encoding)
    with naming(path):
        return matrix_in(Path(path), options)


def matrix_in(path: Path, options: ReadOptions) -> pd.DataFrame:
    path.stat()
    if format_of(path.name) in TEXTS:
        grid = _text_grid(text_of(bytes_of(path), options.encoding), options.separator)
        return _frame(matrix_cells(grid), grid, options.decimal)
    if format_of(path.name) not in WORKBOOKS:
        raise NoMatrixError(
            f"a matrix must be in a file that ends in {', '.join(TEXTS + WORKBOOKS)}"
        )
    found, problem = {}, NoMatrixError("it is empty")
    for name, grid in sheet_grids(bytes_of(path), options.sheet):
        try:
            _check_shape(grid.height, grid.width)
            if len((cells := matrix_cells(grid)).body) > 1:
                found[name] = cells, grid
        except NoMatrixError as error:
            problem = error
    if len(found) > 1:
        raise ValueError(
            f"several sheets hold a matrix ({examples(list(found))}); choose one with sheet=, or "
            f"as {path.name}::{next(iter(found))} in a command"
        )
    if not found:
        raise problem
    return _frame(*found.popitem()[1], options.decimal)


def _check_shape(rows: int, columns: int) -> None:
    """Before a large table of something else is taken apart. Every other line may be blank."""
    if rows > 2 * columns + _OTHER_LINES or columns > rows + _OTHER_LINES:
        raise NoMatrixError(
            f"it is not one square matrix: it has {rows:,} rows and {columns:,} columns"
        )
    check_limit(min(rows, columns) - 1, MAX_ASSETS, "assets in a matrix")
    check_memory(150 * rows * columns, "reading it", "save it as .npy")


def _text_grid(text: str, separator: str | None) -> Grid:
    separator = separator or separator_of(head_of(text)) or " "
    lines = [line.removeprefix("# ") for line in io.StringIO(text, newline=None)]
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    # Numbers in quotes may hold the separator, so only the parser can count cells.
    ends = csv.reader(lines[:_OTHER_LINES] + lines[-_OTHER_LINES:], delimiter=separator)
    _check_shape(len(lines), max(map(len, ends)))
    rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    return Grid.of_rows(rows, separator in ", ")


def _frame(cells: MatrixCells, grid: Grid, decimal: str | None) -> pd.DataFrame:
    n, texts = len(cells.body), pa.array([text or None for text in cells.body.ravel()], TEXT)
    labels = pd.RangeIndex(n) if cells.names is None else pd.Index(cells.names)
    decimal = decimal or decimal_mark([texts], grid.point_is_decimal)
    numbers = parse_numbers(texts, decimal)
    for row, column in (divmod(int(cell), n) for cell in numbers.unreadable):
        raise ValueError(
            f"the entry of {labels[row]} and {labels[column]} is "
            f"{clipped(cells.body[row, column])!r}, not a number with the decimal mark {decimal!r}"
        )
    values = numbers.values.copy()
    values[numbers.percent] /= 100
    return pd.DataFrame(_completed(values.reshape(n, n)), labels, labels)


def _completed(matrix: Array) -> Array:
    n, known = len(matrix), ~np.isnan(matrix)
    below = np.tri(n, k=-1, dtype=bool)
    if n > 1 and np.array_equal(
        known, np.tri(n, dtype=bool)[::-1]
    ):  # an upper triangle, flush left
        matrix = np.array([np.roll(row, i) for i, row in enumerate(matrix)])
    if np.isin(matrix.diagonal(), (1, 100)).all():
        matrix = matrix / matrix[0, 0]
        for half in (below, below.T):  # as numpy.tril leaves the other triangle
            if not matrix[half].any() and np.nan_to_num(matrix.T[half]).any():
                matrix[half] = np.nan
    matrix = np.where(np.isnan(matrix), matrix.T, matrix)
    if np.isnan(matrix.diagonal()).all() and (np.abs(matrix[below]) <= 1).all():
        np.fill_diagonal(matrix, 1)
    return matrix
