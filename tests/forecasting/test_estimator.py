import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import multivariate_normal
from skfolio.model_selection import WalkForward, cross_val_predict
from skfolio.optimization import MeanRisk
from skfolio.prior import EmpiricalPrior
from sklearn.covariance import LedoitWolf
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit
from sklearn.utils import estimator_checks

import corrfast as cf
from corrfast.forecasting import ForecastCovariance
from tests import markets

SIMPLE = np.expm1(cf.example_returns(600, 6))
SIMPLE.attrs["log"] = False


@pytest.mark.filterwarnings("ignore:using Ledoit-Wolf")
@estimator_checks.parametrize_with_checks([ForecastCovariance()])
def test_the_checks_of_scikit_learn(estimator, check):
    check(estimator)


def test_it_forecasts_the_numbers_as_they_are_in_order_of_time():
    expected = cf.forecast(SIMPLE.to_numpy(), 5).covariance
    for table in (SIMPLE, SIMPLE[::-1], SIMPLE.reset_index(), SIMPLE.to_numpy()):
        assert_array_equal(ForecastCovariance(5).fit(table).covariance_, expected)
    assert_array_equal(ForecastCovariance().fit(SIMPLE).feature_names_in_, SIMPLE.columns)


def test_scores_leave_out_what_is_unknown():
    table = markets.changing_universe()
    fitted, rows = ForecastCovariance().fit(table[:-5]), table[-5:].copy()
    rows.iloc[0, 0] = rows.iloc[1] = np.nan
    densities, distances = [], []
    for row in rows.drop(rows.index[1]).to_numpy():
        known = ~np.isnan(row)
        cov = fitted.covariance_[np.ix_(known, known)]
        densities.append(multivariate_normal(cov=cov).logpdf(row[known]))
        distances.append(row[known] @ np.linalg.solve(cov, row[known]))
    assert fitted.score(rows) == pytest.approx(np.mean(densities))
    assert_allclose(fitted.mahalanobis(rows), np.insert(distances, 1, np.nan))


def test_without_a_forecast_dated_tables_are_refused_and_arrays_are_told():
    for table, message in ((SIMPLE[:30], "63 rows"), (markets.prices(99, 3), "like prices")):
        with pytest.raises(ValueError, match=message):
            ForecastCovariance().fit(table)
        with pytest.warns(UserWarning, match=message):
            fitted = ForecastCovariance().fit(table.to_numpy())
        assert_allclose(fitted.covariance_, LedoitWolf().fit(table).covariance_)
    with pytest.raises(ValueError, match="horizon must be at most"):
        ForecastCovariance(999).fit(SIMPLE.to_numpy())


def test_a_grid_search():
    search = GridSearchCV(ForecastCovariance(), {"horizon": [1, 63]}, cv=TimeSeriesSplit(3))
    assert np.isfinite(search.fit(SIMPLE).cv_results_["mean_test_score"]).all()


def test_skfolio_walks_forward_on_the_forecasts():
    model = MeanRisk(prior_estimator=EmpiricalPrior(covariance_estimator=ForecastCovariance()))
    walk = cross_val_predict(model, SIMPLE, cv=WalkForward(train_size=400, test_size=100))
    for start, portfolio in zip((0, 100), walk, strict=True):
        cov = cf.forecast(SIMPLE.to_numpy()[start : start + 400]).covariance
        assert_allclose(portfolio.weights, cf.min_variance_weights(cov, long_only=True), atol=1e-3)


def test_it_needs_neither_skfolio_nor_pytorch_and_loads_late():
    code = """
import sys
class Without:
    def find_spec(name, *_):
        if name in ("skfolio", "torch"):
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, Without)
import corrfast as cf
cf.forecast(cf.example_returns(99)).risk(count=100)
assert not {"sklearn", "matplotlib"} & set(sys.modules)
cf.forecasting.ForecastCovariance().fit(cf.example_returns(99))
"""
    subprocess.run([sys.executable, "-c", code], check=True)
