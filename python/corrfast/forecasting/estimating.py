"""One forecast of the covariance, from checked returns."""

from typing import NamedTuple

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.forecasting import array_arithmetic
from corrfast.forecasting.covariance_network import predict
from corrfast.forecasting.features import Features, measure, prepare
from corrfast.forecasting.inputs import MOST_ASSETS, present_assets
from corrfast.forecasting.model import Model
from corrfast.forecasting.weighting import MOST_DAYS
from corrfast.storage.limits import check_limit

_LEAST_SCALE = 1e-30  # the paths are float32


class Estimate(NamedTuple):
    columns: Array  # the table's column of each asset here; absent ones are left out
    covariance: Array
    features: Features


def estimate(values: Array, horizon: int, model: Model, workers: int) -> Estimate | None:
    """From (days, assets) log returns; None if no asset is present."""
    columns = np.flatnonzero(present_assets(values))
    if not len(columns):
        return None
    check_limit(len(columns), MOST_ASSETS, "assets in a forecast")
    values = values[-MOST_DAYS:]
    if len(columns) < values.shape[1]:
        values = values[:, columns]
    if np.isnan(values[:, 0]).any():  # a day on which nothing has a return is no trading day
        values = values[~np.isnan(values).all(1)]
    history = prepare(values)
    if not _LEAST_SCALE < history.scales[0] <= history.scales[-1] < 1 / _LEAST_SCALE:
        raise ValueError("an asset's usual return must lie between 1e-30 and 1e30 in size")
    with array_arithmetic(len(columns), workers):
        features = measure(history, horizon, workers)
        factors, rest = predict(np, model.weights, features)
        factors = factors.astype(np.float64)
        cov = factors @ factors.T
    cov += rest
    cov += cov.T
    cov *= np.outer(history.scales, history.scales) / 2
    return Estimate(columns[history.order], cov, features)


def in_table_order(matrices: Array, columns: Array, width: int) -> Array:
    """(..., width, width), with NaN in the rows and columns of absent assets."""
    places = np.zeros(width, np.intp)
    places[columns] = np.arange(len(columns))
    result = matrices.take(places, -2).take(places, -1)
    if len(columns) < width:
        absent = np.setdiff1d(np.arange(width), columns)
        result[..., absent, :] = result[..., absent] = np.nan
    return result
