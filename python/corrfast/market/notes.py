"""The few lines that tell the user what was read and what was left out."""

import sys
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

_EXAMPLES = 3


def tell(notes: Iterable[str]) -> None:
    """On standard error, so that a program's own output stays clean."""
    for note in notes:
        if sys.stderr is not None:  # a name from a file must not drive the terminal
            shown = note if note.isprintable() else repr(note)[1:-1]
            print(shown, file=sys.stderr)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1 and not noun.endswith('s'))}"


def examples(names: Sequence[Any], total: int | None = None) -> str:
    """The first few of `total` names."""
    shown = [clipped(str(name)) for name in names[:_EXAMPLES]]
    more = (len(names) if total is None else total) - len(shown)
    return ", ".join(shown) + f" and {more:,} more" * (more > 0)


def clipped(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:57]}..."


def when(label: Any) -> str:
    """A row of a table: its date, with the time if it has one, or else its label."""
    if not isinstance(label, datetime):
        return f"row {label}"
    return str(label).removesuffix(" 00:00:00")
