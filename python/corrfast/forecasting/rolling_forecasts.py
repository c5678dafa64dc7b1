"""The forecast from each of many dates."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from corrfast.engine.arguments import thread_count
from corrfast.engine.labels import labelled_stack
from corrfast.estimate.windows import Step, window_ends
from corrfast.forecasting.estimating import estimate, in_table_order
from corrfast.forecasting.inputs import LEAST_DAYS, check_spacing, checked_horizon, log_returns
from corrfast.forecasting.loading import ModelSource, as_model
from corrfast.storage.limits import check_matrices

if TYPE_CHECKING:
    import xarray as xr


def rolling_forecasts(
    returns: Any,
    horizon: int = 21,
    step: Step = "month",
    model: ModelSource = None,
    *,
    log: bool | None = None,
    workers: int | None = None,
) -> xr.DataArray:
    """Forecast the covariance at each date, from the rows up to that date alone.

    Parameters
    ----------
    returns : (days, assets) table or array
        Daily returns, as `cf.forecast` takes them.
    horizon : int
        The number of coming rows, from 1 to 252.
    step : "week", "month", "quarter", "year" or int
        Forecast from the last row of each such period, or from every so many rows. The first
        forecast has at least 63 rows.
    model : Model or path, optional
        By default the bundled one. It has seen the years up to 2014, so only later forecasts are
        out of sample.
    log : bool, optional
        False for simple returns; by default `returns.attrs["log"]`, or else true.
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    DataArray with the dimensions ("date", "asset", "other")
        Each matrix is the `covariance` of `cf.forecast(returns.loc[:date], horizon)`, and so is for
        the rows after its date. Absent assets are NaN. An array's dates are its row numbers.

    Raises
    ------
    ValueError
        As `cf.forecast` does, or if `step` is a period and the rows have no dates.

    Examples
    --------
    >>> import numpy as np
    >>> import corrfast as cf
    >>> returns = np.random.default_rng(0).normal(0, 0.01, (300, 3))
    >>> cf.rolling_forecasts(returns, step=100).date.values
    array([ 62, 162, 262])
    """
    horizon, trained, threads = checked_horizon(horizon), as_model(model), thread_count(workers)
    values, dates, names = log_returns(returns, log)
    check_spacing(dates, trained.spacing)
    rows, width = values.shape
    ends = window_ends(dates, rows, LEAST_DAYS, step)
    check_matrices(len(ends), width, 8, "take a longer step")
    stack = np.full((len(ends), width, width), np.nan)
    for place, end in enumerate(ends):
        if (found := estimate(values[: end + 1], horizon, trained, threads)) is not None:
            stack[place] = in_table_order(found.covariance, found.columns, width)
    labels = pd.Index(ends) if dates is None else dates[ends]
    return labelled_stack(stack, labels, names, None).assign_attrs(horizon=horizon)
