import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.covariance import ledoit_wolf

import corrfast as cf
from tests import markets

pytestmark = pytest.mark.usefixtures("isa")
ORACLES = {None: lambda days: np.cov(days.T), "ledoit-wolf": lambda days: ledoit_wolf(days)[0]}
every_estimate = pytest.mark.parametrize("shrinkage", ORACLES)


@every_estimate
@given(st.integers(1, 19), st.integers(2, 40), st.integers(1, 9), st.integers(0, 99))
def test_each_window_equals_its_oracle(shrinkage, n, window, step, seed):
    returns = markets.returns(60, n, seed) + 0.003
    found = cf.rolling_covariances(returns, window, step, shrinkage)
    expected = [ORACLES[shrinkage](returns[i : i + window]) for i in range(0, 61 - window, step)]
    assert_allclose(found, np.reshape(expected, (-1, n, n)), rtol=1e-9, atol=1e-16)
    assert_array_equal(found, found.mT)


@every_estimate
def test_missing_and_constant_assets(shrinkage, dtype):
    returns = markets.returns(60, 10).astype(dtype)
    returns[:25, 2], returns[:, 5], returns[50:, 9] = np.nan, 0.001, np.nan
    for start, found in enumerate(cf.rolling_covariances(returns, 20, 1, shrinkage, max_gap=0)):
        days = returns[start : start + 20].astype(float)
        known = np.isfinite(days).all(0)
        assert found.dtype == dtype and (np.isfinite(found) == np.outer(known, known)).all()
        assert_allclose(found[known][:, known], ORACLES[shrinkage](days[:, known]), 1e-6, 1e-18)


def test_an_unknown_shrinkage_is_refused():
    with pytest.raises(ValueError, match="ledoit-wolf"):
        cf.rolling_covariances(markets.returns(30, 3), 10, shrinkage="oas")


def test_cash_is_named(capsys):
    returns = markets.returns(60, 3)
    returns[30:, 1] = 1e-4
    assert cf.rolling_covariances(returns, 20)[-1, 1, 1] == 0
    assert "free of risk there: column 1" in capsys.readouterr().err
