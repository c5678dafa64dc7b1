"""Any table of returns as the kernels read it, without its splits and holidays."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from corrfast.engine.arguments import USUAL_WINDOW, Array, whole_number
from corrfast.engine.matrices import is_instance
from corrfast.engine.returns import neutralise, series_of, survey
from corrfast.market.gaps import LONGEST_GAP, Gaps, find_gaps
from corrfast.market.notes import counted, examples, when
from corrfast.market.quality import looks_like_prices
from corrfast.storage.limits import check_matrices

Estimator = Callable[[Array, int, int], tuple[Array, bool]]

_SINGLE = np.dtype(np.float32)


class Usual(int):
    """A default that shrinks to fit a small table. The same number from a caller is kept."""


WINDOW = Usual(USUAL_WINDOW)


@dataclass
class CleanReturns:
    series: Array  # contiguous float64 (assets, days), without the holidays; never write to it
    dtype: np.dtype[np.floating]  # of a result
    window: int
    labels: Sequence[Any]  # of all the rows given
    names: Sequence[Any]
    notes: list[str]
    kept: Array | None = None  # the rows that are no holidays, if any are

    @property
    def rows(self) -> Array:
        """Of the table given, for each day of `series`."""
        return np.arange(len(self.labels)) if self.kept is None else self.kept

    def name(self, asset: int) -> str:
        name = self.names[asset]
        return f"column {name}" if isinstance(self.names, range) else str(name)

    def rolling(self, step: int, estimate: Estimator) -> Array:
        """A matrix for each window of the rows given, from the days in it that are no holidays.

        `estimate(series, window, step)` gives the matrices (windows, assets, assets) of a part of
        the series, and whether they are free of NaN. It is called for each run of windows with
        equally many days.
        """
        step, assets = whole_number("step", step, 1), len(self.series)
        count = (len(self.labels) - self.window) // step + 1
        check_matrices(count, assets, self.dtype.itemsize, "raise `step` or take fewer assets")
        if self.kept is None:
            matrices, complete = estimate(self.series, self.window, step)
        else:
            matrices, complete = self._around_holidays(count, step, estimate), False
        if not complete and (undefined := np.isnan(matrices.diagonal(0, 1, 2))).any():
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
            out[first : last + 1] = estimate(part, days, step)[0] if enough else np.nan
            first = last + 1
        return out


def clean_returns(
    returns: Any,
    window: int,
    keep_splits: bool = False,
    max_gap: int = LONGEST_GAP,
    workers: int | None = None,
) -> CleanReturns:
    """From an array, tensor or DataFrame with a row per day and a column per asset.

    A split, or a short gap on a day that stays, takes the asset's mean over the days around it. It
    then adds nothing to a variance or a covariance.
    """
    table = _table_of(returns)
    series, (length, count) = series_of(table, workers), table.shape
    frame = table is not returns and is_instance(returns, "pandas", "DataFrame")
    labels, names = (returns.index, returns.columns) if frame else (range(length), range(count))
    dtype = _SINGLE if table.dtype.char in "ef" else series.dtype
    clean = CleanReturns(series, dtype, _fit_window(window, length), labels, names, [])
    if clean.window != window:
        clean.notes.append(f"Windows are {clean.window} days, since there are only {length}.")
    max_gap = whole_number("max_gap", max_gap, 0)
    found = survey(series, returns.attrs.get("log") if frame else None, keep_splits)
    if looks_like_prices(series, found):
        raise ValueError(
            "this table holds prices, not returns; `read_returns` converts a file of them"
        )

    cells = found.splits
    if len(cells):
        shown = [f"{clean.name(a)} on {when(labels[d])}" for a, d in cells[:3].tolist()]
        clean.notes.append(
            f"Left out {counted(len(cells), 'suspected split')} ({examples(shown, len(cells))}); "
            "keep_splits=True (--keep-splits) keeps them."
        )
    if max_gap and len(found.gaps):
        gaps = find_gaps(found.gaps, count, length, max_gap)
        clean.notes += _gap_notes(clean, gaps)
        cells = np.concatenate([cells, gaps.cells])
        if gaps.holidays.any():
            clean.kept = np.flatnonzero(~gaps.holidays)
            clean.series = series.take(clean.kept, axis=1)
            cells = cells[~gaps.holidays[cells[:, 1]]]
            cells[:, 1] = np.searchsorted(clean.kept, cells[:, 1])
    if len(cells):
        if np.may_share_memory(clean.series, table):
            clean.series = series.copy()
        neutralise(clean.series, cells)
    return clean


def _gap_notes(clean: CleanReturns, gaps: Gaps) -> Iterator[str]:
    if (holidays := np.flatnonzero(gaps.holidays)).size:
        shown = [when(clean.labels[day]) for day in holidays[:3]]
        yield (
            f"Left out {counted(len(holidays), 'day')} on which some assets have no return "
            f"({examples(shown, len(holidays))})."
        )
    if len(gaps.cells):
        shown = [clean.name(asset) for asset in np.unique(gaps.cells[:, 0])]
        yield (
            f"Passed over {counted(len(gaps.cells), 'missing return')} in short gaps of "
            f"{examples(shown)}."
        )


def _fit_window(window: int, days: int) -> int:
    if isinstance(window, Usual) and 4 <= days < window:
        return days // 2  # so that the windows differ
    if whole_number("window", window, 2) > days:
        raise ValueError(f"window={window} is longer than the {days} days of returns")
    return int(window)


def _table_of(returns: Any) -> Array:
    table = returns if type(returns) is np.ndarray else _unwrapped(returns)
    if table.dtype.kind not in "fiu":
        raise TypeError(f"returns must be real numbers, got dtype {table.dtype}")
    if table.ndim != 2 or table.shape[1] == 0:
        raise ValueError(f"returns must have shape (days, assets), got {table.shape}")
    return table


def _unwrapped(returns: Any) -> Array:
    if is_instance(returns, "torch", "Tensor"):
        returns = returns.detach().cpu()
        return (returns.float() if returns.element_size() < 4 else returns).numpy()
    if is_instance(returns, "pandas", "DataFrame"):
        dtypes = set(returns.dtypes.tolist())
        if any(dtype.kind not in "fiu" for dtype in dtypes):
            name, dtype = next(item for item in returns.dtypes.items() if item[1].kind not in "fiu")
            raise TypeError(f"column {name!r} holds {dtype}, not returns; dates go in the index")
        plain = all(isinstance(dtype, np.dtype) for dtype in dtypes)
        wanted = np.float32 if dtypes == {_SINGLE} else np.float64
        return returns.to_numpy(wanted) if plain else returns.to_numpy(wanted, na_value=np.nan)
    if is_instance(returns, "numpy.ma", "MaskedArray") and returns.dtype.kind in "fiu":
        returns = (returns if returns.dtype.kind == "f" else returns.astype(float)).filled(np.nan)
    return np.asarray(returns)
