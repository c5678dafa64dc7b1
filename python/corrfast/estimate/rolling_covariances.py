"""Covariance matrices through time."""

from typing import Literal

from numpy.typing import ArrayLike

from corrfast.engine.labels import Stack
from corrfast.estimate.presence import LONGEST_GAP
from corrfast.estimate.rolling import rolling
from corrfast.estimate.windows import Step


def rolling_covariances(
    returns: ArrayLike,
    window: int | None = None,
    step: Step = 1,
    shrinkage: Literal["ledoit-wolf", "nonlinear"] | None = None,
    *,
    half_life: float | None = None,
    labelled: bool = False,
    keep_stale: bool = False,
    max_gap: int = LONGEST_GAP,
    quiet: bool = False,
    workers: int | None = None,
) -> Stack:
    """Estimate the covariances of all assets in windows that move through time.

    No return is altered, and a window depends on no later row. Without shrinkage a pair depends on
    no third asset, and on a complete table each matrix is that of `numpy.cov`.

    Parameters
    ----------
    returns : (days, assets) array, tensor or table
        A table may be from pandas, polars or Arrow. Its column of dates becomes the index, and its
        rows are put in order of time. NaN is a missing return.
    window : int, optional
        The number of rows behind each matrix: 252, or half of the rows if there are fewer.
    step : int, "week", "month", "quarter" or "year"
        The rows between windows, the first of which starts at the first row; or the period on
        whose last row each window ends.
    shrinkage : {"ledoit-wolf", "nonlinear"}, optional
        "ledoit-wolf" shrinks towards equal variances, and divides by the window as scikit-learn
        does. "nonlinear" is quadratic-inverse shrinkage of the eigenvalues. Both serve more assets
        than days.
    half_life : float, optional
        In rows. It weights a window's rows as pandas' `ewm(halflife=)` does.
    labelled : bool
        Whether to give a DataArray, with the date of each window's last row.
    keep_stale : bool
        Whether to keep an asset if over half of its returns, or its last ten, are exactly zero.
    max_gap : int
        The most missing returns in a row that an asset may have in a window.
    quiet : bool
        Whether to leave out the line on standard error that names absent assets.
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (windows, assets, assets) array or DataArray
        Positive semidefinite. An asset that is incomplete or stale in a window is absent from it:
        it has NaN in its row and column, and takes no part in the shrinkage.

    Raises
    ------
    ValueError
        If the table holds prices, repeats a date, or has fewer rows than the window.

    References
    ----------
    Ledoit and Wolf (2004), "A well-conditioned estimator for large-dimensional covariance
    matrices", and (2022), "Quadratic shrinkage for large covariance matrices".

    Examples
    --------
    >>> dates = pd.bdate_range("2023-01-02", "2024-12-31")
    >>> returns = pd.DataFrame(np.random.default_rng(0).normal(0, 0.01, (len(dates), 3)), dates)
    >>> cov = cf.rolling_covariances(returns, step="month", half_life=63, labelled=True)
    >>> cf.min_variance_weights(cov).shape
    (13, 3)
    """
    if shrinkage not in (None, "ledoit-wolf", "ledoit_wolf", "nonlinear"):
        raise ValueError(f"shrinkage must be None, 'ledoit-wolf' or 'nonlinear', not {shrinkage!r}")
    linear = shrinkage not in (None, "nonlinear")
    return rolling(
        returns,
        window,
        step,
        "ledoit-wolf" if linear else "covariance",
        nonlinear=shrinkage == "nonlinear",
        half_life=half_life,
        labelled=labelled,
        keep_stale=keep_stale,
        max_gap=max_gap,
        quiet=quiet,
        workers=workers,
    )
