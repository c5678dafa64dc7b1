"""Checks of plain arguments, and the types that public signatures share."""

import os
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]
type Seed = int | np.random.Generator | None

USUAL_WINDOW = 252  # trading days in a year
_MOST_THREADS = 4096


def whole_number(name: str, value: object, least: int) -> int:
    if type(value) is int and value >= least:
        return value
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if int(value) < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return int(value)


def choice(name: str, value: str, choices: Sequence[str]) -> int:
    """The position of `value` among `choices`."""
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices.index(value)


def thread_count(workers: int | None) -> int:
    if type(workers) is int and 0 < workers <= _MOST_THREADS:
        return workers
    if workers is not None:
        return min(whole_number("workers", workers, 1), _MOST_THREADS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def recorded_window(attrs: Mapping[Any, Any]) -> int | None:
    """The attribute `window`, if it is a whole number of any type."""
    window = attrs.get("window")
    if isinstance(window, Real) and float(window).is_integer() and float(window) >= 2:
        return int(float(window))
    return None


def agreed_window(one: int | None, other: int | None) -> int | None:
    """The number of days behind some matrices, from two accounts that may each be silent."""
    known = {whole_number("window", window, 2) for window in (one, other) if window is not None}
    if len(known) > 1:
        raise ValueError(
            f"windows of {one} and {other} days do not mix, since the window alone changes the "
            "facts of a matrix; use the same one throughout"
        )
    return known.pop() if known else None
