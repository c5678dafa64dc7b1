"""The trading day to which each time stamp of a daily series belongs.

A day's bar is often stamped at its exchange's midnight. Written in another zone, that is late on
the day before, and the series then seems to trade from Sunday to Thursday.
"""

import re

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array

_SAMPLE = 200_000
_EARLIEST_MIDNIGHT = 10 * 60  # minutes into the day before, in UTC
_AFTER_CLOSE = 18 * 60
_MONDAY_TO_FRIDAY = (0, 1, 2, 3, 4)
# In these zones, some markets really close in the afternoon from Sunday to Thursday.
_MIDDLE_EAST = re.compile(r".*\+0[2-4]:?00")
_WEST_OF_UTC = re.compile(r".*:.*-\d\d:?\d\d")
_WITHOUT_ZONE = re.compile(r"[^:]*:[\d:.]*( ?[AP]M)?")


def trading_days(
    assets: Array, stamps: Array, rows: Array, known: Array, written: Array
) -> tuple[Array, Array, list[int]] | None:
    """The days, each cell's row among them, and the assets that changed day; None if intraday.

    Cell i belongs to `assets[i]` at `stamps[rows[i]]`. `written` has a stamp of each asset as text.
    """
    some = np.flatnonzero(known[: 5 * _SAMPLE])[:_SAMPLE]
    if not _is_daily(assets[some], stamps[rows[some]]):
        return None
    days = stamps.astype("M8[D]")
    # The time of day from which an asset's stamp may be the next midnight of another zone.
    earliest = np.full(len(written), _EARLIEST_MIDNIGHT)
    earliest[[bool(_WEST_OF_UTC.fullmatch(text)) for text in written]] = 1
    if (stamps - days).min() >= np.timedelta64(_EARLIEST_MIDNIGHT, "m"):  # no stamp is a midnight
        earliest[[bool(_MIDDLE_EAST.fullmatch(text)) for text in written]] = _AFTER_CLOSE
    # One time for all, with no zone, is the exchange's own close unless it is late at night.
    if len(np.unique(stamps - days)) == 1 and _WITHOUT_ZONE.fullmatch(written[0]):
        earliest[:] = 20 * 60
    shifts = _day_shifts(assets, stamps[rows], known, earliest)
    rows, distinct = pd.factorize(days.view(np.int64)[rows] + shifts, sort=True)
    moved = np.unique(assets[known & (shifts != 0)]).tolist()
    return np.asarray(distinct).view("M8[D]").astype(stamps.dtype), rows, moved


def _is_daily(assets: Array, stamps: Array) -> bool:
    """Whether an asset has one time in a day. A few second ones are repeats, not intraday data."""
    cells = pd.DataFrame({"asset": assets, "stamp": stamps}).drop_duplicates()
    return bool(cells.assign(stamp=cells["stamp"].dt.floor("D")).duplicated().mean() <= 0.1)


def _day_shifts(assets: Array, stamps: Array, known: Array, earliest: Array) -> Array:
    """The days to add to the date of each cell's stamp. Only `known` cells are evidence."""
    days = stamps.astype("M8[D]")
    minutes = (stamps - days) / np.timedelta64(1, "m")
    days = days.view(np.int64)
    weekdays = (days + 3) % 7
    late = (minutes >= earliest[assets]) & (minutes % 30 == 0)
    # Summer time can move a close from just before midnight to midnight itself.
    straddles = np.bincount(assets, known & (minutes >= 23 * 60), len(earliest)) > 0
    early = ((minutes > 0) | straddles[assets]) & (minutes < _EARLIEST_MIDNIGHT)

    def share(among: Array, flags: Array) -> Array:
        """For each asset, of its known cells `among`."""
        hits, all_ = (np.bincount(assets, among & known & f, len(earliest)) for f in (flags, True))
        return hits / np.maximum(all_, 1)

    def keep_to(among: Array, week: tuple[int, ...]) -> Array:
        return share(among, np.isin(weekdays, week)) >= 0.98

    sound = keep_to(late, _MONDAY_TO_FRIDAY)
    ahead = ~sound & (keep_to(late, (6, 0, 1, 2, 3)) | keep_to(late, (5, 6, 0, 1, 2)))
    # Assets that trade on every day show no week, so they follow others of the same clock time.
    ahead |= ~sound & (share(late, np.isin(minutes, minutes[late & known & ahead[assets]])) > 0.9)
    # Weekly and monthly series show none either, so they go where the other assets' dates are.
    settled = np.unique((days + late)[known & (~late | ahead[assets])])
    ahead |= share(late, np.isin(days + 1, settled)) > share(late, np.isin(days, settled)) + 0.5
    # An American close, written in an Asian zone, falls from Tuesday to Saturday.
    behind = keep_to(early, (1, 2, 3, 4, 5)) & ~keep_to(early, _MONDAY_TO_FRIDAY)
    return (late & ahead[assets]).astype(np.int64) - (early & behind[assets])
