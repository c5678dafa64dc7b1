"""A user's weights, matched to the columns of their table."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array
from corrfast.engine.tables import as_array, as_frame, is_instance, values_of
from corrfast.engine.wording import examples
from corrfast.forecasting.inputs import LogReturns, in_percent

type Book = Mapping[Any, float] | ArrayLike


def asset_names(table: LogReturns) -> pd.Index[Any]:
    return pd.RangeIndex(table.values.shape[1]) if table.names is None else table.names


def kind_of(book: Book | None) -> str:
    return "equal weights" if book is None else "the given weights"


def aligned_weights(book: Book, table: LogReturns) -> Array:
    """One for each column. An asset that a book with names leaves out has 0."""
    names = asset_names(table)
    if (named := _with_names(book)) is not None:
        weights = _by_name(named, names)
    else:
        weights = as_array(book)
        if weights.dtype.kind not in "fiu":
            raise TypeError(
                "weights must be numbers, in a dict, a Series or an array; cf.read_weights reads "
                "them from a file"
            )
        if weights.shape != names.shape:
            raise ValueError(
                f"weights without names must have shape {names.shape}, with one for each asset, "
                f"not {weights.shape}"
            )
    if not (known := np.isfinite(weights)).all():
        column = int(known.argmin())
        raise ValueError(f"the weight of {table.name(column)} is {weights[column]}")
    if not weights.any():
        raise ValueError("the book is empty: it has no weight other than 0")
    return weights.astype(np.float64)


def check_present(weights: Array, present: Array, table: LogReturns) -> None:
    if len(absent := np.flatnonzero((weights != 0) & ~present).tolist()):
        raise ValueError(
            f"the book holds {examples([table.name(column) for column in absent])}, whose risk is "
            "unknown: an asset that has hardly traded in the last rows is absent from the "
            "forecast; move that weight to a similar asset, or leave it out"
        )


def check_fractions(table: LogReturns) -> None:
    if in_percent(table.values):
        raise ValueError(
            "these returns look like percentages, which cannot be compounded; divide them by 100"
        )


def _with_names(book: Book) -> pd.Series[Any] | None:
    source: Any = book
    if isinstance(source, Mapping):
        return pd.Series(dict(source))
    if is_instance(source, "xarray", "DataArray") and source.ndim == 1 and source.indexes:
        return source.to_series()
    if (frame := as_frame(source)) is None:
        return source if isinstance(source, pd.Series) else None
    if frame.shape[1] == 2 and frame.dtypes.iloc[0].kind in "OU":
        frame = frame.set_index(frame.columns[0])
    if 1 not in frame.shape:
        raise ValueError(f"weights must be one row or one column, not a table of {frame.shape}")
    is_row = len(frame) == 1 and (frame.shape[1] > 1 or frame.index.dtype.kind == "M")
    return frame.iloc[0] if is_row else frame.iloc[:, 0]


def _by_name(book: pd.Series[Any], names: pd.Index[Any]) -> Array:
    """Names are compared as text, since the ticker 7203 may be a number on one side only."""
    values = values_of(book.to_frame("weights"))[:, 0]
    ours, theirs = (index.to_flat_index().map(str) for index in (names, book.index))
    if ours.equals(theirs):
        return values
    if not theirs.is_unique:
        raise ValueError(f"the book has several weights for {theirs[theirs.duplicated()][0]!r}")
    held = theirs[values != 0]
    if len(unknown := held.difference(ours, sort=False)):
        raise ValueError(
            f"the book holds {examples([repr(name) for name in unknown])}, but the returns have "
            f"no such column; {_hint(unknown[0], ours)}"
        )
    if len(twice := held.intersection(ours[ours.duplicated()])):
        raise ValueError(f"the returns have several columns named {twice[0]!r}")
    return pd.Series(values, theirs).reindex(ours, fill_value=0).to_numpy()


def _hint(unknown: str, names: pd.Index[str]) -> str:
    from difflib import get_close_matches

    if "cash" in unknown.lower():
        return "leave cash out, as weights need not sum to 1"
    spellings = {name.lower(): name for name in names}
    if close := get_close_matches(unknown.lower(), list(spellings), 1, 0.75):
        return f"the nearest is {spellings[close[0]]!r}"
    return f"they have {examples(list(names))}"
