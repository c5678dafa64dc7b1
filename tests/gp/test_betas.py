import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.special import softmax

from bench import gp_stocks
from corrfast import gp
from tests.markets import sp500_prices

DATES = pd.bdate_range("2020-01-01", periods=600, name="date")
SHOCKS = np.random.default_rng(0).normal(0, 0.01, (600, 31))
MARKET = pd.Series(SHOCKS[:, 0], DATES, name="index")
NOISE = pd.DataFrame(SHOCKS[:, 1:], DATES).add_prefix("S")
RETURNS = NOISE.iloc[:, :3] + np.outer(MARKET, [0.5, 1, 2])


def moments(result):
    """(4, periods, assets)"""
    parts = result.one_step_ahead, result.hindsight
    return np.array([table for part in parts for table in (part.beta, part.beta_sd)])


def shares(seen, half_life):
    """Each return's share in a weighted mean that begins with 20 of them."""
    result, count = np.zeros(len(seen)), 20
    for t in np.flatnonzero(seen)[20:]:
        count = count * 0.5 ** (1 / half_life) + 1
        result[t] = 1 / count
    return result


def units(x, y):
    """Each period's ratio of recent sizes, which start at 1."""
    sizes = np.ones((len(x) + 1, 2))
    for t, share in enumerate(shares(~np.isnan(y), 60)):
        capped = np.fmin(np.abs([y[t], x[t]]), 5 * sizes[t])
        sizes[t + 1] = (1 - share) * sizes[t] + share * capped
    return sizes[:, 0] / sizes[:, 1]


def dense_candidate(x, y, alpha, rho, noise):
    """Conditions the whole path on each return in turn, with no states and no smoother."""
    times, rates = np.arange(len(x) + 1), shares(~np.isnan(y), 20)
    shocks = alpha * units(x, y) * np.where(times, np.sqrt(1 - np.exp(-2 / rho)), 1)
    root = np.tril(np.exp((times - times[:, None]) / rho)) * shocks
    mean, covariance = np.zeros(len(times)), 3**2 + root @ root.T
    ahead, scores = np.zeros((2, len(times))), np.zeros(len(times))
    information = 9 / 11  # Fisher's, of a t with 8 degrees of freedom
    for t in times:
        ahead[:, t] = mean[t], covariance[t, t]
        if t == len(x) or np.isnan(y[t]):
            continue
        error, doubt = y[t] - x[t] * mean[t], x[t] ** 2 * covariance[t, t]
        scale = np.sqrt(noise + information * doubt)
        scores[t], weight = stats.t.logpdf(error, 8, scale=scale), 9 / (8 + (error / scale) ** 2)
        gain = x[t] * covariance[t] / (noise / information / weight + doubt)
        mean, covariance = mean + gain * error, covariance - x[t] * np.outer(gain, covariance[t])
        noise += rates[t] * noise * (weight * (error / scale) ** 2 - 1)
    return *ahead, mean, np.diag(covariance), scores


@pytest.fixture(scope="module")
def dense():
    x, y = SHOCKS[:45, 0], SHOCKS[:45, 0] * np.linspace(0, 3, 45) + SHOCKS[:45, 1] / 2
    y[[3, 30, 31]], y[35] = np.nan, 0.2
    seen = ~np.isnan(y)
    first_x, first_y = x[seen][:20], y[seen][:20]
    x_unit, y_unit = abs(first_x).mean(), abs(first_y).mean()
    slope = first_y @ np.sign(first_x) / abs(first_x).sum()
    noise = (abs(first_y - slope * first_x).mean() / y_unit) ** 2
    grid = [(2.0**i / 64, 2 * 4**j) for i in range(8) for j in range(6)]
    priors = stats.norm.logpdf(np.log(grid), np.log([0.25, 800]), [1, 1.5]).sum(1, keepdims=True)
    runs = [dense_candidate(x / x_unit, y / y_unit, *point, noise) for point in grid]
    *paths, scores = np.moveaxis(runs, 1, 0)
    counts = np.r_[0, seen.cumsum()]
    fading = np.triu(0.5 ** ((counts - counts[:, None] - 1) / 500), 1)
    expected = []
    for means, variances, evidence in (
        (*paths[:2], scores @ fading),
        (*paths[2:], scores.sum(1, keepdims=True)),
    ):
        weights = softmax(priors + evidence / 4, axis=0)
        mean = (weights * means).sum(0)
        expected += [mean, np.sqrt((weights * (variances + means**2)).sum(0) - mean**2)]
    expected = np.array(expected) * y_unit / x_unit
    expected[:2, :21] = np.nan
    return x, y, expected


