"""Any table of returns as the kernels read it, without its splits and holidays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from corrfast.engine.arguments import USUAL_WINDOW, Array, whole_number
from corrfast.engine.matrices import is_instance
from corrfast.market.gaps import LONGEST_GAP, find_gaps
from corrfast.market.notes import counted, examples, when
from corrfast.market.quality import looks_like_prices
from corrfast.market.splits import SMALLEST_JUMP, find_splits, nearby
from corrfast.storage.limits import check_matrices

Estimator = Callable[[Array, int, int], Array]

_CELLS_AT_ONCE = 50_000


class Usual(int):
    """A default that shrinks to fit a small table. The same number from a caller is kept."""


WINDOW = Usual(USUAL_WINDOW)


@dataclass
class CleanReturns:
    series: Array  # contiguous float64 (assets, days), without the holidays; never write to it
    dtype: np.dtype[np.floating]  # of a result
    window: int
    rows: Array  # of the table given, for each day of `series`
    labels: Sequence[Any]  # of all the rows given
    names: Sequence[Any]
    notes: list[str] = field(default_factory=list)

    def name(self, asset: int) -> str:
        name = self.names[asset]
        return f"column {name}" if isinstance(self.names, range) else str(name)

    def rolling(self, step: int, estimate: Estimator) -> Array:
        """A matrix for each window of the rows given, from the days in it that are no holidays.

        `estimate(series, window, step)` gives the matrices (windows, assets, assets) of a part of
        the series. It is called for each run of windows with equally many days.
        """
        step, assets = whole_number("step", step, 1), len(self.series)
        count = (len(self.labels) - self.window) // step + 1
        check_matrices(count, assets, self.dtype.itemsize, "raise `step` or take fewer assets")
        if len(self.rows) == len(self.labels):
            matrices = estimate(self.series, self.window, step)
        else:
            matrices = self._around_holidays(count, step, estimate)
        undefined = np.isnan(matrices.diagonal(0, 1, 2))
        if undefined.any():
            names = [self.name(asset) for asset in np.flatnonzero(undefined.any(0)).tolist()]
            self.notes.append(
                f"In {np.count_nonzero(undefined.any(1)):,} of {counted(count, 'window')}, assets "
                f"with a long gap or no variance have NaN ({examples(names)})."
            )
        return matrices

    def _around_holidays(self, count: int, step: int, estimate: Estimator) -> Array:
        assets = len(self.series)
        first_rows = np.arange(count) * min(step, len(self.labels))
        starts = np.searchsorted(self.rows, first_rows).tolist()
        stops = np.searchsorted(self.rows, first_rows + self.window).tolist()
        out, first = np.empty((count, assets, assets), self.dtype), 0
        longest_run = max(1, 2**20 // assets**2)  # its matrices are copied while in cache
        for last in range(count):
            if (
                last + 1 < count
                and last + 1 - first < longest_run
                and starts[last + 1] - starts[last] == stops[last + 1] - stops[last] == step
            ):
                continue
            days = stops[first] - starts[first]
            part = np.ascontiguousarray(self.series[:, starts[first] : stops[last]])
            enough = days >= max(2, self.window // 3)
            out[first : last + 1] = estimate(part, days, step) if enough else np.nan
            first = last + 1
        return out


def clean_returns(
    returns: Any, window: int, keep_splits: bool = False, max_gap: int = LONGEST_GAP
) -> CleanReturns:
    """From an array, tensor or DataFrame with a row per day and a column per asset.

    A split, or a short gap on a day that stays, takes the asset's mean over the days around it. It
    then adds nothing to a variance or a covariance.
    """
    series, dtype = _series_of(returns)
    count, length = series.shape
    frame = is_instance(returns, "pandas", "DataFrame")
    labels, names = (returns.index, returns.columns) if frame else (range(length), range(count))
    clean = CleanReturns(
        series, dtype, _fit_window(window, length), np.arange(length), labels, names
    )
    if clean.window != window:
        clean.notes.append(f"Windows are {clean.window} days, since there are only {length}.")
    max_gap = whole_number("max_gap", max_gap, 0)
    least, most = series.min(), series.max()  # NaN if any is
    if not most <= 0 and looks_like_prices(series):
        raise ValueError(
            "this table holds prices, not returns; `read_returns` converts a file of them"
        )

    assets = days = np.empty(0, np.int64)
    if not (keep_splits or max(-least, most) < SMALLEST_JUMP):
        assets, days = find_splits(series, returns.attrs.get("log") if frame else None)
    if assets.size:
        shown = [
            f"{clean.name(a)} on {when(labels[d])}" for a, d in zip(assets[:3], days, strict=False)
        ]
        clean.notes.append(
            f"Left out {counted(len(assets), 'suspected split')} ({examples(shown, len(assets))}); "
            "keep_splits=True (--keep-splits) keeps them."
        )
    if max_gap and np.isnan(least):
        gaps = find_gaps(series, max_gap)
        if gaps.holidays.any():
            clean.rows = np.flatnonzero(~gaps.holidays)
            holidays = np.flatnonzero(gaps.holidays)
            shown = [when(labels[day]) for day in holidays[:3]]
            clean.notes.append(
                f"Left out {counted(len(holidays), 'day')} on which some assets have no return "
                f"({examples(shown, len(holidays))})."
            )
        if gaps.assets.size:
            shown = [clean.name(asset) for asset in np.unique(gaps.assets)]
            clean.notes.append(
                f"Passed over {counted(len(gaps.days), 'missing return')} in short gaps of "
                f"{examples(shown)}."
            )
        assets, days = np.concatenate([assets, gaps.assets]), np.concatenate([days, gaps.days])

    if len(clean.rows) < length:
        stays = np.isin(days, clean.rows)
        assets, days = assets[stays], np.searchsorted(clean.rows, days[stays])
        clean.series = series.take(clean.rows, axis=1)
    elif assets.size:
        clean.series = series.copy()  # it may be the caller's memory
    if assets.size:
        _neutralise(clean.series, assets, days)
    return clean


def _fit_window(window: int, days: int) -> int:
    if isinstance(window, Usual) and 4 <= days < window:
        return days // 2  # so that the windows differ
    if whole_number("window", window, 2) > days:
        raise ValueError(f"window={window} is longer than the {days} days of returns")
    return int(window)


def _neutralise(series: Array, assets: Array, days: Array) -> None:
    series[assets, days] = np.nan
    means = np.empty(len(assets))
    for start in range(0, len(assets), _CELLS_AT_ONCE):
        part = slice(start, start + _CELLS_AT_ONCE)
        around = nearby(series, assets[part], days[part])
        known = np.abs(around) < np.inf
        with np.errstate(invalid="ignore", over="ignore"):
            means[part] = np.where(known, around, 0).sum(1) / known.sum(1)
    series[assets, days] = means


def _series_of(returns: Any) -> tuple[Array, np.dtype[np.floating]]:
    if is_instance(returns, "torch", "Tensor"):
        returns = returns.detach().cpu()
        returns = (returns.float() if returns.element_size() < 4 else returns).numpy()
    if is_instance(returns, "pandas", "DataFrame"):
        dtypes = set(returns.dtypes)
        if any(dtype.kind not in "fiu" for dtype in dtypes):
            name, dtype = next(item for item in returns.dtypes.items() if item[1].kind not in "fiu")
            raise TypeError(f"column {name!r} holds {dtype}, not returns; dates go in the index")
        plain = all(isinstance(dtype, np.dtype) for dtype in dtypes)
        wanted = np.float32 if dtypes == {np.dtype(np.float32)} else np.float64
        returns = returns.to_numpy(wanted) if plain else returns.to_numpy(wanted, na_value=np.nan)
    table = np.asanyarray(returns)
    if table.dtype.kind not in "fiu":
        raise TypeError(f"returns must be real numbers, got dtype {table.dtype}")
    if table.ndim != 2 or table.shape[1] == 0:
        raise ValueError(f"returns must have shape (days, assets), got {table.shape}")
    single = table.dtype.kind == "f" and table.dtype.itemsize <= 4
    series = np.ma.filled(table.astype(np.float64, copy=False), np.nan).T
    return np.require(series, None, ["C", "A", "E"]), np.dtype(np.float32 if single else np.float64)
