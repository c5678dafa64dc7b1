"""Whether a table holds prices or returns, and in which unit."""

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array
from corrfast.engine.wording import counted, when
from corrfast.market.findings import made_missing
from corrfast.market.reading.headings import CLOSES, RETURNS, key
from corrfast.market.reading.options import ReadOptions
from corrfast.market.reading.panel import Panel

_MISSING_CODES = (float(np.float32(-99.99)), -99.99, -999.0, -9999.0)
_PRICES_OR_RETURNS = "values='prices', 'returns' or 'log-returns' (--values)"
_NAMED_KINDS = {"prices": "prices", "returns": "simple returns", "log-returns": "log returns"}
_SAMPLE = 4000
# A typical day's move as a fraction is below the first, and in percent mostly above the second.
_LARGEST_FRACTION, _SMALLEST_PERCENT = 0.04, 0.1


def settle_values(panel: Panel, options: ReadOptions) -> str:
    """Leaves `panel.table` with positive prices, or with returns as fractions, and says which.

    The kind is "prices", "simple returns", "log returns", or "returns" if nothing says which.
    """
    series = panel.table.to_numpy().T
    if (bad := np.isinf(series)).any():
        panel.findings += made_missing(panel.table, bad, "bad cell", lambda a, _: panel.describe(a))
        series = np.where(bad, np.nan, series)
    if (series <= _MISSING_CODES[0]).any():
        series = np.where(np.isin(series, _MISSING_CODES), np.nan, series)
    if np.isnan(series).all() or series.shape[1] < 2:
        raise ValueError("it needs values on at least two dates")

    said, signs = {key(field) for field in panel.fields}, "percent signs" in panel.remarks
    if options.values is not None:
        kind = _NAMED_KINDS[options.values]
    else:
        kind = _kind_of(series, said, signs or options.percent is not None)
        if kind == "returns":
            _refuse_prices_among(series, panel.table.columns)
    if kind == "prices":
        series = _positive(series, panel)
    else:
        series = _as_fractions(series, panel, options.percent)
        if kind == "returns" and "simple" in panel.remarks:
            kind = "simple returns"
        elif kind == "returns" and ("log" in panel.remarks or (series < -1).any()):
            kind = "log returns"
    if kind == "simple returns" and (bad := series < -1).any():
        asset, row = np.argwhere(bad)[0]
        raise ValueError(
            f"{panel.table.columns[asset]} on {when(panel.table.index[row])} is "
            f"{series[asset, row]:g}, and a simple return cannot lose more than everything"
        )

    panel.table = pd.DataFrame(series.T, panel.table.index, panel.table.columns, copy=False)
    # A weekend or a holiday of the whole market is no gap in the prices.
    if len(series) > 1 and (closed := np.isnan(series).all(0)).any():
        panel.table = panel.table[~closed]
        panel.left_out.append(f"{counted(int(closed.sum()), 'date')} without any value")
    if len(panel.table) < 2:
        raise ValueError("it needs values on at least two dates")
    return kind


def _positive(prices: Array, panel: Panel) -> Array:
    if not (bad := prices <= 0).any():
        return prices
    negative = (prices < 0).sum(1)
    for asset in np.flatnonzero((negative > 2) & (3 * negative > (prices > 0).sum(1))).tolist():
        raise ValueError(
            f"{panel.table.columns[asset]} is negative on {negative[asset]:,} dates, so it is no "
            "price; take that column out"
        )
    panel.findings += made_missing(panel.table, bad, "bad price", lambda a, r: f"{prices[a, r]:g}")
    return np.where(bad, np.nan, prices)


def _as_fractions(returns: Array, panel: Panel, percent: bool | None) -> Array:
    if percent is None and "basis points" in panel.remarks:
        panel.unit_note = " in basis points"
        return returns / 10_000
    if percent is None:
        percent = bool({"percent", "percent signs"} & panel.remarks) or _in_percent(
            returns, pd.DatetimeIndex(panel.table.index)
        )
    panel.unit_note = " in percent" if percent else ""
    return returns / 100 if percent else returns


