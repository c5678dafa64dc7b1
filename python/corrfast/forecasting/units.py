"""How long a row lasts, and how a book's figures are written."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from corrfast.engine.arguments import USUAL_WINDOW, Array
from corrfast.engine.wording import counted
from corrfast.forecasting.inputs import same_spacing

_YEAR = 365.25
_ROWS = {USUAL_WINDOW: "day", 365: "day", 52: "week", 12: "month"}
_LARGEST_LEVERAGE = 20  # weights whose sizes sum to more are amounts of money


class Pace(NamedTuple):
    rows_per_year: float

    @staticmethod
    def of(dates: pd.Index[Any] | None, spacing: float) -> Pace:
        """By the dates, or else by the days between the rows that the model was trained on."""
        times = as_times(dates)
        if times is not None:
            rows = _YEAR * (len(times) - 1) / ((times[-1] - times[0]) / pd.Timedelta(days=1))
        else:
            rows = USUAL_WINDOW if same_spacing(spacing, 1) else _YEAR / spacing
        return Pace(next((usual for usual in _ROWS if abs(rows / usual - 1) < 0.1), rows))

    @property
    def noun(self) -> str:
        return _ROWS.get(round(self.rows_per_year), "row")

    def span(self, rows: int) -> str:
        return counted(rows, self.noun)

    def yearly(self, volatility: Any) -> Any:
        return volatility * self.rows_per_year**0.5


def as_times(dates: pd.Index[Any] | None) -> pd.DatetimeIndex | None:
    """In local time, without a zone; None for rows that have other labels or none."""
    if isinstance(dates, pd.PeriodIndex):
        return dates.to_timestamp(how="end").floor("s")
    return dates.tz_localize(None) if isinstance(dates, pd.DatetimeIndex) else None


class Money(NamedTuple):
    """Writes a figure in the unit of a book's weights: as a percentage, or as an amount."""

    gross: float

    @staticmethod
    def of(weights: Array) -> Money:
        return Money(float(np.abs(weights).sum()))

    @property
    def is_share(self) -> bool:
        return self.gross <= _LARGEST_LEVERAGE

    def __call__(self, value: float) -> str:
        return f"{value:z.1%}" if self.is_share and abs(value) >= 0.01 else self.part(value)

    def tick(self, value: float, _place: object) -> str:
        return percent(value) if self.is_share else f"{value:z,.12g}"

    def part(self, value: float) -> str:
        """With fixed decimals, for a column of figures that may be small."""
        if self.is_share:
            return f"{value:z.2%}"
        return f"{value:z,.{0 if self.gross >= 10_000 else 2}f}"


def percent(share: float) -> str:
    """Without needless digits."""
    return f"{round(100 * share, 9):z.8g}%"
