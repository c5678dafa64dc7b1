"""Which rows each window covers."""

from typing import Any, Literal

import numpy as np

from corrfast.engine.arguments import USUAL_WINDOW, Array, choice, whole_number
from corrfast.engine.estimate import Windows
from corrfast.engine.wording import counted
from corrfast.market.notes import row_noun

type Step = int | Literal["week", "month", "quarter", "year"]

# pandas' name of each period, and about how many trading days it has.
_PERIODS = {"week": ("W", 5), "month": ("M", 21), "quarter": ("Q", 63), "year": ("Y", 252)}


def periods(count: int, dates: Any) -> str:
    """So many days, or weeks or months where the rows are such."""
    return counted(count, "day" if isinstance(dates, range) else row_noun(dates))


def fit_window(window: int | None, dates: Any) -> int:
    rows = len(dates)
    if window is None:
        window = rows // 2 if 4 <= rows < USUAL_WINDOW else USUAL_WINDOW  # so that windows differ
    if whole_number("window", window, 2) > rows:
        raise ValueError(f"window={window} is longer than the {periods(rows, dates)} of returns")
    return int(window)


def window_notes(asked: int | None, window: int, dates: Any) -> list[str]:
    if asked is not None or window == USUAL_WINDOW:
        return []
    return [f"Windows are {periods(window, dates)}, since there are only {len(dates)}."]


def rolling_windows(dates: Any, rows: int, window: int, step: Step) -> Windows:
    if not isinstance(step, str):
        spacing = min(whole_number("step", step, 1), rows)
        return Windows(np.arange(0, rows - window + 1, spacing, dtype=np.int64), window, spacing)
    choice("step", step, tuple(_PERIODS))
    code, spacing = _PERIODS[step]
    if hasattr(dates, "to_timestamp"):
        dates = dates.to_timestamp(how="end")
    if not hasattr(dates, "tz_localize"):
        raise ValueError(f"step={step!r} needs returns with dates; give a number of rows instead")
    numbers = dates.tz_localize(None).to_period(code).asi8
    ends = np.flatnonzero(np.append(numbers[1:] != numbers[:-1], True)).astype(np.int64)
    return Windows(ends[ends >= window - 1] - (window - 1), window, spacing, regular=False)


def window_ends(dates: Any, rows: int, window: int, step: Step) -> Array:
    """The last row of each window. The table's last row ends a period, finished or not."""
    return rolling_windows(dates, rows, window, step).ends
