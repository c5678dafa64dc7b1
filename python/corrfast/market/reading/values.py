"""Whether a table holds prices or returns, in percent or not, and the returns that follow."""

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array
from corrfast.market.notes import counted, when
from corrfast.market.reading.headings import CLOSES, RETURNS, key
from corrfast.market.reading.options import ReadOptions
from corrfast.market.reading.threads import in_threads

_MISSING_CODES = (float(np.float32(-99.99)), -99.99, -999.0, -9999.0)
_PRICES_OR_RETURNS = "values='prices' or 'returns' (--values)"
_SAMPLE = 4000
_CELLS_AT_ONCE = 2**17
# A typical day's move as a fraction is below the first, and in percent mostly above the second.
_LARGEST_FRACTION, _SMALLEST_PERCENT = 0.04, 0.1


def returns_of(
    table: pd.DataFrame, fields: list[str], percent_signs: bool, log: bool, options: ReadOptions
) -> tuple[pd.DataFrame, str, list[str]]:
    """The returns, what the table held, and what was left out."""
    series, dates, left_out = table.to_numpy().T, pd.DatetimeIndex(table.index), []
    if np.isnan(least := np.fmin.reduce(series, None)):
        raise ValueError("it has no values")
    if least <= _MISSING_CODES[0]:
        series = np.where(np.isin(series, _MISSING_CODES), np.nan, series)
        least = np.fmin.reduce(series, None)
    # A weekend or a holiday of the whole market is no gap in the prices.
    closed = np.isnan(series[:: len(series) // 4 + 1]).all(0) & (len(series) > 1)
    closed[closed] = np.isnan(series[:, closed]).all(0)
    if closed.any():
        series, dates = series[:, ~closed], dates[~closed]
        left_out.append(f"{counted(int(closed.sum()), 'date')} without any value")
    if len(dates) < 2 or np.isnan(least):
        raise ValueError("it needs values on at least two dates")

    def refuse(bad: Array, reason: str) -> None:
        if bad.any():
            day, asset = np.argwhere(bad.T)[0]
            others = int(bad.sum()) - 1
            raise ValueError(
                f"{table.columns[asset]} on {when(dates[day])} is {series[asset, day]:g}"
                + f" (one of {others + 1:,} such values)" * (others > 0)
                + f"; {reason}"
            )

    if np.isinf([least, np.fmax.reduce(series, None)]).any():
        refuse(np.isinf(series), "values must be finite, and a missing one is an empty cell")
    said = {key(field) for field in fields}
    values = options.values
    if values is None and said and said <= RETURNS and all("log" in name for name in said):
        values = "log-returns"
    kind = values or _kind_of(series, said, percent_signs or options.percent is not None)
    if kind == "prices":
        refuse(
            series <= 0 if least <= 0 else np.array(False),
            "prices must be positive, and a missing one is an empty cell"
            + "; if these are returns, pass values='returns' (--values)" * (values is None),
        )
        returns, dates = _from_prices(series, log, options.workers), dates[1:]
    else:
        if options.values is None:
            _refuse_prices_among(series, table.columns)
        percent = options.percent
        if percent is None:
            percent = percent_signs or _in_percent(series, dates)
        returns = series / 100 if percent else series
        if values is None and not percent and (returns < -1).any():
            kind = "log-returns"
        if kind == "log-returns":
            returns, kind = returns if log else np.expm1(returns), "log returns"
        else:
            refuse(returns < -1, "a simple return cannot lose more than everything")
            if log and (ruined := returns == -1).any():
                returns = np.where(ruined, np.nan, returns)
                left_out.append(
                    f"{counted(int(ruined.sum()), 'return')} of -100%, with no logarithm"
                )
            returns, kind = np.log1p(returns) if log else returns, "simple returns"
        kind += " in percent" * bool(percent)
    frame = pd.DataFrame(returns.T, index=dates, columns=table.columns, copy=False)
    return frame, kind, left_out


def _from_prices(series: Array, log: bool, workers: int | None) -> Array:
    returns = np.empty((len(series), series.shape[1] - 1))
    size = max(1, _CELLS_AT_ONCE // series.shape[1])

    def fill(start: int) -> None:
        prices, out = series[start : start + size], returns[start : start + size]
        np.divide(prices[:, 1:], prices[:, :-1], out=out)
        np.log(out, out=out) if log else np.subtract(out, 1, out=out)

    in_threads(fill, range(0, len(series), size), workers)
    return returns


def _kind_of(series: Array, said: set[str], percent: bool) -> str:
    """Prices stay positive and near the last one; returns change sign and size all the time."""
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
