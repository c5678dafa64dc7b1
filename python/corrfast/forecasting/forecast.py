"""The forecast from the last row of a table."""

from typing import Any

from corrfast.engine.arguments import thread_count
from corrfast.forecasting.estimating import estimate
from corrfast.forecasting.inputs import (
    LEAST_DAYS,
    LEAST_MOVES,
    LONGEST_HALT,
    STALE_RUN,
    check_spacing,
    checked_horizon,
    log_returns,
)
from corrfast.forecasting.loading import ModelSource, as_model
from corrfast.forecasting.outlook import Forecast
from corrfast.forecasting.scenarios import Scenarios
from corrfast.forecasting.weighting import MOST_DAYS


def forecast(
    returns: Any,
    horizon: int = 21,
    model: ModelSource = None,
    *,
    log: bool | None = None,
    workers: int | None = None,
) -> Forecast:
    """Forecast the covariance of the coming days, with scenarios around it.

    Parameters
    ----------
    returns : (days, assets) table or array
        Daily returns, with NaN where one is missing. It needs 63 rows, and reads the last 1,260.
        An asset is absent unless it moved on 15 of the last 63 rows and on one of the last 32, and
        has a return in the last 10. Up to 2,000 may be present.
    horizon : int
        The number of coming rows, from 1 to 252.
    model : Model or path, optional
        From `forecasting.train`. By default the bundled one, which is for daily rows.
    log : bool, optional
        False for simple returns, which are then converted. By default `returns.attrs["log"]`, as
        `cf.read_returns` sets it, or else true.
    workers : int, optional
        The number of threads for more than 300 assets; by default, all the cores that the process
        may use.

    Returns
    -------
    Forecast
        In log returns, with the table's names.

    Raises
    ------
    ValueError
        If the table holds prices or infinity, is too short, has no asset that trades, or has dates
        that are further apart or closer than the model's.

    Examples
    --------
    >>> import numpy as np
    >>> import corrfast as cf
    >>> returns = np.random.default_rng(0).normal(0, 0.01, (500, 3))
    >>> outlook = cf.forecast(returns, horizon=21)
    >>> outlook.covariance.shape, outlook.sample_returns(100, rng=0).shape
    ((3, 3), (100, 21, 3))
    """
    horizon, trained, threads = checked_horizon(horizon), as_model(model), thread_count(workers)
    table = log_returns(returns, log)
    history = table._replace(
        values=table.values[-MOST_DAYS:].copy(),
        dates=None if table.dates is None else table.dates[-MOST_DAYS:],
    )
    check_spacing(history.dates, trained.spacing)
    found = estimate(history.values, horizon, trained, threads)
    if found is None:
        raise ValueError(
            f"no asset trades at the end of this table; one must move on {LEAST_MOVES} of the last "
            f"{LEAST_DAYS} rows, and on one of the last {LONGEST_HALT + 1}, and have a "
            f"return in the last {STALE_RUN}"
        )
    return Forecast(history, Scenarios(found, table.values.shape[1], horizon, trained, threads))
