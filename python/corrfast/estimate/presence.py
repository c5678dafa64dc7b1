"""Which assets are absent from a rolling window. Only an asset's own returns in it decide."""

import numpy as np

from corrfast.engine.arguments import Array, whole_number
from corrfast.engine.estimate import USABLE, Windows, usability

LONGEST_GAP = 10  # returns; the Lunar New Year closes some exchanges for eight days


def verdicts(
    series: Array,
    windows: Windows,
    max_gap: int = LONGEST_GAP,
    keep_stale: bool = False,
    workers: int | None = None,
) -> Array:
    """USABLE, INCOMPLETE or STALE, as (windows, assets).

    An asset is incomplete with a longer gap than `max_gap`, with over half of its returns missing,
    or with one that is infinite. It is stale if over half, or the last ten, are zero.
    """
    gap, zero_share = whole_number("max_gap", max_gap, 0), 1.0 if keep_stale else 0.5
    return usability(series, windows.length, gap, zero_share, False, workers).at(windows.starts)


def present_at_end(series: Array, window: int, max_gap: int = LONGEST_GAP) -> Array:
    """A flag for each asset, from the last `window` days of contiguous float64 (assets, days)."""
    last = Windows(np.array([series.shape[1] - window], np.int64), window)
    return verdicts(series, last, max_gap)[0] == USABLE
