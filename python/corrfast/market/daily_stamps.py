"""The trading day to which each time stamp of a daily series belongs.

A day's bar is often stamped at its exchange's midnight. Written in another zone, that is late on
the day before, and the series then seems to trade from Sunday to Thursday.
"""

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array

_SAMPLE = 200_000
_EARLIEST_MIDNIGHT = 10 * 60  # minutes into the day before, in UTC
_MONDAY_TO_FRIDAY = (0, 1, 2, 3, 4)


def is_daily(assets: Array, stamps: Array) -> bool:
    """Whether an asset has one time in a day. A few second ones are repeats, not intraday data."""
    cells = pd.DataFrame({"asset": assets[:_SAMPLE], "stamp": stamps[:_SAMPLE]}).drop_duplicates()
    return bool(cells.assign(stamp=cells["stamp"].dt.floor("D")).duplicated().mean() <= 0.1)


def day_shifts(assets: Array, stamps: Array, known: Array, is_local: Array) -> Array:
    """The days to add to the date of each cell's stamp.

    Only `known` cells are evidence. The stamps of assets that are flagged `is_local` stay.
    """
    days = stamps.astype("M8[D]")
    minutes = (stamps - days) / np.timedelta64(1, "m")
    days = days.view(np.int64)
    weekdays = (days + 3) % 7
    late = (minutes >= _EARLIEST_MIDNIGHT) & (minutes % 30 == 0) & ~is_local[assets]
    early = (minutes > 0) & (minutes < _EARLIEST_MIDNIGHT)

    def share(among: Array, flags: Array) -> Array:
        """For each asset, of its known cells `among`."""
        hits, all_ = (np.bincount(assets, among & known & f, len(is_local)) for f in (flags, True))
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
