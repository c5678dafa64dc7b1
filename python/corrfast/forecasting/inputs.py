"""A user's table, as log returns that a model can be trusted with."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array, whole_number
from corrfast.engine.tables import unwrap_table
from corrfast.engine.wording import when
from corrfast.market.known_kind import known_kind

LEAST_DAYS, LONGEST_HORIZON, MOST_ASSETS = 63, 252, 2000
LEAST_MOVES = 15  # in the last LEAST_DAYS rows
STALE_RUN = 10  # rows without a return, or with the same price
LONGEST_HALT = 31  # rows with the same price
_LARGEST_USUAL_MOVE = 0.2  # as a fraction; larger ones are in percent


class LogReturns(NamedTuple):
    values: Array  # (days, assets): float64 log returns, with NaN where one is missing
    dates: pd.Index[Any] | None
    names: pd.Index[Any] | None

    def name(self, column: int) -> str:
        return f"column {column}" if self.names is None else repr(self.names[column])

    def place(self, flags: Array) -> str:
        """The asset and the date of the first cell that is flagged."""
        row, column = np.argwhere(flags)[0]
        date = f"row {row}" if self.dates is None else when(self.dates[row])
        return f"{self.name(column)} at {date}"


def checked_horizon(horizon: int) -> int:
    if (horizon := whole_number("horizon", horizon, 1)) > LONGEST_HORIZON:
        raise ValueError(f"horizon must be at most {LONGEST_HORIZON} rows, not {horizon}")
    return horizon


def log_returns(source: Any, log: bool | None) -> LogReturns:
    table = unwrap_table(source)
    values, recorded = np.asarray(table.values, np.float64), table.attrs.get("log")
    if values.ndim == 1:
        values = values[:, None]
    returns = LogReturns(values, table.dates, table.names)
    if values.ndim != 2 or len(values) < LEAST_DAYS or not values.size:
        raise ValueError(
            f"a forecast needs at least {LEAST_DAYS} rows of returns, with a column per asset; "
            f"this table has shape {values.shape}"
        )
    if np.isinf(values).any():
        raise ValueError(f"the return of {returns.place(np.isinf(values))} is infinite")
    _refuse_prices(returns)
    # The mark outlives a conversion by the user, so it overrules them only for the same numbers.
    if log is not None and isinstance(source, pd.DataFrame) and known_kind(source) == (not log):
        raise ValueError(f"log={log} contradicts the table's attrs['log'], which is {recorded}")
    if (recorded if log is None else log) in (None, True):
        return returns
    if in_percent(values):
        raise ValueError("these simple returns look like percentages; divide them by 100")
    if (values <= -1).any():
        raise ValueError(
            f"the simple return of {returns.place(values <= -1)} loses everything or more; "
            "divide percentages by 100, and make a total loss NaN"
        )
    return returns._replace(values=np.log1p(values))


def in_percent(values: Array) -> bool:
    """Whether most assets move too far on most days for their returns to be fractions."""
    sizes = np.abs(values)
    moves, large = (sizes > 0).sum(0), (sizes > _LARGEST_USUAL_MOVE).sum(0)
    return bool(2 * (4 * large > moves).sum() > np.count_nonzero(moves))


def _refuse_prices(returns: LogReturns) -> None:
    """Levels change little from row to row beside their size, as do only the returns of cash."""
    recent = returns.values[-LEAST_DAYS:]
    steps = np.diff(recent, axis=0)
    known = ~np.isnan(steps)
    changes = np.where(known, steps * steps, 0).sum(0)
    squares = np.where(known, recent[1:] ** 2, 0).sum(0)
    judged = (known.sum(0) >= LEAST_MOVES) & (changes > 0)
    smooth = judged & (changes < 0.25 * squares)
    large = smooth & (squares > _LARGEST_USUAL_MOVE**2 * known.sum(0))
    # Gaps may leave no two prices side by side.
    sparse = ((recent > 0).sum(0) >= LEAST_MOVES) & (known.sum(0) < LEAST_MOVES)
    large |= sparse & (np.fmin.reduce(recent) > _LARGEST_USUAL_MOVE)
    if large.any() or 2 * smooth.sum() > judged.sum():
        column = int((large if large.any() else smooth).argmax())
        raise ValueError(
            f"{returns.name(column)} looks like prices or another level, not returns; "
            "cf.read_returns turns prices into returns"
        )


def present_assets(values: Array) -> Array:
    """Flags of the assets that trade at the end of the table.

    One whose price has stood still for a few weeks is still held, and keeps its earlier risk.
    """
    recent = values[-LEAST_DAYS:]
    moves = np.abs(recent) > 0
    varies = np.fmax.reduce(recent) > np.fmin.reduce(recent)
    quoted = ~np.isnan(recent[-STALE_RUN:]).all(0)
    return varies & quoted & (moves.sum(0) >= LEAST_MOVES) & moves[-LONGEST_HALT - 1 :].any(0)


def spacings_of(dates: pd.Index[Any] | None) -> Array:
    """The usual days between rows, in each quarter's worth of them; none if they have no dates."""
    if isinstance(dates, pd.PeriodIndex):
        dates = dates.to_timestamp()
    if not isinstance(dates, pd.DatetimeIndex):
        return np.empty(0)
    steps = np.diff(dates.tz_localize(None).to_numpy()) / np.timedelta64(1, "D")
    size = LEAST_DAYS - 1
    return np.sort(steps[len(steps) % size :].reshape(-1, size))[:, size // 2]


def same_spacing(one: float, other: float) -> bool:
    return other / 1.5 < one < other * 1.5


def spacing_in_words(days: float) -> str:
    for unit, length in (("day", 1), ("hour", 1 / 24), ("minute", 1 / 1440)):
        if days >= length:
            return f"{days / length:.3g} {unit}{'' if days == length else 's'}"
    return f"{days * 86400:.3g} seconds"


def check_spacing(dates: pd.Index[Any] | None, trained: float) -> None:
    spacings = spacings_of(dates)
    odd = [spacing for spacing in spacings.tolist() if not same_spacing(spacing, trained)]
    if not odd:
        return
    found, wanted = spacing_in_words(odd[-1]), spacing_in_words(trained)
    if len(odd) < len(spacings):
        raise ValueError(
            f"a stretch of these rows is {found} apart, and the model was trained on rows {wanted} "
            "apart; leave that stretch out"
        )
    raise ValueError(
        f"these rows are {found} apart, and the model was trained on rows {wanted} apart; give it "
        "such rows, or pass model=corrfast.forecasting.train(returns)"
    )
