"""The few lines that tell the user what was read and what was left out."""

import sys
from collections.abc import Iterable
from typing import Any

import numpy as np

# The most days from one row to the next.
_SPACINGS = {"row": 0.9, "day": 4.5, "week": 10, "fortnight": 20, "month": 45, "quarter": 135}


def tell(notes: Iterable[str]) -> None:
    """On standard error, so that a program's own output stays clean."""
    for note in notes:
        if sys.stderr is not None:
            print(printable(note), file=sys.stderr)


def printable(text: str) -> str:
    """A name from a file must not drive the terminal."""
    return text if text.isprintable() else repr(text)[1:-1]


def row_noun(labels: Any) -> str:
    """What a row of a table with this index stands for: a day, a week, a month, or just a row."""
    dates = np.asarray(getattr(labels, "values", labels))  # `values` drops a time zone
    if dates.dtype.kind != "M" or len(dates) < 2:
        return "row"
    days = np.median(np.abs(np.diff(dates))) / np.timedelta64(1, "D")
    return next((noun for noun, most in _SPACINGS.items() if days <= most), "year")
