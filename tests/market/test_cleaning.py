"""Estimates from dirty returns, against those from the clean ones."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import corrfast as cf
from tests import markets


def frame(days, assets):
    return np.log(markets.prices(days + 1, assets)).diff()[1:]


def whole(returns, **options):
    return cf.rolling_correlations(returns, len(returns), **options)[0]


@pytest.mark.parametrize("ratio", [1 / 2, 2 / 3, 1 / 3, 1 / 7, 1 / 20, 10])
@pytest.mark.parametrize("unit", ["log", "percent"])
def test_a_split_is_left_out_unless_it_is_asked_for(ratio, unit, capsys):
    clean = frame(250, 8)
    dirty = clean.copy()
    dirty.iloc[100, 3] += np.log(ratio)
    dirty *= 100 if unit == "percent" else 1
    before = dirty.copy()
    assert_allclose(whole(dirty), clean.corr(), atol=0.01)
    assert "1 suspected split (S3 on 2020-05-21)" in capsys.readouterr().err
    assert_allclose(whole(dirty, keep_splits=True), dirty.corr(), atol=1e-12)
    drawn = cf.sample_correlations(dirty, 1, 8, 250)
    assert_allclose(np.sort(drawn.ravel()), np.sort(whole(dirty).ravel()), atol=1e-12)
    assert_array_equal(dirty, before)


@pytest.mark.parametrize("ratio", [1 / 2, 1 / 4, 10])
def test_a_split_in_simple_returns(ratio):
    clean = np.expm1(markets.returns(250, 8))
    dirty = clean.copy()
    dirty[100, 3] = (1 + clean[100, 3]) * ratio - 1
    assert_allclose(whole(dirty), np.corrcoef(clean.T), atol=0.01)


def test_crashes_are_not_splits(tmp_path):
    returns = frame(250, 8)
    returns.iloc[50] += np.log(0.5)  # of the whole market
    returns.iloc[100, 0] = np.log(0.6)  # no round ratio
    returns.iloc[150:154, 1] = np.log([0.5, 1.15, 0.85, 1.1])  # with aftershocks
    np.exp(returns.cumsum()).to_csv(tmp_path / "prices.csv")
    assert_allclose(whole(cf.read_returns(tmp_path / "prices.csv")), returns[1:].corr(), atol=1e-12)


def test_real_prices_with_and_without_splits_give_one_market():
    prices, rng = markets.sp500_prices().loc["2000":].astype(float), np.random.default_rng(0)
    ratios = rng.choice([1.5, 2, 2, 2, 3, 4, 0.1], prices.shape)
    unadjusted = prices / np.where(rng.random(prices.shape) < 1 / 2500, ratios, 1).cumprod(0)
    real = markets.referee().draw(prices, 600)

    def auc(table, **options):
        drawn = cf.sample_correlations(np.log(table).diff()[1:], 600, rng=1, **options)
        return markets.referee().classifier_auc(*(scored(side) for side in (real, drawn)))

    def scored(matrices):
        return cf.facts(matrices)[[name for _, name in markets.referee().facts(real[0])]]

    assert auc(unadjusted, keep_splits=True) > 0.95
    assert auc(unadjusted) < 0.58 and auc(prices) < 0.55


def with_holidays(returns, assets=3, every=25):
    returns = returns.copy()
    returns.iloc[7::every, :assets] = returns.iloc[8::every, :assets] = np.nan
    return returns


@given(st.integers(1, 3), st.integers(10, 40), st.integers(15, 60), st.integers(1, 70))
def test_rolling_windows_use_the_days_on_which_all_traded(absent, every, window, step):
    returns = with_holidays(frame(150, 6), absent, every)
    starts = range(0, len(returns) - window + 1, step)
    expected = [returns[start : start + window].dropna().corr() for start in starts]
    assert_allclose(cf.rolling_correlations(returns, window, step), expected, atol=1e-12)


def test_holidays_do_not_empty_the_sampled_windows(capsys):
    returns = with_holidays(frame(400, 12))
    drawn = cf.sample_correlations(returns, 20, 12, 100, rng=0)
    assert "Left out 32 days" in capsys.readouterr().err
    assert_array_equal(drawn, cf.sample_correlations(returns.dropna(), 20, 12, 100, rng=0))
    with pytest.raises(ValueError, match="only 9 usable"):
        cf.sample_correlations(returns, 20, 12, 100, max_gap=0)


def test_holidays_in_a_history_of_one_window():
    returns = with_holidays(frame(255, 5))
    drawn = cf.sample_correlations(returns, 1, 5, 252)
    assert_allclose(np.sort(drawn.ravel()), np.sort(returns.dropna().corr(), None), atol=1e-12)


def test_stocks_beside_coins_that_trade_every_day():
    returns = frame(700, 6)
    returns.iloc[np.arange(700) % 7 > 3, :5] = np.nan
    assert_allclose(whole(returns), returns.dropna().corr(), atol=1e-12)


def test_the_rare_gap_of_one_asset_leaves_the_others_alone():
    returns = frame(250, 6)
    returns.iloc[100:102, 0] = np.nan
    found = whole(returns)
    assert_allclose(found[1:, 1:], returns.corr().iloc[1:, 1:], atol=1e-12)
    assert_allclose(found, returns.corr(), atol=0.01)


def test_scattered_gaps_on_every_day_cost_little():
    clean = frame(300, 200)
    dirty = clean.mask(np.random.default_rng(0).random(clean.shape) < 0.01)
    assert np.abs(whole(dirty) - clean.corr()).to_numpy().mean() < 0.01


def test_long_gaps_and_late_listings_stay_missing(capsys):
    returns = frame(200, 4)
    returns.iloc[:30, 0] = returns.iloc[100:111, 1] = np.nan
    expected = [returns[start : start + 50].corr(min_periods=50) for start in range(151)]
    assert_allclose(cf.rolling_correlations(returns, 50), expected, atol=1e-12)
    assert "In 90 of 151 windows" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("days", "assets", "size"), [(600, 20, 20), (200, 20, 20), (200, 150, 50), (600, 150, 100)]
)
def test_the_defaults_fit_the_table(days, assets, size):
    drawn = cf.sample_correlations(markets.returns(days, assets), 30, rng=0)
    assert drawn.shape == (30, size, size)
    assert np.linalg.eigvalsh(drawn).min() > 1e-3
    assert len(np.unique(drawn.sum((1, 2)).round(9))) > 15


def test_the_user_learns_what_was_left_out(capsys):
    returns = frame(1000, 8)
    returns.iloc[:530, :3] = np.nan
    returns.iloc[::3, 3] = 0
    returns["peg"], returns["twin"], returns["empty"] = 0.0, returns["S7"], np.nan
    assert cf.sample_correlations(returns, 5).shape == (5, 4, 4)
    assert "Matrices have 4 assets" in capsys.readouterr().err
    cf.sample_correlations(returns, 5, 7)
    assert capsys.readouterr().err.splitlines() == [
        "Left out of the windows where they are stale (S3); pegged (peg); duplicates (twin of S7); "
        "always incomplete (empty).",
        "No window with 7 usable assets covers 2020 to 2021.",
        "The history is short: it holds 1 separate window of 252 days, so the matrices will be "
        "much alike.",
    ]
    cf.sample_correlations(returns, 5, 7, quiet=True)
    cf.sample_correlations(pd.DataFrame(markets.returns(1100, 8)), 5, 7)
    assert capsys.readouterr() == ("", "")
