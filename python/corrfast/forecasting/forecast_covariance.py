"""The forecast, as an estimator for scikit-learn and skfolio."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.linalg import solve_triangular
from sklearn.base import BaseEstimator
from sklearn.covariance import ledoit_wolf
from sklearn.utils.validation import check_is_fitted, validate_data

from corrfast.engine.arguments import Array, thread_count
from corrfast.engine.tables import is_table, unwrap_table
from corrfast.forecasting.forecast import forecast
from corrfast.forecasting.inputs import checked_horizon
from corrfast.forecasting.loading import ModelSource, as_model
from corrfast.forecasting.units import as_times


class ForecastCovariance(BaseEstimator):  # type: ignore[misc]
    """The covariance of the coming days, for pipelines of scikit-learn and skfolio.

    The returns are not converted: simple ones, as skfolio passes, give the covariance of simple
    returns. Rows are in order of time, and may have NaN.

    A table with dates is refused wherever `cf.forecast` refuses it. scikit-learn requires that any
    small array can be fitted, so one without dates that has no forecast, as with under 63 rows,
    gets the Ledoit-Wolf estimate from its complete rows and a warning that says why.

    Parameters
    ----------
    horizon, model, workers
        As in `cf.forecast`.

    Attributes
    ----------
    covariance_ : (assets, assets) array
        Of one day's returns, averaged over the horizon. Absent assets are NaN, as in skfolio.
    location_ : (assets,) array
        Zeros, since a forecast has no view on mean returns.
    n_features_in_, feature_names_in_
        As in scikit-learn.

    Examples
    --------
    >>> returns = np.random.default_rng(0).normal(0, 0.01, (500, 3))
    >>> forecasting.ForecastCovariance(horizon=21).fit(returns).covariance_.shape
    (3, 3)
    """

    def __init__(
        self, horizon: int = 21, model: ModelSource = None, *, workers: int | None = None
    ) -> None:
        self.horizon, self.model, self.workers = horizon, model, workers

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def fit(self, X: Any, y: object = None) -> Self:
        """Forecast from the last row of the (days, assets) returns `X`. `y` is ignored."""
        horizon, model = checked_horizon(self.horizon), as_model(self.model)
        threads, table = thread_count(self.workers), _in_order(X)
        values = self._checked(table, ensure_min_samples=2)
        labels = (table.index, table.columns) if isinstance(table, pd.DataFrame) else (None, None)
        self.location_ = np.zeros(values.shape[1])
        try:
            outlook = forecast(pd.DataFrame(values, *labels), horizon, model, workers=threads)
            self.covariance_ = np.array(outlook.covariance)
        except ValueError as refusal:
            complete = values[~np.isnan(values).any(1)]
            if as_times(labels[0]) is not None or len(complete) < 2:
                raise
            warnings.warn(f"using Ledoit-Wolf in place of a forecast: {refusal}", stacklevel=2)
            self.covariance_ = ledoit_wolf(complete)[0]
        return self

    def score(self, X: Any, y: object = None) -> float:
        """The mean Gaussian log-likelihood of the rows of `X`, without absent assets and NaN."""
        scores = [
            -(distances + len(root) * np.log(2 * np.pi)) / 2 - np.log(root.diagonal()).sum()
            for _, root, distances in self._distances(X)
        ]
        if not scores:
            raise ValueError("X has no return of an asset that is in the forecast")
        return float(np.concatenate(scores).mean())

    def mahalanobis(self, X: Any) -> Array:
        """The squared distance of each row of `X` from zero, without absent assets and NaN."""
        found = np.full(np.shape(X)[0], np.nan)
        for rows, _, distances in self._distances(X):
            found[rows] = distances
        return found

    def _checked(self, table: Any, **options: Any) -> Array:
        return validate_data(
            self, table, dtype=np.float64, ensure_all_finite="allow-nan", **options
        )

    def _distances(self, X: Any) -> Iterator[tuple[Array, Array, Array]]:
        """For the rows that know the same assets: their flags, a Cholesky factor, and distances."""
        check_is_fitted(self, "covariance_")
        values = self._checked(X, reset=False)
        known = ~np.isnan(values) & ~np.isnan(self.covariance_.diagonal())
        patterns, kinds = np.unique(known, axis=0, return_inverse=True)
        for kind, assets in enumerate(patterns):
            if assets.any():
                rows = kinds.ravel() == kind
                root = np.linalg.cholesky(self.covariance_[np.ix_(assets, assets)])
                whitened = solve_triangular(root, values[np.ix_(rows, assets)].T, lower=True)
                yield rows, root, np.square(whitened).sum(0)


def _in_order(source: Any) -> Any:
    if not is_table(source):
        return source
    table = unwrap_table(source)
    return pd.DataFrame(table.values, table.dates, table.names)


# skfolio accepts only instances of its own base class, and may be imported after this module.
with suppress(ImportError):
    import_module("skfolio.moments").BaseCovariance.register(ForecastCovariance)