def test_the_moments_are_those_of_a_dense_model(isa, dense):
    x, y, expected = dense
    result = gp.betas(y, x)
    np.testing.assert_allclose(moments(result)[..., 0], expected[:, :-1], rtol=1e-8)
    found = result.next_period.beta[0], result.next_period.beta_sd[0]
    np.testing.assert_allclose(found, expected[:2, -1], rtol=1e-8)


@given(st.integers(60, 599), st.integers(0, 99))
def test_a_step_ahead_sees_no_later_row_and_no_other_asset(end, seed):
    dice = np.random.default_rng(seed).random(RETURNS.shape)
    returns = RETURNS.mask(dice < 0.1).mask(dice > 0.7, 0)
    whole = gp.betas(returns, MARKET).one_step_ahead
    early = gp.betas(returns["S1"][:end], MARKET[:end])
    np.testing.assert_array_equal(early.one_step_ahead.beta["S1"], whole.beta["S1"][:end])
    assert early.next_period.beta["S1"] == whole.beta["S1"].iloc[end]
    assert early.next_period.beta_sd["S1"] == whole.beta_sd["S1"].iloc[end]


@given(st.floats(-20, 20), st.floats(-20, 20))
def test_units_only_rescale(x_power, y_power):
    scaled = gp.betas(RETURNS * 10**y_power, MARKET * 10**x_power)
    np.testing.assert_allclose(
        moments(scaled) * 10 ** (x_power - y_power), moments(gp.betas(RETURNS, MARKET)), rtol=1e-9
    )


TRUTHS = {
    "constant": np.ones(600),
    "jump": np.repeat([1.0, 2.0], [400, 200]),
    "wave": 1 + np.sin(np.arange(600) / 40) / 2,
}


@pytest.mark.parametrize(("shape", "gain"), [("constant", 1.25), ("jump", 0.75), ("wave", 0.8)])
def test_a_known_beta_is_followed_inside_its_bands(shape, gain):
    truth = TRUTHS[shape][:, None]
    returns = NOISE + truth * MARKET.to_numpy()[:, None]
    result = gp.betas(returns, MARKET)
    rolling = gp_stocks.rivals(returns, MARKET, 252)["rolling"]
    errors = [
        ((beta - truth)[252:] ** 2).mean(axis=None) ** 0.5
        for beta in (result.hindsight.beta, result.one_step_ahead.beta, rolling)
    ]
    assert errors[0] < errors[1] < gain * errors[2]
    for estimate in (result.hindsight, result.one_step_ahead):
        low, high = estimate.band()
        assert ((low < truth) & (truth < high))[20:].mean(axis=None) > 0.86


def test_listings_gaps_and_stale_prices():
    returns = pd.concat([RETURNS["S2"]] * 5, axis=1, keys=["young", "gone", "gap", "stale", "new"])
    returns.iloc[:500, 0] = returns.iloc[300:, 1] = returns.iloc[:590, 4] = np.nan
    returns.iloc[200:400, 2], returns.iloc[200:400, 3] = np.nan, 0
    result = gp.betas(returns, MARKET)
    assert result.one_step_ahead.beta.count().tolist() == [80, 580, 580, 580, 0]
    assert result.hindsight.beta.count().tolist() == [100, 300, 600, 600, 0]
    np.testing.assert_allclose(result.next_period.beta, [2, 2, 2, 2, np.nan], atol=0.3)
    np.testing.assert_allclose(result.one_step_ahead.beta.iloc[399, 2:4], 2, atol=0.3)


@pytest.mark.parametrize("day", [5, 550])
def test_a_bad_tick_hardly_matters(day):
    spoilt = RETURNS.copy()
    spoilt.iloc[day : day + 2] += np.outer([0.7, -0.7], np.ones(3))
    np.testing.assert_allclose(
        gp.betas(spoilt, MARKET).next_period.beta,
        gp.betas(RETURNS, MARKET).next_period.beta,
        atol=0.1,
    )


