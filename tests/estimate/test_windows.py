import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import chisquare

import corrfast as cf
from tests import markets

pytestmark = pytest.mark.usefixtures("isa")


def windows_of(returns, window, step=1):
    starts = range(0, len(returns) - window + 1, step)
    return np.array(
        [pd.DataFrame(returns[s : s + window]).corr(min_periods=window) for s in starts]
    )


@given(st.integers(1, 20), st.integers(2, 70), st.integers(1, 80), st.integers(0, 60))
def test_rolling_matches_pandas(assets, window, step, spare):
    returns = markets.returns(window + spare, assets)
    found = cf.rolling_correlations(returns, window, step)
    assert_allclose(found, windows_of(returns, window, step), atol=1e-12)
    assert_array_equal(found, found.mT)
    assert np.abs(found).max() == 1 and (found.diagonal(0, 1, 2) == 1).all()


def test_rolling_long_windows_in_float32():
    returns = markets.returns(640, 37).astype(np.float32)
    found = cf.rolling_correlations(returns, 600)
    assert found.dtype == np.float32
    assert_allclose(found, windows_of(returns, 600), atol=1e-7)


def test_rolling_marks_what_is_undefined_and_forgets_outliers():
    returns = markets.returns(200, 5)
    returns[70:85, 0] = np.nan
    returns[50:110, 1] = 0.1
    returns[20, 2] = 1e7
    returns[:, 3] += 100
    assert_allclose(
        cf.rolling_correlations(returns, 40, max_gap=0), windows_of(returns, 40), atol=1e-9
    )


def test_samples_are_uniform_windows_of_uniform_assets():
    returns = markets.returns(33, 6)
    known = cf.pack(windows_of(returns, 30)).ravel()
    drawn = cf.sample_correlations(returns, 6000, assets=2, window=30, rng=0)[:, 0, 1]
    gaps = np.abs(drawn[:, None] - known)
    assert gaps.min(1).max() < 1e-14
    assert chisquare(np.bincount(gaps.argmin(1), minlength=len(known))).pvalue > 1e-3


def dirty_returns():
    """Nine clean assets, then six that must never be used beside them."""
    clean, extra = markets.returns(60, 9), markets.returns(60, 6, seed=1)
    extra[30:45, 0] = np.nan
    extra[:, 1] = 0.01
    extra[::4, 2] = 0
    extra[5, 3] = np.inf
    extra[:, 4], extra[:, 5] = clean[:, 0], 2 * clean[:, 0]
    return np.hstack([clean, extra])


def test_sampling_leaves_out_bad_and_duplicate_series():
    returns = dirty_returns()
    drawn = cf.sample_correlations(returns, 50, assets=9, window=60, rng=0)
    expected = cf.canonical(np.corrcoef(returns[:, :9].T))
    assert_allclose(cf.canonical(drawn), np.broadcast_to(expected, drawn.shape), atol=1e-14)


@pytest.mark.parametrize(("assets", "usable"), [(10, 9), (11, 9), (100, 9)])
def test_too_few_assets_are_counted(assets, usable):
    with pytest.raises(ValueError, match=f"{assets} assets.*only {usable} usable"):
        cf.sample_correlations(dirty_returns(), 3, assets=assets, window=60)


def test_windows_that_duplicates_leave_short_are_passed_over():
    returns = markets.returns(200, 3)
    returns[:190, 2] = returns[:190, 0]
    assert cf.pack(cf.sample_correlations(returns, 40, assets=3, window=20, rng=0)).max() < 0.999


def test_a_seed_fixes_the_draw():
    returns = markets.returns(100, 40)
    one, two = (cf.sample_correlations(returns, 200, 30, 50, rng=3, workers=w) for w in (1, 3))
    assert_array_equal(one, two)
    assert not np.array_equal(one, cf.sample_correlations(returns, 200, 30, 50, rng=4))
    assert cf.sample_correlations(returns, 0, 30, 50).shape == (0, 30, 30)


def test_a_fixed_rate_of_growth_has_no_correlation():
    returns = markets.returns(80, 3)
    returns[:, 2] = np.diff(np.log(100 * 1.0001 ** np.arange(81)))
    found = cf.rolling_correlations(returns, 50)
    assert np.isnan(found[:, 2]).all() and np.isfinite(found[:, :2, :2]).all()


def test_prices_are_refused_but_positive_noise_is_not():
    with pytest.raises(ValueError, match="holds prices"):
        cf.sample_correlations(markets.prices(60, 5), 1, 3, 20)
    assert len(cf.rolling_correlations(np.random.default_rng(0).random((30, 4)), 30)) == 1


def test_bad_tables():
    with pytest.raises(ValueError, match="window=252 is longer than the 50 days"):
        cf.rolling_correlations(markets.returns(50, 3), 252)
    with pytest.raises(TypeError, match=r"column 'sector' holds"):
        cf.rolling_correlations(pd.DataFrame(markets.returns(50, 3)).assign(sector="banks"), 10)
    with pytest.raises(ValueError, match=r"\(days, assets\)"):
        cf.rolling_correlations(np.zeros(300))
