import dataclasses
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from skfolio import measures

import corrfast as cf
from corrfast.forecasting.scenarios import Scenarios
from tests import markets

RETURNS = cf.example_returns(600, 6)
BOOK = {"bank1": 0.7, "gold1": 0.5, "bank2": -0.4}


@pytest.fixture(scope="module")
def outlook():
    return cf.forecast(RETURNS)


def held_book(paths, weights):
    """Buys shares at a price of 100, and values them each day."""
    prices = 100 * np.cumprod(np.exp(paths.astype(float)), axis=1)
    return (prices - 100) * (np.asarray(weights) / 100)


@settings(max_examples=12)
@given(
    st.lists(st.sampled_from([0, 0.1, 1, -0.3, -2, 5e6]), min_size=6, max_size=6).filter(any),
    st.sampled_from([1, 5, 63]),
    st.sampled_from([0.5, 0.9, 0.975]),
)
def test_the_figures_are_those_of_shares_that_are_held(weights, horizon, level):
    outlook, count = cf.forecast(RETURNS, horizon), 1200
    risk, paths = outlook.risk(weights, level, count=count, rng=3), outlook.sample_returns(count, 3)
    positions, close = held_book(paths, weights), {"atol": 2e-6 * np.abs(weights).sum()}
    values = np.pad(positions.sum(2), ((0, 0), (1, 0)))
    worst = np.argsort(values[:, -1])[: round(count * (1 - level))]
    falls = np.triu(values[:, :, None] - values[:, None, :]).max((1, 2))
    assert_allclose(risk.profits, values[:, -1], **close)
    assert_allclose(risk.value_at_risk, -values[worst[-1], -1], **close)
    assert_allclose(risk.expected_shortfall, measures.cvar(values[:, -1], level), **close)
    assert_allclose(risk.drawdown, np.sort(falls)[-len(worst)], **close)
    assert_allclose(risk.contributions.expected_shortfall, -positions[worst, -1].mean(0), **close)
    vols = np.sqrt(np.mean((paths @ np.array(weights, float)) ** 2, 1))
    assert_allclose(risk.volatility_band, np.percentile(vols, [5, 95]), **close)


def test_normal_paths_give_the_lognormal_formulas(monkeypatch):
    def normal(self, count, rng):
        for part in np.array_split(np.random.default_rng(rng).normal(0, 0.1, (count, 25, 1)), 40):
            yield part.astype(np.float32)

    monkeypatch.setattr(Scenarios, "batches", normal)
    outlook, size, z = cf.forecast(RETURNS[["bank1"]], 25), 0.5, stats.norm.ppf(0.99)
    long, short = (outlook.risk([side], count=200_000) for side in (1, -1))
    tails = np.exp(size**2 / 2) * stats.norm.cdf([-z - size, size - z]) / 0.01
    assert long.value_at_risk == pytest.approx(1 - np.exp(-z * size), rel=0.01)
    assert short.value_at_risk == pytest.approx(np.exp(z * size) - 1, rel=0.02)  # over 200%
    assert long.expected_shortfall == pytest.approx(1 - tails[0], rel=0.01)
    assert short.expected_shortfall == pytest.approx(tails[1] - 1, rel=0.02)


def test_parts_of_volatility_are_weights_times_slopes(outlook):
    risk, cov = outlook.risk(BOOK, count=4000), outlook.covariance.to_numpy()
    weights, nudges = risk.contributions.weight.to_numpy(), 1 + 1e-7 * np.eye(6)
    nudged = np.array([np.sqrt(w @ cov @ w) for w in weights * nudges])
    assert risk.volatility == pytest.approx(np.sqrt(weights @ cov @ weights))
    assert_allclose(risk.contributions.volatility, (nudged - risk.volatility) * 1e7, atol=1e-8)
    assert np.sqrt(np.mean(risk.volatilities**2)) == pytest.approx(risk.volatility, rel=0.03)
    assert risk.contributions.expected_shortfall["bank2"] < 0  # the hedge


def test_every_form_of_a_book_is_matched_by_name(outlook):
    series, expected = pd.Series(BOOK)[::-1], outlook.risk(BOOK, count=500).contributions
    whole = series.reindex(RETURNS.columns, fill_value=0)
    for book in (
        series,
        series.to_frame(),
        series.to_frame().T,
        series.reset_index(),
        series.to_xarray(),
        pl.DataFrame({"asset": list(BOOK), "weight": list(BOOK.values())}),
        BOOK | {"sold long ago": 0},
        whole.tolist(),
    ):
        pd.testing.assert_frame_equal(outlook.risk(book, count=500).contributions, expected)
    assert_array_equal(expected.weight, whole)


