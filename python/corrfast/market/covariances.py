"""Covariance matrices of windows of returns."""

from typing import Literal

from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array, whole_number
from corrfast.engine.estimate import Estimate, correlate_rolling
from corrfast.market.windows import _series_of


def rolling_covariances(
    returns: ArrayLike,
    window: int = 252,
    step: int = 1,
    shrinkage: Literal["ledoit-wolf"] | None = None,
    *,
    workers: int | None = None,
) -> Array:
    """Covariance matrices (windows, assets, assets), on the windows of `rolling_correlations`.

    Without `shrinkage` they divide by window - 1, as `numpy.cov` does. "ledoit-wolf" shrinks each
    towards equal variances by the share that Ledoit and Wolf (2004) derive, and divides by
    `window`, as scikit-learn does. An asset that is incomplete in a window has NaN in its row and
    column, and takes no part in the shrinkage.
    """
    if shrinkage not in (None, "ledoit-wolf", "ledoit_wolf"):
        raise ValueError(f"shrinkage must be None or 'ledoit-wolf', not {shrinkage!r}")
    estimate = Estimate.COVARIANCE if shrinkage is None else Estimate.LEDOIT_WOLF
    series, dtype = _series_of(returns, window)
    return correlate_rolling(
        series, window, whole_number("step", step, 1), dtype, workers, estimate
    )
