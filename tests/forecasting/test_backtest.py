import dataclasses

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.covariance import ledoit_wolf

import corrfast as cf
from corrfast.forecasting.backtest_scores import kupiec, verdict
from tests import markets

RETURNS = cf.example_returns(800, 5)
BOOK = pd.Series([0.8, 0, 0.5, 0, -0.3], RETURNS.columns)


@pytest.fixture(scope="module")
def record():
    return cf.backtest(RETURNS, weights=BOOK)


@pytest.mark.parametrize("method", ["forecast", "Ledoit-Wolf", "sample"])
def test_each_record_against_a_plain_loop(record, method):
    assert record.dates.equals(RETURNS.index[251:-21:21])
    for date in record.dates[::6]:
        past, future = RETURNS.loc[:date], RETURNS.loc[date:].to_numpy()[1:22]
        cov = {
            "forecast": np.asarray(cf.forecast(past).covariance),
            "Ledoit-Wolf": ledoit_wolf(past[-252:])[0],
            "sample": past[-252:].cov().to_numpy(),
        }[method]
        least = np.linalg.solve(cov, np.ones(5))
        least /= least.sum()
        unit = future / np.linalg.norm(future, axis=0)
        expected = {
            "log_score": stats.multivariate_normal(cov=cov).logpdf(future).mean() / 5,
            "min_variance_promised": np.sqrt(least @ cov @ least),
            "min_variance_realised": np.sqrt(np.mean((future @ least) ** 2)),
            "volatility": np.sqrt(BOOK @ cov @ BOOK),
            "volatility_realised": np.sqrt(np.mean((future @ BOOK) ** 2)),
            "correlation_realised": (unit.T @ unit)[np.triu_indices(5, 1)].mean(),
            "profit": (np.exp(future).prod(0) - 1) @ BOOK,
        }
        row = record.records.loc[date, method]
        assert_allclose(row[list(expected)], list(expected.values()), rtol=1e-5)
        if method == "forecast":
            risk = cf.forecast(past).risk(BOOK, 0.95)
            said = [risk.value_at_risk, *risk.volatility_band]
        else:
            normal = stats.norm(0, expected["volatility"] * 21**0.5)
            said = [normal.ppf(0.95), *stats.chi(21).ppf([0.05, 0.95]) * normal.std() / 21]
        close = 0.15 if method == "forecast" else 1e-6
        assert_allclose(row[["var_95", "volatility_low", "volatility_high"]], said, rtol=close)


def test_the_scores_sum_up_the_records(record):
    ours, base = (record.records.xs(name, level=1) for name in ("forecast", "Ledoit-Wolf"))
    scores, gains = record.scores.loc["forecast"], 100 * (ours.log_score - base.log_score)
    assert_allclose([scores.gain, scores.gain_error], [gains.mean(), stats.sem(gains)])
    assert scores.min_variance_risk**2 == pytest.approx(
        252 * (ours.min_variance_realised**2).mean()
    )
    inside = ours.volatility_realised.between(ours.volatility_low, ours.volatility_high)
    assert scores.book_coverage == inside.mean()
    assert scores.exceeded_95 == (ours.profit < -ours.var_95).sum()


def test_a_true_normal_model_keeps_its_promises():
    normal = np.random.default_rng(0).normal(0, 0.01, (1500, 3))
    scores = cf.backtest(normal, 5, count=99).scores.loc["sample"]
    assert_allclose([scores.book_coverage, scores.asset_coverage], 0.9, atol=0.05)
    assert scores.kupiec_95 > 0.05


@pytest.mark.parametrize(("exceeded", "trials"), [(0, 250), (3, 300), (10, 250), (7, 7)])
def test_kupiec_is_the_binomial_likelihood_ratio(exceeded, trials):
    fitted, promised = stats.binom.logpmf(exceeded, trials, [exceeded / trials, 0.01])
    assert kupiec(exceeded, trials, 0.01) == pytest.approx(
        stats.chi2.sf(2 * (fitted - promised), 1)
    )


def test_no_record_depends_on_later_rows_or_threads(record):
    changed = RETURNS.copy()
    changed.iloc[600:] *= 3
    changed.iloc[600:, 1] = np.nan
    other = cf.backtest(changed, weights=BOOK, workers=1).records
    said = ["assets", "volatility", "volatility_low", "correlation_high", "var_99"]
    last = RETURNS.index[599]
    assert_allclose(other.loc[:last, said], record.records.loc[:last, said], rtol=1e-5)
    assert other.assets.iloc[-1] == 4


def test_it_says_when_the_model_has_seen_the_dates(record):
    assert record.notes == []
    early = RETURNS.set_axis(pd.bdate_range(end="2015-06-30", periods=800, tz="Asia/Tokyo"))
    seen = cf.backtest(early, since="2014-10", count=99)
    assert "up to 2014-12-31, which overlap 4 of these 9 forecasts" in str(seen)
    assert cf.backtest(early, since="2015-01-01", count=99).notes == []
    assert "unknown whether" in str(cf.backtest(RETURNS.to_numpy(), since=700, count=99))
    own = dataclasses.replace(cf.forecasting.load(), card={"last_date": "2030-01-01"})
    assert "overlap 1 of" in str(cf.backtest(RETURNS, 21, own, step=999, count=99))


def test_listings_halts_and_delistings():
    table = markets.changing_universe()
    whole = cf.backtest(table, count=99)
    assert set(whole.records.assets) == {4, 5, 6} and whole.scores.gain.notna().all()
    part = cf.backtest(table, weights={"S1": 1, "S4": 1}, count=99)
    assert part.dates[-1] < table.index[410] and "Left out: 4 dates" in part.notes[0]


def test_singular_matrices_have_no_score():
    many = cf.backtest(cf.example_returns(150, 90), 5, step=50, count=99).scores
    twins = cf.backtest(RETURNS.assign(twin=RETURNS.bank1), step=300, count=99).scores
    for scores in (many, twins):
        assert np.isnan(scores.gain["sample"]) and np.isfinite(scores.gain["forecast"])


def test_the_verdict(record):
    def judged(**changes):
        records = record.records.copy()
        for column, change in changes.items():
            records.loc[(slice(None), "forecast"), column] += change
        return verdict(records, dataclasses.replace(record, records=records).scores)

    wide = {"volatility_low": -1, "volatility_high": 1}
    assert judged(log_score=1, var_95=1, var_99=1, **wide).is_sound
    for changes, words in (
        ({"log_score": -1}, "loses to"),
        ({"var_99": -1}, "too often"),
        ({"volatility_high": -1}, "only 0% of the time"),
    ):
        assert words in judged(**changes).text and judged(**changes).is_sound is False
    assert verdict(record.records[:25], record.scores).is_sound is None


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (RETURNS[:70], {}, "21 rows to score after the first 63"),
        (RETURNS, {"since": 2030}, "after the first 800"),
        (RETURNS, {"since": "1/2/2016"}, "must look like 2015"),
        (RETURNS, {"step": 5}, "at least the horizon"),
        (RETURNS, {"count": 10}, "at least 99"),
        (RETURNS, {"weights": {"oil1": 1}}, "no such column"),
        (RETURNS.assign(gone=np.nan), {"weights": {"gone": 1}}, "no date can be scored"),
        (RETURNS * 100, {}, "divide them by 100"),
        (RETURNS.resample("W").sum(), {}, "7 days apart"),
    ],
)
def test_refusals(table, options, message):
    with pytest.raises(ValueError, match=message):
        cf.backtest(table, **options)