def test_a_ticker_may_be_a_number_on_one_side():
    outlook = cf.forecast(RETURNS.iloc[:, :2].set_axis(["7203", "6758"], axis=1))
    assert outlook.risk({6758: 1}, count=100).contributions.weight.tolist() == [0, 1]


def test_the_default_repeats_whatever_the_threads_and_the_order():
    risks = [
        cf.forecast(table, workers=workers).risk(BOOK)
        for table, workers in ((RETURNS, 1), (RETURNS, 3), (RETURNS.iloc[:, ::-1], 1))
    ]
    assert_allclose(risks[0].profits, risks[1].profits, atol=1e-6)
    assert risks[2].value_at_risk == pytest.approx(risks[0].value_at_risk, rel=1e-3)
    assert cf.forecast(RETURNS).risk(BOOK, rng=1).value_at_risk != risks[0].value_at_risk


def test_simple_returns_give_the_same_risk(outlook):
    simple = cf.forecast(np.expm1(RETURNS.to_numpy()), log=False).risk(count=500)
    assert simple.drawdown == pytest.approx(outlook.risk(count=500).drawdown, rel=1e-3)


def test_absent_assets_may_only_have_no_weight():
    outlook = cf.forecast(markets.changing_universe())
    assert outlook.risk(count=100).contributions.weight.tolist() == [0.2] * 4 + [0, 0.2]
    least = outlook.risk(cf.min_variance_weights(outlook.covariance), count=100)
    assert np.isfinite(least.contributions).all(axis=None)
    for book in ({"S0": 1, "S4": 1e-9}, np.ones(6)):
        with pytest.raises(ValueError, match="holds 'S4', whose risk is unknown"):
            outlook.risk(book)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weights": {"BANK1": 1}}, "'BANK1', but the returns have no such column.*is 'bank1'"),
        ({"weights": {"bank1": 1, "Cash": 1}}, "leave cash out"),
        ({"weights": pd.Series(np.ones(6))}, "holds '0', '1', '2' and 3 more"),
        ({"weights": pd.Series(1, ["bank1", "bank1"])}, "several weights for 'bank1'"),
        ({"weights": {"bank1": 1, "chip1": np.nan}}, "weight of 'chip1' is nan"),
        ({"weights": {"bank1": "half"}}, "not numbers"),
        ({"weights": [0.5, 0.5]}, r"shape \(6,\)"),
        ({"weights": RETURNS}, "one row or one column"),
        ({"weights": {}}, "empty"),
        ({"weights": "book.csv"}, "cf.read_weights"),
        ({"level": 99}, "as 0.99"),
        ({"level": 0.01}, "as 0.99"),
        ({"count": 50}, "none of 50 scenarios"),
        ({"level": 1 - 1e-12}, "lower the level"),
        ({"count": 10**13}, "lower count="),
    ],
)
def test_refusals(outlook, options, message):
    with pytest.raises((ValueError, TypeError, MemoryError), match=message):
        outlook.risk(**options)


def test_what_cannot_be_compounded_is_refused(outlook):
    with pytest.raises(ValueError, match="divide them by 100"):
        cf.forecast(100 * RETURNS).risk()
    with pytest.raises(ValueError, match="too large to compound"):
        outlook.stressed(vol_scale=1000).risk(count=100)


def test_a_rare_level_gets_more_scenarios():
    assert len(cf.forecast(RETURNS, 1).risk(level=0.999).profits) == 100_000


def test_the_paths_are_never_held_at_once():
    outlook, count = cf.forecast(cf.example_returns(300, 50), 63, workers=1), 12_000
    tracemalloc.start()
    outlook.risk(count=count)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * count * 63 * 50 / 2


@pytest.mark.parametrize(("freq", "rows"), [("B", 252), ("D", 365), ("W", 52)])
def test_the_summary_counts_a_year_by_the_dates(freq, rows):
    model = dataclasses.replace(cf.forecasting.load(), spacing=7.0 if freq == "W" else 1.0)
    table = RETURNS.set_axis(pd.date_range("2016", periods=600, freq=freq, tz="Asia/Tokyo"))
    shares, money = (cf.forecast(table, 4, model).risk({"bank1": x}, count=100) for x in (1, 1e6))
    assert f" {shares.volatility * rows**0.5:.1%}  90% of" in str(shares)
    assert f" {money.value_at_risk:,.0f}  1% of" in str(money)
    assert f"in 4 {'weeks' if freq == 'W' else 'days'}" in str(money)
