"""A walk through a user's own history, which shows whether to trust the forecasts."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd

from corrfast.engine.arguments import USUAL_WINDOW, Array, Seed, thread_count, whole_number
from corrfast.engine.estimate import series_of
from corrfast.engine.lapack import blas_threads
from corrfast.engine.wording import counted
from corrfast.estimate.presence import present_at_end
from corrfast.forecasting.backtest_scores import Setting
from corrfast.forecasting.book import Book, aligned_weights, check_fractions, kind_of
from corrfast.forecasting.estimating import estimate
from corrfast.forecasting.inputs import (
    LEAST_DAYS,
    LogReturns,
    check_spacing,
    checked_horizon,
    log_returns,
    present_assets,
)
from corrfast.forecasting.loading import ModelSource, as_model
from corrfast.forecasting.model import Model
from corrfast.forecasting.scenarios import Scenarios
from corrfast.forecasting.track_record import Backtest
from corrfast.forecasting.trials import OURS, PLAIN_METHODS, Trial
from corrfast.forecasting.units import Money, Pace, as_times
from corrfast.report.progress import progress_bar

_LEAST_PATHS = 99  # for a quantile of 1%
_MOST_THREADS = 8  # each holds a forecast of its own in memory

type Findings = dict[str, dict[str, float]]  # each method's record of one date


def backtest(
    returns: Any,
    horizon: int = 21,
    model: ModelSource = None,
    *,
    weights: Book | None = None,
    since: Any = None,
    step: int | None = None,
    count: int = 1000,
    rng: Seed = 0,
    log: bool | None = None,
    workers: int | None = None,
) -> Backtest:
    """Score forecasts on a table's own history, beside the plain estimators.

    Each forecast sees the rows up to its date alone, and is judged on the next `horizon` rows.
    Every method gets the same assets: those that traded through the year up to that date. A
    return that is missing later counts as 0.

    Parameters
    ----------
    returns : (days, assets) table or array
        As in `cf.forecast`. The first 252 rows, or half of a shorter table, are history only.
    horizon : int
    model : Model or path, optional
    weights : dict, Series or array, optional
        The book, as in `Forecast.risk`. By default, equal weights on each date's assets.
    since : date, text such as "2015", or row number, optional
        The first row to score. Earlier rows still serve as history.
    step : int, optional
        The rows between forecasts: the horizon, or more to save time.
    count : int
        The number of scenarios for each forecast.
    rng : int or numpy.random.Generator, optional
        The default gives the same result each time.
    log : bool, optional
        As in `cf.forecast`.
    workers : int, optional
        Threads; by default all, up to 8. No result depends on it.

    Returns
    -------
    Backtest
        Its `notes` say so if the model was trained on some of the dates that it is scored on.

    Raises
    ------
    ValueError
        As `cf.forecast` and `Forecast.risk` do, or if no date can be scored.

    References
    ----------
    Kupiec (1995), "Techniques for verifying the accuracy of risk measurement models".

    Examples
    --------
    >>> record = cf.backtest(cf.example_returns(), since="2024")
    >>> record.scores.index[0], len(record.dates)
    ('forecast', 8)
    """
    horizon, trained, threads = checked_horizon(horizon), as_model(model), thread_count(workers)
    count = whole_number("count", count, _LEAST_PATHS)
    table = log_returns(returns, log)
    check_spacing(table.dates, trained.spacing)
    check_fractions(table)
    book = None if weights is None else aligned_weights(weights, table)
    window = int(np.clip(len(table.values) // 2, LEAST_DAYS, USUAL_WINDOW))
    starts = _starts(table, window, horizon, since, step)

    def judged(start: int, seed: int) -> Findings | None:
        past = table.values[:start]
        columns = _shared_assets(past, window)
        shares = _shares(book, columns)
        if shares is None or (best := estimate(past, horizon, trained, 1)) is None:
            return None
        future = np.nan_to_num(table.values[start : start + horizon, columns])
        trial = Trial(past[-window:, columns], future, shares)
        scenarios = Scenarios(best, past.shape[1], horizon, trained, 1)
        plain = {name: trial.of_plain_method(options) for name, options in PLAIN_METHODS.items()}
        return {OURS: trial.of_forecast(scenarios, columns, count, seed), **plain}

    found = _walk(judged, starts, rng, threads)
    lacking = "no asset had traded" if book is None else "an asset of the book had not traded"
    lacking += f" through the {window} rows before"
    if not found:
        raise ValueError(f"no date can be scored: on each, {lacking}")
    notes = _training_notes(table, list(found), trained)
    if skipped := len(starts) - len(found):
        notes.append(f"Left out: {counted(skipped, 'date')} on which {lacking}.")
    money = Money(1.0) if book is None else Money.of(book)
    setting = Setting(
        horizon, window, Pace.of(table.dates, trained.spacing), money, kind_of(weights)
    )
    return Backtest(_records(table, found), notes, setting)


def _walk(
    judged: Callable[[int, int], Findings | None], starts: range, rng: Seed, threads: int
) -> dict[int, Findings]:
    """Dates run side by side. Each has a seed of its own, which `since` does not change."""
    first_seed, found = int(np.random.default_rng(rng).integers(2**62)), {}
    with progress_bar("forecasting", len(starts)) as advance, blas_threads(1):
        pool = ThreadPoolExecutor(min(threads, _MOST_THREADS))
        try:
            results = pool.map(judged, starts, [first_seed + start for start in starts])
            for start, findings in zip(starts, results, strict=True):
                if findings is not None:
                    found[start] = findings
                advance(1)
        finally:
            pool.shutdown(cancel_futures=True)
    return found


def _starts(table: LogReturns, window: int, horizon: int, since: Any, step: int | None) -> range:
    """The first row that each forecast is judged on."""
    rows = len(table.values)
    if step is not None and whole_number("step", step, 1) < horizon:
        raise ValueError(
            f"step must be at least the horizon of {horizon} rows, not {step}; overlapping "
            "outcomes would count one event several times"
        )
    first = window if since is None else max(window, _row_of(since, table))
    if first + horizon > rows:
        raise ValueError(
            f"a backtest needs {horizon} rows to score after the first {first:,}, and this table "
            f"has {rows:,} in all"
        )
    return range(first, rows - horizon + 1, step or horizon)


def _row_of(since: Any, table: LogReturns) -> int:
    if (times := as_times(table.dates)) is None:
        return whole_number("since, for rows without dates,", since, 0)
    date = pd.to_datetime(str(since), format="ISO8601", errors="coerce")
    if pd.isna(date):
        raise ValueError(f"since must look like 2015, 2015-09 or 2015-09-15, not {since!r}")
    return int(times.searchsorted(date.tz_localize(None)))


def _shared_assets(past: Array, window: int) -> Array:
    """The columns that neither the forecast nor the plain estimators find absent."""
    usable = present_at_end(series_of(past[-window:], 1), window)
    return np.flatnonzero(usable & present_assets(past))


def _shares(book: Array | None, columns: Array) -> Array | None:
    """The weights of those columns; None if they are not the whole book."""
    if book is None:
        return np.full(len(columns), 1 / len(columns)) if len(columns) else None
    return book[columns] if np.count_nonzero(book[columns]) == np.count_nonzero(book) else None


def _records(table: LogReturns, found: dict[int, Findings]) -> pd.DataFrame:
    last_seen = np.array(list(found)) - 1
    dates = last_seen if table.dates is None else table.dates.to_flat_index()[last_seen]
    index = pd.MultiIndex.from_product([dates, [OURS, *PLAIN_METHODS]], names=["date", "method"])
    return pd.DataFrame([row for methods in found.values() for row in methods.values()], index)


def _training_notes(table: LogReturns, starts: list[int], model: Model) -> list[str]:
    times, last = as_times(table.dates), model.card.get("last_date")
    if times is None or last is None:
        until = "" if last is None else f", which end on {last}"
        return [
            "Without dates on both sides, it is unknown whether this period overlaps the model's "
            f"training data{until}. Where it does, the scores flatter the forecast."
        ]
    after = pd.Timestamp(last).tz_localize(None).normalize() + pd.Timedelta(days=1)
    if not (seen := np.count_nonzero(times[starts] < after)):
        return []
    return [
        f"The model was trained on dates up to {last}, which overlap {seen:,} of these "
        f"{counted(len(starts), 'forecast')}, so the scores may flatter it. Those with "
        f'since="{after:%Y-%m-%d}" (--since) are out of sample.'
    ]