def _kind_of(series: Array, said: set[str], percent: bool) -> str:
    """Prices stay positive and near the last one; returns change sign and size all the time."""
    if 0 < np.count_nonzero(series < 0) <= 2 and _typical_size(series) > 5:
        series = np.where(series < 0, np.nan, series)  # as the price of oil was for a day
    days = np.arange(0, series.shape[1] - 1, series.size // _SAMPLE + 1)
    before, after = series[:, days], series[:, days + 1]
    if np.count_nonzero(before * after > 0) < 100:  # a sparse table
        before, after = series[:, :-1], series[:, 1:]
    both = np.abs(before * after) > 0
    before, after = before[both], after[both]
    jumpy = (
        both.any() and np.median(np.abs(after - before) / np.abs(after + before + 1e-300)) > 0.25
    )
    negative = np.count_nonzero((before < 0) | (after < 0)) / max(len(before), 1)
    if jumpy and negative > 0.1 and np.count_nonzero(series < 0) > 1:
        return "returns"
    if percent:
        # Totals to date and prices stay near their last value, as returns never do.
        if len(before) >= 20 and np.mean((after - before) ** 2) < 0.3 * np.var(before):
            raise ValueError(
                "its values change slowly, like prices or cumulative returns; give each period's "
                f"own return, or pass {_PRICES_OR_RETURNS}"
            )
        return "returns"
    if said and said <= CLOSES:
        return "prices"
    if said and said <= RETURNS and not (len(before) and np.median(before) > 0.5):
        return "returns"
    if (jumpy and len(before) > 1) or (said and said <= RETURNS):
        raise ValueError(f"its values may be prices or returns; pass {_PRICES_OR_RETURNS}")
    if len(before) >= 20 and np.mean(np.abs(before - 1) < 0.1) > 0.8:
        # Around 1, with no memory from one day to the next: 1 + return, or a peg.
        spread = np.mean((before - 1) ** 2)
        if spread > 0 and np.mean((after - before) ** 2) > spread:
            raise ValueError(
                "its values may be prices near 1, or 1 plus returns; subtract 1, or pass "
                "values='prices' (--values)"
            )
    return "prices"


def _typical_size(series: Array) -> float:
    sizes = np.abs(series[:, :: series.size // _SAMPLE + 1])
    sizes = sizes if (sizes > 0).sum() >= 100 else np.abs(series)
    return float(np.median(sizes[sizes > 0])) if (sizes > 0).any() else 0.0


def _refuse_prices_among(series: Array, names: pd.Index) -> None:
    least = np.fmin.reduce(series, 1)
    either_sign = least < 0
    if either_sign.any() and series.shape[1] >= 20 and (least > 0).any():
        size = _typical_size(series[either_sign])
        for asset in np.flatnonzero(least > 0).tolist():
            known = series[asset][~np.isnan(series[asset])]
            if len(known) >= 20 and np.median(known) > 5 * size:
                raise ValueError(
                    f"{names[asset]} looks like prices and {names[either_sign][0]} like "
                    f"returns; keep only one kind, or pass {_PRICES_OR_RETURNS}"
                )


def _in_percent(series: Array, dates: pd.DatetimeIndex) -> bool:
    size = _typical_size(series)
    daily = size / np.sqrt(np.median(np.diff(dates.to_numpy()) / np.timedelta64(1, "D")))
    ruinous = np.count_nonzero(series < -1) / np.count_nonzero(~np.isnan(series))
    if ruinous > 0.01 or (ruinous and daily > _SMALLEST_PERCENT):
        return True
    if daily < _LARGEST_FRACTION and size < _SMALLEST_PERCENT:
        return False
    raise ValueError(
        f"its returns, typically {size:.2g}, may be percentages or fractions; pass percent=True or "
        "False (--percent or --fraction)"
    )
