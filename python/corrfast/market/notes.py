"""The few lines that tell the user what was read and what was left out."""

import sys
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

import numpy as np

_EXAMPLES = 3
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


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 or noun.endswith("s") else f"{count:,} {noun}s"


def examples(names: Sequence[Any], total: int | None = None) -> str:
    """The first few of `total` names."""
    shown = [clipped(str(name)) for name in names[:_EXAMPLES]]
    more = (len(names) if total is None else total) - len(shown)
    return ", ".join(shown) + (f" and {more:,} more" if more > 0 else "")


def clipped(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:57]}..."


def when(label: Any) -> str:
    """A row of a table: its date, with the time if it has one, or else its label."""
    if not isinstance(label, datetime):
        return f"row {label}"
    return str(label).removesuffix(" 00:00:00")


def row_noun(labels: Any) -> str:
    """What a row of a table with this index stands for: a day, a week, a month, or just a row."""
    dates = np.asarray(labels)
    if dates.dtype.kind != "M" or len(dates) < 2:
        return "row"
    days = np.median(np.abs(np.diff(dates))) / np.timedelta64(1, "D")
    return next((noun for noun, most in _SPACINGS.items() if days <= most), "year")
