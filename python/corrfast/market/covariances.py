"""Covariance matrices of windows of returns."""

from functools import partial
from typing import Literal

from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array
from corrfast.engine.estimate import Estimate, correlate_rolling
from corrfast.market.cleaning import WINDOW, CleanReturns, clean_returns
from corrfast.market.gaps import LONGEST_GAP
from corrfast.market.notes import examples, tell
from corrfast.market.quality import usable_windows


def rolling_covariances(
    returns: ArrayLike,
    window: int = WINDOW,
    step: int = 1,
    shrinkage: Literal["ledoit-wolf"] | None = None,
    *,
    keep_splits: bool = False,
    max_gap: int = LONGEST_GAP,
    quiet: bool = False,
    workers: int | None = None,
) -> Array:
    """Covariance matrices (windows, assets, assets), on the windows of `rolling_correlations`.

    Without `shrinkage` they divide by window - 1, as `numpy.cov` does. "ledoit-wolf" shrinks each
    towards equal variances by the share that Ledoit and Wolf (2004) derive, and divides by
    `window`, as scikit-learn does. Splits and holidays are left out as for correlations. An asset
    with a longer gap in a window has NaN in its row and column, and takes no part in the shrinkage.
    """
    if shrinkage not in (None, "ledoit-wolf", "ledoit_wolf"):
        raise ValueError(f"shrinkage must be None or 'ledoit-wolf', not {shrinkage!r}")
    estimate = Estimate.COVARIANCE if shrinkage is None else Estimate.LEDOIT_WOLF
    clean = clean_returns(returns, window, keep_splits, max_gap, workers)
    matrices = clean.rolling(
        step, partial(correlate_rolling, dtype=clean.dtype, workers=workers, estimate=estimate)
    )
    if not quiet:
        tell(clean.notes + _constant_assets(clean, workers))
    return matrices


def _constant_assets(clean: CleanReturns, workers: int | None) -> list[str]:
    window = min(clean.window, clean.series.shape[1])
    if window < 2 or not (pegged := usable_windows(clean.series, window, workers).pegged).size:
        return []
    names = [clean.name(asset) for asset in pegged]
    return [
        f"Constant in some windows, and so taken as free of risk there: {examples(names)}. If "
        "trading had stopped, make those returns NaN."
    ]
