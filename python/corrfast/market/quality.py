"""Which assets can be trusted in which windows."""

from typing import NamedTuple

import numpy as np

from corrfast.engine.arguments import Array

MAX_STALE_SHARE = 0.2  # of a window's returns that are exactly zero
SAME_SERIES = 0.999  # one history under two tickers, such as GOOG and GOOGL before 2014
LARGEST_RETURN = 1e150  # its square is still finite
_CONSTANT = 1e-10  # a fixed rate of growth leaves only rounding noise in the returns
_CELLS_AT_ONCE = 2**16


class Usability(NamedTuple):
    usable: Array  # (starts, assets): complete, varying and not stale in that window
    stale: Array  # the assets that are so in some window where they are complete
    pegged: Array  # likewise, those that do not vary at all


def usability(series: Array, window: int) -> Usability:
    usable = np.empty((series.shape[1] - window + 1, len(series)), bool)
    stale, pegged = np.zeros((2, len(series)), bool)
    size = max(1, _CELLS_AT_ONCE // series.shape[1])
    for start in range(0, len(series), size):
        part, chosen = series[start : start + size], slice(start, start + size)
        sizes = np.abs(part)
        with np.errstate(invalid="ignore", over="ignore"):
            still = np.abs(part[:, 1:] - part[:, :-1]) <= _CONSTANT * sizes[:, 1:]
        complete = _at_most(~(sizes < LARGEST_RETURN), window, 0)
        fresh = _at_most(part == 0, window, int(MAX_STALE_SHARE * window + 1e-9))
        varying = _at_most(still, window - 1, window - 2)
        usable[:, chosen] = (complete & fresh & varying).T
        pegged[chosen] = (complete & ~varying).any(1)
        stale[chosen] = (complete & ~fresh).any(1)
    return Usability(usable, np.flatnonzero(stale & ~pegged), np.flatnonzero(pegged))


def _at_most(flags: Array, window: int, most: int) -> Array:
    """(assets, starts): whether a window has at most so many flags."""
    within = np.ones((len(flags), flags.shape[1] - window + 1), bool)
    if np.count_nonzero(flags) > most:
        doubtful = np.flatnonzero(flags.sum(1) > most)
        totals = np.zeros((len(doubtful), flags.shape[1] + 1), np.int32)
        np.cumsum(flags[doubtful], axis=1, out=totals[:, 1:])
        within[doubtful] = totals[:, window:] - totals[:, :-window] <= most
    return within


def duplicate_pairs(series: Array, usable: Array, window: int) -> list[tuple[int, int]]:
    """Assets that are one series in some window, among a few windows spread over the history.

    Only those that rise on the same days are correlated, so the time is linear in the assets.
    """
    pairs: dict[tuple[int, int], None] = {}
    for start in range(0, len(usable), max(window, len(usable) // 8)):
        assets = np.flatnonzero(usable[start])
        signs = np.packbits(series[assets, start : start + min(window, 48)] > 0, axis=1)
        first_with: dict[bytes, int] = {}
        for asset, sign in zip(
            assets.tolist(), signs.view(f"V{signs.shape[1]}").ravel().tolist(), strict=True
        ):
            pair = first_with.setdefault(sign, asset), asset
            if pair[0] == asset or pair in pairs:
                continue
            if np.corrcoef(series[list(pair), start : start + window])[0, 1] >= SAME_SERIES:
                pairs[pair] = None
    return list(pairs)


def looks_like_prices(series: Array) -> bool:
    """Positive but for a few bad quotes, with daily steps that are small beside the whole range."""
    if series.shape[1] < 20:
        return False
    some = series[:, :: series.shape[1] // 20]
    if np.count_nonzero(some < 0) > 0.02 * np.count_nonzero(some > 0):
        return False
    known = np.ma.masked_invalid(np.where(series > 0, series, np.nan))
    with np.errstate(over="ignore", invalid="ignore"):
        roughness = ((known[:, 1:] - known[:, :-1]).var(1) / known.var(1)).compressed()
    # It is 2 for returns, and about 6 / days for a random walk.
    return bool(roughness.size and np.median(roughness) < 0.7)
