"""Real crashes, halts and stale prices."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import corrfast as cf
from tests import markets


def last_volatility(table, name):
    cov = cf.rolling_covariances(table, len(table), labelled=True)
    return float(np.sqrt(252 * cov[-1].sel(asset=name, other=name)))


def test_crashes_count():
    returns = markets.sp500_returns()
    assert last_volatility(np.expm1(returns.loc["2024"]), "DG") == pytest.approx(0.45, abs=0.01)


@pytest.mark.parametrize("later", [0, 5, 60])
def test_a_window_does_not_look_ahead(later):
    returns = markets.sp500_returns().loc["2009":, "EFX":"ES"]
    table = returns[: returns.index.get_loc("2010-10-06") + 1 + later]
    cov = cf.rolling_covariances(table, labelled=True).sel(date="2010-10-06")
    variance = cov.sel(asset="EQIX", other="EQIX")
    assert_allclose(variance, returns["EQIX"][:"2010-10-06"][-252:].var())


def test_stale_stocks_get_no_weight():
    returns = markets.sp500_returns().loc["2014":"2015"]
    cov = cf.rolling_covariances(returns, 252, "quarter", "ledoit-wolf", labelled=True)
    weights = cf.min_variance_weights(cov, long_only=True)
    assert (weights[["AMCR", "SW"]] == 0).all(axis=None)
    assert_allclose(weights.sum(axis=1), 1)
