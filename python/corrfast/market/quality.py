"""Which assets can be trusted in which windows."""

import numpy as np

from corrfast.engine.arguments import Array

MAX_STALE_SHARE = 0.2  # of a window's returns that are exactly zero
SAME_SERIES = 0.999  # one history under two tickers, such as GOOG and GOOGL before 2014
LARGEST_RETURN = 1e150  # its square is still finite
_CONSTANT = 1e-10  # a fixed rate of growth leaves only rounding noise in the returns


def usable_assets(series: Array, window: int) -> Array:
    """(starts, assets): whether an asset is complete, varying and not stale in a window."""
    complete = _window_counts(~(np.abs(series) < LARGEST_RETURN), window) == 0
    fresh = _window_counts(series == 0, window) / window <= MAX_STALE_SHARE
    with np.errstate(invalid="ignore", over="ignore"):
        moves = np.abs(np.diff(series)) > _CONSTANT * np.abs(series[:, 1:])
    varying = _window_counts(moves, window - 1) > 0
    return np.ascontiguousarray((complete & fresh & varying).T)


def _window_counts(flags: Array, window: int) -> Array:
    totals = np.zeros((len(flags), flags.shape[1] + 1), np.int32)
    np.cumsum(flags, axis=1, out=totals[:, 1:])
    return totals[:, window:] - totals[:, :-window]


def looks_like_prices(series: Array) -> bool:
    """Never zero or below, and a step from one day to the next is small beside the whole range."""
    if series.shape[1] < 20 or (series <= 0).any():
        return False
    known = np.ma.masked_invalid(series)
    roughness = np.ma.median(np.ma.diff(known).var(1) / known.var(1))
    return bool(roughness < 0.7)  # 2 for returns, and about 6 / days for a random walk
