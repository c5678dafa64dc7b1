import numpy as np
import pandas as pd
import pytest
import xarray as xr
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import kurtosis

import corrfast as cf
from corrfast import gan
from tests import markets


@pytest.fixture
def sp500(device):
    return gan.load("sp500", device)


def correlations(returns):
    return np.stack([np.corrcoef(market.T) for market in returns])


@pytest.mark.parametrize("mean_corr", [None, 0.5])
def test_they_are_the_returns_behind_the_matrices(sp500, mean_corr):
    returns = sp500.sample_returns(130, assets=20, mean_corr=mean_corr, rng=3)
    assert returns.shape == (130, 252, 20) and returns.dtype == np.float32
    assert_allclose(correlations(returns), sp500.sample(130, 20, None, mean_corr, rng=3), atol=5e-5)


def test_the_next_window_is_the_same_market_with_new_shocks(sp500):
    returns = sp500.sample_returns(40, 504, 30, mean_corr=0.3, rng=0)
    first, second = (cf.pack(correlations(half)) for half in np.split(returns, 2, axis=1))
    assert 0.03 < (first - second).std() < 0.12
    assert np.mean([np.corrcoef(a, b)[0, 1] for a, b in zip(first, second, strict=True)]) > 0.7
    assert_allclose(cf.pack(correlations(returns)).mean(1), 0.3, atol=0.01)
    # No part of a window is wilder than another.
    assert_allclose(returns.reshape(40, 4, -1).std((0, 2)), 0.01, rtol=0.05)


def test_a_window_says_nothing_of_the_next_one_s_luck(sp500):
    returns = sp500.sample_returns(400, 504, 5, mean_corr=0.3, vols=1, rng=0)
    past, future = (half.var(1).ravel() for half in np.split(returns, 2, axis=1))
    assert abs(np.corrcoef(past, future)[0, 1]) < 0.12
    assert past.mean() == pytest.approx(1, abs=0.02) and (2 / 252) ** 0.5 < past.std() < 0.25


@pytest.mark.parametrize(("days", "assets"), [(1, 1), (10, 300), (700, 4)])
def test_any_days_and_assets_with_given_vols(sp500, days, assets):
    vols = np.linspace(0.01, 0.03, assets)
    returns = sp500.sample_returns(300 // assets, days, assets, vols=vols, rng=0, workers=1)
    assert returns.shape == (300 // assets, days, assets)
    assert (returns / vols).std() == pytest.approx(1, abs=0.25 if days < 100 else 0.02)
    again = sp500.sample_returns(300 // assets, days, assets, vols=vols, rng=0, workers=2)
    assert_array_equal(returns, again)


def test_refusals():
    with pytest.raises(ValueError, match=r"shape \(100,\) or \(2, 100\)"):
        gan.load("sp500").sample_returns(2, vols=[0.1, 0.2])
    mlp = gan.train(markets.correlations(20, 4), "mlp", steps=1, progress=False)
    with pytest.raises(ValueError, match='kind="factor"'):
        mlp.sample_returns(2)


@pytest.mark.parametrize("mean_corr", [None, 0.2, 0.45])
def test_the_market_has_tails_like_a_real_one_s(sp500, mean_corr):
    """Windows of the S&P 500 have a kurtosis of 4 to 10."""
    market = sp500.sample_returns(200, assets=50, mean_corr=mean_corr, rng=0).mean(2)
    assert 3.5 < ((market**4).mean(1) / (market**2).mean(1) ** 2).mean() < 10


def test_single_assets_have_tails_like_real_ones(sp500):
    """Years of S&P 500 stocks have a median kurtosis of 5.7, and one in twenty is above 22."""
    found = kurtosis(sp500.sample_returns(100, rng=0), 1, fisher=False)
    assert 4 < np.median(found) < 8 and 12 < np.percentile(found, 95) < 35


def test_named_vols_are_refused():
    model, named = gan.load("sp500"), pd.Series({"AAPL": 0.02, "KO": 0.01})
    for vols in (named, dict(named), named.to_frame().T, xr.DataArray(named)):
        with pytest.raises(ValueError, match=r"anonymous.*cf\.forecast"):
            model.sample_returns(1, assets=2, vols=vols)
    assert model.sample_returns(1, 5, 2, vols=pd.Series([0.02, 0.01])).shape == (1, 5, 2)
