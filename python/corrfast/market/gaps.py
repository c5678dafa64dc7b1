"""Short gaps in the returns, as holidays and halts leave them."""

from typing import NamedTuple

import numpy as np

from corrfast.engine.arguments import Array

LONGEST_GAP = 10  # returns; the Lunar New Year closes some exchanges for eight days
_HOLIDAY_SHARE = 0.04  # of the assets that are listed on a day
_MOST_HOLIDAYS = 0.5  # of all days; stocks miss three returns a week beside coins
_RARE = 0.02  # of an asset's days
_MOST_BRIDGED = 0.2  # of an asset's days


class Gaps(NamedTuple):
    holidays: Array  # a flag for each day that no estimate should use
    cells: Array  # rows of (asset, day): missing returns on other days, which it can do without


def find_gaps(runs: Array, count: int, length: int, longest: int) -> Gaps:
    """From the `runs` of NaN, as rows of (asset, first day, end), in `count` series of `length`.

    Leaving a day out for all assets biases no correlation, but makes every one noisier. So it is
    done where enough assets are missing, and the days with the most go first. Passing over a share
    s of one asset's returns instead shrinks its correlations by about s / 2.
    """
    owners, starts, sizes = runs[:, 0], runs[:, 1], runs[:, 2] - runs[:, 1]
    short = sizes <= min(longest, length // 2)

    long_starts, long_sizes = starts[~short], sizes[~short]
    changes = np.bincount(long_starts, minlength=length + 1)
    changes -= np.bincount(long_starts + long_sizes, minlength=length + 1)
    listed = count - changes.cumsum()[:length]
    lifetimes = length - np.bincount(owners[~short], long_sizes, count)

    sizes = sizes[short]
    assets = np.repeat(owners[short], sizes)
    days = np.repeat(starts[short] - (sizes.cumsum() - sizes), sizes) + np.arange(len(assets))
    absent = np.bincount(days, minlength=length)
    # An asset's own rare gap is no reason to change the correlations among the others.
    is_rare = np.bincount(assets, minlength=count) <= np.maximum(4, _RARE * lifetimes)
    absent[days[is_rare[assets] & (absent[days] == 1)]] = 0
    share = absent / np.maximum(listed, 1)
    holidays = share >= _HOLIDAY_SHARE
    if np.count_nonzero(holidays) > (most := int(_MOST_HOLIDAYS * length)):
        holidays = share > np.partition(share, -most - 1)[-most - 1]

    assets, days = assets[~holidays[days]], days[~holidays[days]]
    few = np.bincount(assets, minlength=count) <= _MOST_BRIDGED * lifetimes * (1 - holidays.mean())
    return Gaps(holidays, np.column_stack([assets, days])[few[assets]])
