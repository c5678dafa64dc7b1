"""Jumps that look like splits in prices that were not adjusted for them."""

from typing import NamedTuple

import numpy as np

from corrfast.engine.arguments import Array

SMALLEST_JUMP = 0.28  # a 3-for-2 split, less a good day
_SHARES = np.array([*range(2, 21), *range(25, 101, 5), 150, 200, 250, 500, 1000])
_RATIOS = np.log(np.concatenate([1 / _SHARES, [2 / 5, 2 / 3], _SHARES]))  # of the price
_RATIOS.sort()
_NEARBY = np.array([offset for offset in range(-20, 21) if offset])
_MARKET_ASSETS = 5
# Adjusted prices of large companies have a look-alike less than once in a million days.
_DAYS_PER_SPLIT = 100_000


def nearby(series: Array, assets: Array, days: Array) -> Array:
    """(cells, 40): the returns on the days around each cell, NaN beyond the table."""
    around = days[:, None] + _NEARBY
    inside = (around >= 0) & (around < series.shape[1])
    return np.where(inside, series[assets[:, None], around * inside], np.nan)


@np.errstate(all="ignore")
def find_splits(series: Array, log: bool | None) -> tuple[Array, Array]:
    """The asset and the day of each one. `log` is what is known of the kind of the returns.

    A split moves the price by a round ratio, give or take an ordinary day's return. A crash is of
    any size, and comes in rough times or starts them. A few crashes pass these tests, so the tests
    are strict unless the table shows by its many clear splits that it is not adjusted.
    """
    step = max(1, series.size // 2000) | 1
    sample = np.abs(series.ravel()[::step])
    unit = (
        100 if np.count_nonzero(sample > SMALLEST_JUMP) > 0.25 * np.count_nonzero(sample > 0) else 1
    )
    limit = SMALLEST_JUMP * unit
    assets, days = np.divmod(np.flatnonzero((series > limit) | (series < -limit)), series.shape[1])
    frequent = np.bincount(assets)[assets] > max(5, series.shape[1] // 20)
    assets, days = assets[~frequent], days[~frequent]
    if not assets.size:
        return assets, days

    jumps, around = series[assets, days] / unit, nearby(series, assets, days) / unit
    noise = _row_medians(np.where(around == 0, np.nan, np.abs(around))) * 1.48  # as a deviation
    noise = np.maximum(np.nan_to_num(noise), 0.003)
    after = np.nan_to_num(_row_medians(np.abs(around[:, 20:23])))
    market = np.zeros(len(days))
    if len(series) >= _MARKET_ASSETS:
        distinct, places = np.unique(days, return_inverse=True)
        some = series[:: len(series) // 200 + 1, distinct].T / unit
        enough = np.count_nonzero(np.isfinite(some), axis=1) >= _MARKET_ASSETS
        market = np.where(enough, np.nan_to_num(_row_medians(some)), 0)[places]

    as_log, as_simple = (
        _judge(logs - market, noise, after, market) for logs in (jumps, np.log1p(jumps))
    )
    # The kind of returns that explains more jumps; what the table says of itself has a head start.
    lead = np.count_nonzero(as_simple.clear) - np.count_nonzero(as_log.clear)
    is_log = lead < {True: 2, None: 1, False: 0}[log] or (jumps < -1).any()
    verdict = as_log if is_log else as_simple
    known_days = np.count_nonzero(~np.isnan(sample)) * step
    is_unadjusted = np.count_nonzero(verdict.telling) >= max(3, known_days / _DAYS_PER_SPLIT)
    found = verdict.clear | (verdict.likely & is_unadjusted)
    return assets[found], days[found]


class _Verdict(NamedTuple):
    clear: Array
    telling: Array  # clear, and of a ratio that few crashes reach
    likely: Array  # in a table that has many splits


def _judge(jumps: Array, noise: Array, after: Array, market: Array) -> _Verdict:
    """`jumps` are log returns beyond the market's; `after` is the size of the next few."""
    nearest = _RATIOS[np.searchsorted((_RATIOS[1:] + _RATIOS[:-1]) / 2, jumps)]
    miss, size = np.abs(jumps - nearest), np.abs(jumps) / noise
    large = np.abs(jumps) > 0.55  # bad news often takes a third off a price, and seldom half
    calm = (np.abs(market) < 0.04) | (np.abs(jumps) > 1)
    telling = large & calm & (size > 15) & (after < 3 * noise)
    telling &= miss < np.clip(4 * noise, 0.03, 0.08)
    small = ~large & calm & (size > 18) & (after < 2 * noise)
    small &= miss < np.minimum(2.5 * noise, 0.035)
    likely = size > np.where(large, 4, 6)
    likely &= miss < np.clip(4 * noise, 0.03, np.where(large, 0.2, 0.09))
    return _Verdict(telling | small, telling, likely)


def _row_medians(table: Array) -> Array:
    """Of the values that are not NaN; NaN if there are none."""
    ordered, rows = np.sort(table, axis=1), np.arange(len(table))
    count = np.count_nonzero(~np.isnan(table), axis=1)
    return (ordered[rows, (count - 1) // 2] + ordered[rows, count // 2]) / 2
