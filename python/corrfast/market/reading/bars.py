"""Open, high, low and close, known by their numbers under headings in any language.

On every row the high bounds the other prices from above, and the low from below. So do the dearest
and the cheapest of any assets, but those drift apart, whereas a bar's gaps are about one move wide
and start afresh on each row.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.wording import examples
from corrfast.market.reading.columns import Column, unmerged
from corrfast.market.reading.headings import PRICE_RANKS, key

MOST_FIELDS = 24
_ROWS = 500
_ENOUGH_ROWS = 25  # among fewer, separate assets may pass for a bar by chance
_JOINED = (r"(.+)[ ._:|/-].+", r"(.+?)[ ._:|/-].+", r".+[ ._:|/-](.+)", r".+?[ ._:|/-](.+)")


def groupings(
    columns: list[Column], header: list[list[str]]
) -> Iterator[dict[str | None, list[int]]]:
    """The ways in which the headings may share the columns out among assets, or give one all."""
    rows = [[row[column.position] for column in columns] for row in map(unmerged, header)]
    for form in map(re.compile, _JOINED):
        if all(found := [form.fullmatch(column.heading) for column in columns]):
            rows.append([match[1] for match in found if match])
    for row in rows:
        groups = defaultdict[str | None, list[int]](list)
        for i, name in enumerate(row):
            groups[name].append(i)
        sizes = {len(group) for group in groups.values()}
        if len(groups) > 1 and len(sizes) == 1 and 2 <= sizes.pop() <= MOST_FIELDS:
            yield groups
    if 2 <= len(columns) <= MOST_FIELDS:
        yield {None: list(range(len(columns)))}


def close_among(values: Array, headings: list[str]) -> tuple[int, bool] | None:
    """Which of (columns, rows in order of time) is the close, and whether it is an adjusted one."""
    usable = np.isfinite(values) & (values > 0)
    columns = np.flatnonzero(usable.sum(1) > 0.8 * usable.sum(1).max())
    whole = np.log(values[columns][:, usable[columns].all(0)])
    if len(columns) < 2 or whole.shape[1] < 3:
        return None
    logs = whole[:, -_ROWS:]
    moves = np.abs(np.diff(logs)).mean(1)
    is_volume = (moves > 0.1) & _is_forgetful(logs) & (logs.mean(1) > np.log(1000))
    # A day's change, or a volume such as 8.66M, is no asset either.
    has_volume = bool(is_volume.any() or ((~usable & ~np.isnan(values)).mean(1) > 0.2).any())
    if (bar := _find_bar(logs, moves, has_volume)) is None:
        close = _close_beside_volumes(logs, moves, is_volume)
        return None if close is None else (int(columns[close]), False)
    rest = np.setdiff1d(np.arange(len(logs)), bar)
    other = _find_bar(logs[rest], moves[rest], has_volume) if len(rest) > 2 else None
    # An adjusted copy of the bar moves with it.
    if (
        other
        and np.median(np.abs(np.diff(logs[rest[other[0]]] - logs[bar[0]]))) > 0.1 * moves[bar[0]]
    ):
        raise ValueError(
            "it holds the open, high, low and close of several assets; head them such as "
            "AAPL.Close, or pass bars=False (--no-bars) if each column is an asset"
        )
    close = _close_of(logs, bar, [headings[i] for i in columns])
    # An adjusted close moves as the close does, but for a few steps that bring it up to it.
    ratios = whole - whole[close]
    follows = np.median(np.abs(np.diff(ratios)), axis=1) < 0.1 * moves[close]
    ends_level = (ratios[:, -1] < 1e-3) & (ratios[:, -1] > -0.3)
    adjusted = follows & ends_level & (np.ptp(ratios, axis=1) > 0.2 * moves[close])
    adjusted[bar[:2]] = False
    return int(columns[adjusted.argmax() if adjusted.any() else close]), bool(adjusted.any())


def _close_beside_volumes(logs: Array, moves: Array, is_volume: Array) -> int | None:
    """Of a close, or an open and a close, without a high and a low."""
    prices = np.flatnonzero(~is_volume)
    if logs.shape[1] < _ENOUGH_ROWS or not is_volume.any() or len(prices) not in (1, 2):
        return None
    if moves[is_volume].min() <= 3 * moves[prices].max():
        return None
    gaps = _opening_gaps(logs[prices])
    is_one_asset = len(prices) == 1 or gaps.min() < 0.8 * moves[prices].min()
    return int(prices[gaps.argmin() % len(prices)]) if is_one_asset else None


def _is_forgetful(series: Array) -> Array:
    """The ratio of these two is 2 for noise, and about 6 / rows for a random walk."""
    return (np.diff(series) ** 2).mean(-1) > 0.7 * series.var(-1)


def _find_bar(logs: Array, moves: Array, has_volume: bool) -> list[int] | None:
    """The high, the low, and the columns between them."""
    gaps = logs[:, None] - logs
    is_steady = gaps.std(-1) < 0.2 * moves
    bounds = (
        ((gaps >= 0).mean(-1) >= 0.95)
        & (gaps > 0).any(-1)
        & (gaps.mean(-1) < np.minimum(6 * np.minimum(moves, moves[:, None]), 0.5))
        & (_is_forgetful(gaps) | is_steady)
    )
    between = bounds[:, None] & bounds.T
    if not between.any() or (logs.shape[1] < 10 and not has_volume):
        return None
    high, low = divmod(int(between.sum(-1).argmax()), len(logs))
    inner, rows = np.flatnonzero(between[high, low]), logs.shape[1]
    among, is_long = gaps[np.ix_(inner, inner)], rows >= _ENOUGH_ROWS
    signs = (
        abs(high - low) == 1,
        has_volume,
        ((among > 0).any(-1) & (among < 0).any(-1)).any(),  # the open and the close cross
        (gaps[high, inner] == 0).any() or (gaps[low, inner] == 0).any(),
        is_long and not (is_steady[high, inner] | is_steady[inner, low]).any() and len(inner) == 1,
        _opening_gaps(logs[inner]).min() < 0.6 * moves[inner].min(),
    )
    # Chance has more room among few rows, and among many other series of prices.
    others = np.count_nonzero(moves < 0.1) - len(inner) - 2
    needed = 2 + (rows < 10) + (others > (1 if is_long else 0)) + (others > 3 and rows < 100)
    return [high, low, *inner.tolist()] if sum(map(bool, signs)) >= needed else None


def _opening_gaps(logs: Array) -> Array:
    """How far each column starts from where each other one ended."""
    gaps = np.abs(logs[:, None, 1:] - logs[:, :-1]).mean(-1)
    return np.where(np.eye(len(logs), dtype=bool), np.inf, gaps)


def _close_of(logs: Array, bar: list[int], headings: list[str]) -> int:
    high, low, *inner = bar
    inner = [i for i in inner if not any(np.array_equal(logs[i], logs[j]) for j in inner if j < i)]
    named = [i for i in inner if key(headings[i]) in PRICE_RANKS]
    if named or len(inner) == 1:
        return (named or inner)[0]
    # A bar opens near the last close, but does not close near the last open.
    gaps = _opening_gaps(logs[inner])
    opening, closing = divmod(int(gaps.argmin()), len(inner))
    if gaps[opening, closing] < 0.8 * gaps[closing, opening]:
        return inner[closing]
    # Failing that, it is the one that the range is drawn around, or the one that follows the range.
    offsets = (logs[inner] - (logs[high] + logs[low]) / 2).std(1)
    for one, other in permutations(range(2) if len(inner) == 2 else (), 2):
        if offsets[one] < 0.4 * offsets[other]:
            return inner[one]
    if len(inner) == 2 and inner[0] < min(high, low) and inner[1] > max(high, low):
        return inner[1]
    raise ValueError(
        f"its columns are one asset's bars, and any of {examples([headings[i] for i in inner])} "
        "may be the close; name it with column= (--column)"
    )