@pytest.mark.parametrize(("before", "after"), [(0.001, 1), (1, 0.02)])
def test_a_peg_that_breaks_or_begins_is_followed(before, after):
    sizes = np.repeat([before, after], [200, 400])
    result = gp.betas(NOISE.add(2 * MARKET, axis=0).mul(sizes, axis=0), MARKET)
    np.testing.assert_allclose(result.next_period.beta.mean(), 2 * after, rtol=0.1)
    np.testing.assert_allclose(result.hindsight.beta.iloc[100].mean(), 2 * before, rtol=0.2)


def test_an_exact_fit_has_its_exact_beta():
    result = gp.betas(np.outer(MARKET, [1, -3]), MARKET)
    found = moments(result)[:, 20:]
    np.testing.assert_allclose(found[::2] / [1, -3], 1, rtol=1e-4)
    assert (found[1::2] < 0.1).all()


def test_a_market_with_other_dates_is_aligned():
    holidays, longer = DATES[::17], pd.bdate_range("2019-01-01", DATES[-1])
    market = MARKET.reindex(longer, fill_value=0.5).drop(holidays)[::-1]
    result = gp.betas(RETURNS[::-1], market)
    expected = gp.betas(RETURNS.drop(holidays).reindex(DATES).to_numpy(), MARKET.to_numpy())
    np.testing.assert_array_equal(moments(result), moments(expected))
    assert result.hindsight.beta.index.equals(DATES)
    assert list(result.next_period.band(0.5)[0].index) == list(RETURNS)


def test_other_tables_and_thread_counts_give_the_same(capsys):
    expected, table = moments(gp.betas(NOISE, MARKET, workers=1)), NOISE.reset_index()
    for returns, market in (
        (pl.from_pandas(table), pl.from_pandas(MARKET)),
        (pa.Table.from_pandas(table), pa.Table.from_pandas(MARKET[::-1].reset_index())),
        (table, MARKET.reset_index(drop=True)),
    ):
        result = gp.betas(returns, market, workers=3, progress=True)
        np.testing.assert_array_equal(moments(result), expected)
        assert list(result.one_step_ahead.beta.index) == list(DATES)
        assert "30/30" in capsys.readouterr().err


BAD_CALLS = {
    "market must be one series, not 3": (MARKET, RETURNS),
    "no date in common": (RETURNS, MARKET.shift(1, "h")),
    "market has only 120 .* same frequency": (RETURNS, MARKET[::5]),
    "returns has only 120 .* same frequency": (RETURNS[::5], MARKET),
    "returns has 600 periods and market has 599": (RETURNS, SHOCKS[1:, 0]),
    "dates of returns must ascend": (RETURNS[::-1], SHOCKS[:, 0]),
    "no asset has 20 returns": (RETURNS[:19], MARKET),
    "in which the market moved": (RETURNS, 0 * MARKET),
    "returns is inf in period 2020-01-01 for asset S1": (RETURNS.assign(S1=np.inf), MARKET),
    "returns holds prices": (np.exp(RETURNS.cumsum()), MARKET),
    "market holds prices": (RETURNS, np.exp(MARKET.cumsum())),
    "must have an asset": (RETURNS[[]], MARKET),
    "1 to 250,000 periods": (np.ones(250_001), np.ones(250_001)),
}


@pytest.mark.parametrize("cause", BAD_CALLS)
def test_a_bad_call_is_refused_with_its_cause(cause):
    with pytest.raises(ValueError, match=cause):
        gp.betas(*BAD_CALLS[cause])


def test_a_band_takes_a_share():
    estimate = gp.BetaEstimate(pd.Series([1.0]), pd.Series([2.0]))
    np.testing.assert_allclose(np.ravel(estimate.band(0.95)), stats.norm.interval(0.95, 1, 2))
    with pytest.raises(ValueError, match="under 1"):
        estimate.band(90)


def test_real_stocks_are_hedged_better_than_by_the_usual_betas():
    returns = np.log(sp500_prices()["2022":"2025"]).diff()[1:].dropna(axis=1)
    scores = gp_stocks.scores(gp_stocks.by_betas, returns, returns.mean(axis=1), 252)
    rivals = [scores[name] for name in scores if name.startswith(("Vasicek", "half-life"))]
    assert scores["corrfast"] < min(1, *rivals)
    assert scores["within 0.25"] > 0.95
