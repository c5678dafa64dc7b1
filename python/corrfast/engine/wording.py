"""Small pieces of messages."""

import re
from collections.abc import Sequence
from typing import Any

_EXAMPLES = 3


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 or noun.endswith("s") else f"{count:,} {noun}s"


def examples(names: Sequence[Any], total: int | None = None) -> str:
    """The first few of `total` names."""
    shown = [clipped(str(name)) for name in names[:_EXAMPLES]]
    more = (len(names) if total is None else total) - len(shown)
    return f"{', '.join(shown)} and {more:,} more" if more > 0 else ", ".join(shown)


def clipped(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:57]}..."


def when(label: object) -> str:
    """A date, with its time only if it has one."""
    return re.sub(r" 00:00:00([+-]\d\d:\d\d)?$", "", str(label))
