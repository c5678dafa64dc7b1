import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import corrfast as cf
from tests import markets


def table(days=400, assets=8, seed=0):
    return np.log(markets.prices(days + 1, assets, seed)).diff().iloc[1:]


def with_holes(returns, seed):
    rng = np.random.default_rng(seed)
    returns = np.where(rng.random(returns.shape) < 0.05, np.nan, returns)
    returns[:-40, 0] = np.nan
    return returns


def scaled(cov, like):
    vols = np.sqrt(np.diag(like))
    return np.asarray(cov) / np.outer(vols, vols)


@given(st.integers(1, 40), st.integers(63, 300), st.integers(1, 252), st.booleans())
def test_the_covariance_is_definite_whatever_the_order_and_unit(n, days, horizon, holes):
    returns = markets.returns(days, n, seed=n)
    returns = with_holes(returns, days) if holes else returns
    cov = cf.forecast(returns, horizon).covariance
    assert_array_equal(cov, cov.T)
    assert np.linalg.eigvalsh(cov)[0] > 0
    order = np.random.default_rng(days).permutation(n)
    assert_array_equal(cf.forecast(returns[:, order], horizon).covariance, cov[order][:, order])
    for unit in 100, 1e-7:
        other = cf.forecast(returns * unit, horizon).covariance / unit**2
        assert_allclose(scaled(other, cov), scaled(cov, cov), atol=1e-5)


@pytest.mark.parametrize("n", [1, 2, 3, 30])
@pytest.mark.parametrize("level", [0, 0.5])
def test_a_known_covariance_is_recovered(n, level):
    rng, vols = np.random.default_rng(n), np.linspace(0.01, 0.03, n)
    truth = markets.equicorrelated(n, level) * np.outer(vols, vols)
    found = [cf.forecast(rng.multivariate_normal(0 * vols, truth, 1000)) for _ in range(8)]
    assert_allclose(np.mean([np.diag(f.covariance) for f in found], 0) ** 0.5, vols, rtol=0.15)
    mean = np.mean([f.correlation for f in found], 0)
    assert_allclose(mean, markets.equicorrelated(n, level), atol=0.12)


def test_more_assets_than_days_beats_linear_shrinkage():
    from sklearn.covariance import ledoit_wolf

    past, future = np.split(markets.returns(363, 200), [63])

    def misfit(cov):
        return np.linalg.slogdet(cov)[1] + np.trace(np.linalg.solve(cov, future.T @ future / 300))

    assert misfit(cf.forecast(past).covariance) < misfit(ledoit_wolf(past)[0])


def test_recent_turmoil_raises_the_near_forecast_most():
    returns = markets.returns(600, 10)
    calm = np.trace(cf.forecast(returns).covariance)
    returns[-15:] *= 3
    near, far = (np.trace(cf.forecast(returns, horizon).covariance) for horizon in (5, 252))
    assert near > 3 * calm and near > far > calm


@pytest.mark.parametrize(
    ("sign", "days", "least"), [(1, 600, 0.99), (-1, 600, 0.99), (1, 60, 0.9), (-1, 60, 0.9)]
)
def test_a_tracker_or_an_inverse_fund_stays_tied_to_its_asset(sign, days, least):
    returns = markets.returns(600, 30)
    returns[:, 1] = sign * (returns[:, 0] + 0.05 * returns[:, 1])
    returns[:-days, 1] = np.nan
    assert sign * cf.forecast(returns).correlation[0, 1] > least


def test_a_copy_of_a_column_leaves_the_covariance_definite():
    returns = markets.returns(300, 5)[:, [0, 0, 1, 2, 3, 4]]
    assert np.linalg.eigvalsh(cf.forecast(returns).correlation)[0] > 0


@pytest.mark.parametrize("missing", [np.nan, 0.0])
def test_days_before_a_listing_do_not_lower_its_risk(missing):
    returns = markets.returns(1000, 20)
    whole = cf.forecast(returns).covariance
    returns[:-100, :5] = missing
    young = cf.forecast(returns).covariance
    assert_allclose(np.diag(young)[:5] ** 0.5, np.diag(whole)[:5] ** 0.5, rtol=0.25)
    assert young[:5, 5:].mean() == pytest.approx(whole[:5, 5:].mean(), rel=0.25)


@pytest.mark.parametrize("n", [1, 20])
@pytest.mark.parametrize("days", [10, 20, 31])
def test_a_halted_asset_keeps_its_risk(days, n):
    returns = markets.returns(500, n)
    before = cf.forecast(returns[:-days]).covariance[0, 0]
    returns[-days:, 0] = 0
    assert 0.8 < (cf.forecast(returns).covariance[0, 0] / before) ** 0.5 < 1.8


def test_absent_assets_are_nan_and_change_no_other():
    returns = table()
    returns.iloc[-10:, 0] = np.nan
    returns.iloc[-32:, 1] = 0
    returns.iloc[:-14, 2] = np.nan
    returns.iloc[:, 3] = 1e-4
    outlook = cf.forecast(returns)
    assert outlook.present.tolist() == [False] * 4 + [True] * 4
    assert outlook.covariance.iloc[:4].isna().all(axis=None)
    assert outlook.correlation.iloc[:, :4].isna().all(axis=None)
    assert outlook.covariance.iloc[4:, 4:].equals(cf.forecast(returns.iloc[:, 4:]).covariance)


@pytest.mark.parametrize("n", [1, 3, 40])
def test_the_fewest_returns_give_a_forecast(n):
    returns = markets.returns(63, n)
    returns[:-15] = np.nan
    outlook = cf.forecast(returns)
    assert 0.7 < np.sqrt(np.diag(outlook.covariance).mean()) / np.nanstd(returns) < 2
    assert np.isfinite(outlook.sample_returns(10, rng=0)).all()


