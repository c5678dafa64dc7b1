"""Which rows of a table of (assets, rows) stay: trading days, common days, weeks or months."""

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array
from corrfast.market.levels import latest_known, listed
from corrfast.market.notes import row_noun

_SATURDAY = 5
_PERIODS = {"daily": "day", "weekly": "week", "monthly": "month"}
_LONGER = ("day", "week", "fortnight", "month", "quarter", "year")


def has_weekends(dates: pd.DatetimeIndex) -> bool:
    return row_noun(dates) == "day" and bool((dates.day_of_week >= _SATURDAY).any())


def rest_days(steps: Array, known: Array, dates: pd.DatetimeIndex) -> tuple[Array, Array]:
    """The rows on which no market was open, and the weekends that only some assets trade through.

    A market rests on a day of the week if its prices are then missing, or filled forward.
    """
    weekdays, none = dates.day_of_week.to_numpy(), np.zeros(len(dates), bool)
    moves, is_listed = np.abs(steps) > 0, listed(known)
    is_listed[np.arange(len(known)), known.argmax(1)] = False  # a first price cannot move

    def tally(rows: Array) -> tuple[Array, Array]:
        return moves[:, rows].sum(1), is_listed[:, rows].sum(1)

    moved, chances = tally(weekdays < 4)
    usual = np.minimum(moved / np.maximum(chances, 1), 0.99)

    def rests(*days: int) -> Array:
        """Which assets stand still on those days far too often for chance."""
        moved, chances = tally(np.isin(weekdays, days))
        return (moved <= 0.05 * chances) & (usual > 0.2) & ((1 - usual) ** chances < 0.02)

    weekend = next((days for days in ((5, 6), (4, 5)) if rests(*days).any()), None)
    if weekend is None:
        return none, none
    on_weekend, still = np.isin(weekdays, weekend), moves.sum(0) == 0
    still[0] = on_weekend[0] and still[1:][on_weekend[1:]].all()
    if not still[on_weekend].all():
        return on_weekend & still, on_weekend & ~still
    # What filled the weekends filled the holidays too, but a few assets may stand still by chance.
    holidays = still & (known.sum(0) >= 3) & known[:, on_weekend].any()
    return on_weekend | holidays, none


def common_days(known: Array) -> Array:
    """The rows on which every listed asset has a value."""
    return np.asarray((known | ~listed(known)).all(0))


def period_ends(dates: pd.DatetimeIndex, freq: str) -> Array:
    """The last row of each day, week or month."""
    noun = row_noun(dates)
    if noun in _LONGER and _LONGER.index(noun) > _LONGER.index(_PERIODS[freq]):
        raise ValueError(f"its rows are {noun}s, so it has no {freq} returns")
    # Where markets open on Sunday and rest on Saturday, Sunday starts the week.
    week = "W-SUN" if (dates.day_of_week == _SATURDAY).any() else "W-SAT"
    periods = dates.to_period({"daily": "D", "weekly": week, "monthly": "M"}[freq])
    return np.flatnonzero(~periods.duplicated(keep="last"))


def closing_levels(levels: Array, ends: Array) -> Array:
    """Each asset's last level in each of the periods that end on these rows."""
    rows = latest_known(~np.isnan(levels))[:, ends]
    inside = rows > np.concatenate([[-1], ends[:-1]])
    return np.where(inside, np.take_along_axis(levels, rows, 1), np.nan)
