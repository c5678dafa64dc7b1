"""One history under two tickers, such as GOOG and GOOGL before 2014."""

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.estimate import Usability

SAME_SERIES = 0.999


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
            both = np.nan_to_num(series[list(pair), start : start + window])
            if np.corrcoef(both)[0, 1] >= SAME_SERIES:
                pairs[pair] = None
    return list(pairs)
