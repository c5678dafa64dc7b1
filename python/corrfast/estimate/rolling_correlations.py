"""Correlation matrices through time."""

from numpy.typing import ArrayLike

from corrfast.engine.labels import Stack
from corrfast.estimate.presence import LONGEST_GAP
from corrfast.estimate.rolling import rolling
from corrfast.estimate.windows import Step


def rolling_correlations(
    returns: ArrayLike,
    window: int | None = None,
    step: Step = 1,
    *,
    half_life: float | None = None,
    labelled: bool = False,
    keep_stale: bool = False,
    max_gap: int = LONGEST_GAP,
    quiet: bool = False,
    workers: int | None = None,
) -> Stack:
    """Estimate the correlations of all assets in windows that move through time.

    No return is altered. A window depends on no later row, and a pair on no third asset. On a
    complete table each matrix is that of `numpy.corrcoef`.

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
        Positive semidefinite. An asset that is incomplete, stale or constant in a window is absent
        from it, and has NaN in its row and column.

    Raises
    ------
    ValueError
        If the table holds prices, repeats a date, or has fewer rows than the window.

    Examples
    --------
    >>> dates = pd.bdate_range("2023-01-02", "2024-12-31")
    >>> returns = pd.DataFrame(np.random.default_rng(0).normal(0, 0.01, (len(dates), 3)), dates)
    >>> cf.rolling_correlations(returns, 252, "quarter", labelled=True).sizes["date"]
    5
    """
    return rolling(
        returns,
        window,
        step,
        "correlation",
        half_life=half_life,
        labelled=labelled,
        keep_stale=keep_stale,
        max_gap=max_gap,
        quiet=quiet,
        workers=workers,
    )
