"""Which assets can be trusted in which windows."""

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.returns import Survey, Usability, usability

MAX_STALE_SHARE = 0.2  # of a window's returns that are exactly zero
SAME_SERIES = 0.999  # one history under two tickers, such as GOOG and GOOGL before 2014


def usable_windows(series: Array, window: int, workers: int | None = None) -> Usability:
    return usability(series, window, int(MAX_STALE_SHARE * window + 1e-9), workers)


def duplicate_pairs(series: Array, usable: Usability, window: int) -> list[tuple[int, int]]:
    """Assets that are one series in some window, among a few windows spread over the history.

    Only those that rise on the same days are correlated, so the time is linear in the assets.
    """
    pairs: dict[tuple[int, int], None] = {}
    starts = series.shape[1] - window + 1
    for start in range(0, starts, max(window, starts // 8)):
        assets = usable.assets_at(start)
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


def looks_like_prices(series: Array, found: Survey) -> bool:
    """Positive but for a few bad quotes, with daily steps that are small beside the whole range."""
    if series.shape[1] < 20 or found.falls >= 0.02 * found.rises:
        return False
    known = np.ma.masked_invalid(np.where(series > 0, series, np.nan))
    with np.errstate(over="ignore", invalid="ignore"):
        roughness = ((known[:, 1:] - known[:, :-1]).var(1) / known.var(1)).compressed()
    # It is 2 for returns, and about 6 / days for a random walk.
    return bool(roughness.size and np.median(roughness) < 0.7)
