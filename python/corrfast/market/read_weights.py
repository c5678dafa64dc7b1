"""A book of weights from a CSV file or a workbook."""

from __future__ import annotations

import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from corrfast.engine.wording import clipped, examples
from corrfast.market.book_cells import book_cells
from corrfast.market.errors import naming
from corrfast.market.reading.cells import TEXT
from corrfast.market.reading.grid import Grid
from corrfast.market.reading.numbers import decimal_mark, parse_numbers
from corrfast.market.reading.options import ReadOptions
from corrfast.market.reading.text import text_grid
from corrfast.market.reading.workbooks import sheet_grids
from corrfast.storage.formats import TEXTS, WORKBOOKS, format_of
from corrfast.storage.unpacking import bytes_of

_PERCENT = re.compile(r"%|percent|prozent|(?<![a-z])pct", re.IGNORECASE)
_TOTAL = re.compile(r"(((grand|net) )?(total|sum|summe|gesamt):?)?", re.IGNORECASE)
_WHOLE_OR_GROUPED = re.compile(r"\D*([1-9]\d{0,2}[.,]\d{3}|\d+)[^\d%]*")
_LEAST_PERCENTAGES = 10  # the sum of sizes from which weights can only be percentages


def read_weights(
    path: str | os.PathLike[str],
    *,
    column: str | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> pd.Series[float]:
    """Read a book: the names of assets with their weights, or with amounts of money.

    They may run down or across, with or without headings and titles. Percent signs, in the cells or
    in the heading, make fractions. A column of "long" and "short" gives the signs, and a total is
    left out. Nothing is rescaled.

    Parameters
    ----------
    path : path
    column : str, optional
        The heading of the weights. By default it is one such as "weight" or "market value", or
        that of the only column of numbers.
    sheet : str, optional
        Needed where several sheets hold a book.
    decimal, separator, encoding : str, optional
        As for `read_returns`.

    Returns
    -------
    Series
        float64, with the names as text.

    Raises
    ------
    ValueError
        If a name repeats, a weight is missing, it is unclear which column holds the weights, or
        that column holds numbers of shares.

    Examples
    --------
    >>> import pathlib
    >>> _ = pathlib.Path("book.csv").write_text("JPM;62,5%\\nNEM;-10%\\n")
    >>> cf.read_weights("book.csv").to_dict()
    {'JPM': 0.625, 'NEM': -0.1}
    """
    options = ReadOptions(sheet=sheet, decimal=decimal, separator=separator, encoding=encoding)
    with naming(path):
        source = Path(path)
        if format_of(source.name) in TEXTS:
            return _book(text_grid(bytes_of(source), options), column, decimal)
        if format_of(source.name) not in WORKBOOKS:
            raise ValueError(f"a book's name must end in {', '.join(TEXTS + WORKBOOKS)}")
        books, problems = {}, []
        for name, grid in sheet_grids(bytes_of(source), sheet):
            try:
                books[name] = _book(grid, column, decimal)
            except ValueError as problem:
                problems.append(problem)
        if len(books) > 1:
            raise ValueError(
                f"several sheets hold weights ({examples(list(books))}); choose one with sheet=, "
                f"or as {source.name}::{next(iter(books))} in a command"
            )
        if not books:
            raise problems[0] if problems else ValueError("it is empty")
        return books.popitem()[1]


def _book(grid: Grid, column: str | None, decimal: str | None) -> pd.Series[float]:
    cells = book_cells(grid, column)
    texts = pa.array([text or None for text in cells.weights], TEXT)
    numbers = parse_numbers(texts, decimal or _decimal(cells.weights, texts, grid))
    if not (known := np.isfinite(numbers.values)).all():
        name, text = (clipped(side[known.argmin()]) for side in (cells.names, cells.weights))
        raise ValueError(
            f"the weight of {name!r} is {repr(text) if text else 'missing'}, not a number"
        )
    signed = np.where(cells.is_short, -np.abs(numbers.values), numbers.values)
    book = _without_total(pd.Series(signed, pd.Index(cells.names, name="asset"), name="weight"))
    if "" in book.index:
        raise ValueError("one of its weights has no name")
    if not book.index.is_unique:
        name = clipped(book.index[book.index.duplicated()][0])
        raise ValueError(f"{name!r} has several rows; give each asset one, with its whole weight")
    if len(numbers.percent):
        if np.delete(signed, numbers.percent).any():
            raise ValueError("some weights have a percent sign and some have none")
        return book / 100
    return _under_percent_heading(book, cells.heading) if _PERCENT.search(cells.heading) else book


def _decimal(cells: list[str], texts: pa.Array, grid: Grid) -> str:
    """Unlike prices, amounts such as 250,000 must have their true size."""
    marked = [cell for cell in cells if re.search("[.,]", cell)]
    if not marked or not all(_WHOLE_OR_GROUPED.fullmatch(cell) for cell in cells if cell):
        return decimal_mark([texts], grid.point_is_decimal)
    if grid.point_is_decimal:
        return "."
    raise ValueError(
        f"the mark in {marked[0]!r} may set off decimals or thousands; name the decimal mark with "
        "decimal='.' or ',' (--decimal)"
    )


def _without_total(book: pd.Series[float]) -> pd.Series[float]:
    """Total is a firm too. Its row must hold the net or the gross sum of the others, and the book
    must not need it to be whole."""
    if np.isclose(book.sum(), [1, 100], rtol=0.01).any():
        return book
    for row, others in ((-1, book.iloc[:-1]), (0, book.iloc[1:])):
        sums = np.array([others.sum(), others.abs().sum()])
        is_sum = (np.abs(sums - book.iloc[row]) < 0.01 * sums[1]).any()
        if is_sum and _TOTAL.fullmatch(book.index[row]):
            return others
    return book


def _under_percent_heading(book: pd.Series[float], heading: str) -> pd.Series[float]:
    """A workbook stores the cell that it shows as 25% as 0.25, whatever the heading says."""
    gross = book.abs().sum()
    if gross >= _LEAST_PERCENTAGES:
        return book / 100
    if any(abs(total - 1) < 0.02 for total in (book.sum(), gross, book.clip(lower=0).sum())):
        return book
    raise ValueError(
        f"the weights under {heading!r} may be percentages or fractions, as their sizes sum to "
        f"{gross:.3g}; write them as fractions, under a heading without a percent sign"
    )