def test_rows_without_any_return_are_no_trading_days():
    returns = table()
    assert cf.forecast(returns.asfreq("D")).covariance.equals(cf.forecast(returns).covariance)


def test_simple_returns_are_converted():
    returns = table()
    simple, expected = np.expm1(returns), cf.forecast(returns).covariance
    assert_allclose(cf.forecast(simple, log=False).covariance, expected, rtol=1e-4)
    simple.attrs["log"] = False
    assert_allclose(cf.forecast(simple).covariance, expected, rtol=1e-4)
    with pytest.raises(ValueError, match="contradicts"):
        cf.forecast(simple, log=True)


def test_tables_keep_their_names_and_are_put_in_order_of_time():
    returns = table()
    outlook = cf.forecast(returns.iloc[::-1])
    assert outlook.date == returns.index[-1]
    assert list(outlook.covariance.index) == list(outlook.correlation) == list(returns)
    assert_array_equal(outlook.covariance, cf.forecast(returns.to_numpy()).covariance)
    assert cf.forecast(returns.tz_localize("Asia/Tokyo")).covariance.equals(outlook.covariance)
    assert cf.forecast(returns.S3).covariance.shape == (1, 1)


def test_the_returns_of_cash_are_not_taken_for_prices():
    returns = table()
    returns["cash"] = np.linspace(1e-4, 2e-4, len(returns))
    assert cf.forecast(returns).present.all()


def changed(returns, value):
    returns = returns.copy()
    returns.iloc[5, 2] = value
    return returns


def spaced(returns, step):
    return returns.set_axis(pd.date_range("2020-01-06", periods=len(returns), freq=step))


@pytest.mark.parametrize(
    ("spoil", "options", "message"),
    [
        (lambda r: 100 * np.exp(r.cumsum()), {}, "prices"),
        (lambda r: 1e-3 * np.exp(r.cumsum()), {}, "prices"),
        (lambda r: 1 + r, {}, "prices"),
        (lambda r: r.assign(S4=50 * np.exp(r.S4.cumsum())[::2]), {}, "'S4' looks like prices"),
        (lambda r: r.assign(S4=50 * np.exp(r.S4.cumsum())), {}, "'S4' looks like prices"),
        (lambda r: 100 * r, {"log": False}, "divide them by 100"),
        (lambda r: changed(r, -1), {"log": False}, "'S2' at 2020-01-09 loses everything"),
        (lambda r: changed(r, np.inf), {}, "'S2' at 2020-01-09 is infinite"),
        (lambda r: changed(r, 1e300), {}, "between 1e-30 and 1e30"),
        (lambda r: r[:62], {}, "at least 63 rows"),
        (lambda r: r.iloc[:, :0], {}, "a column per asset"),
        (lambda r: 0 * r, {}, "no asset trades"),
        (lambda r: spaced(r, "W"), {}, "7 days apart.*forecasting.train"),
        (lambda r: spaced(r, "h"), {}, "1 hour apart.*forecasting.train"),
        (lambda r: spaced(r, "W").to_period("W"), {}, "7 days apart"),
        (lambda r: pd.concat([r[:350:5], r[350:], table(500)[400:]]), {}, "leave that stretch"),
        (lambda r: np.tile(r[-63:], 251), {}, "over the limit of 2,000"),
        (lambda r: r, {"horizon": 0}, "at least 1"),
        (lambda r: r, {"horizon": 253}, "at most 252"),
    ],
)
def test_what_cannot_be_trusted_is_refused(spoil, options, message):
    with pytest.raises(ValueError, match=message):
        cf.forecast(spoil(table()), **options)


def test_no_rolling_forecast_sees_its_future():
    returns = table(300, 5)
    returns.iloc[:150, 0] = returns.iloc[200:, 1] = np.nan
    stack = cf.rolling_forecasts(returns, horizon=10)
    assert stack.dims == ("date", "asset", "other") and stack.attrs == {"horizon": 10}
    for date, matrix in zip(stack.indexes["date"], stack.values, strict=True):
        assert_array_equal(matrix, cf.forecast(returns.loc[:date], 10).covariance)
    known = returns.index[180]
    returns.iloc[181:] = 5 * table(119, 5, seed=1).to_numpy()
    assert cf.rolling_forecasts(returns, horizon=10).loc[:known].equals(stack.loc[:known])


def test_a_date_without_any_asset_is_nan():
    returns = markets.returns(200, 3)
    returns[:100] = np.nan
    stack = cf.rolling_forecasts(returns, step=100)
    assert stack.date.values.tolist() == [62, 162]
    assert np.isnan(stack[0]).all() and np.isfinite(stack[1]).all()


def test_forecasting_needs_no_pytorch():
    program = """
import sys
import numpy as np
import corrfast as cf
cf.forecast(np.random.default_rng(0).normal(0, 0.01, (99, 3))).stressed(0.5).sample(5)
assert "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_bundled_model_beats_the_peers_on_real_stocks():
    from bench import forecast_peers as peers
    from bench.forecast_scores import Trial, judge_covariance, origins

    cases = list(origins(markets.sp500_prices(), Trial(30), step=126))
    ours, theirs = (
        np.mean([judge_covariance(estimate(past), future)[0] for past, future in cases])
        for estimate in (
            lambda past: cf.forecast(past).covariance,
            lambda past: peers.Dcc(past).covariance(21),
        )
    )
    assert ours > theirs + 2


def test_a_mark_that_outlived_a_conversion_does_not_overrule_the_caller():
    returns = cf.read_returns(np.exp(table().cumsum()), quiet=True)
    converted = cf.forecast(np.expm1(returns), log=False).covariance
    assert_allclose(converted, cf.forecast(returns).covariance, rtol=1e-4)
