import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import kurtosis

import corrfast as cf
from tests import markets


@pytest.fixture(scope="module")
def outlook():
    returns = np.log(markets.prices(500, 9)).diff()
    returns.iloc[-20:, 8] = np.nan
    return cf.forecast(returns)


def mean_pair(corr):
    return cf.pack(np.asarray(corr)[..., :8, :8]).mean(-1)


def assert_paths_agree(outlook, count):
    paths = outlook.sample_returns(count, rng=0)[..., outlook.present].astype(float)
    cov = np.asarray(outlook.covariance)[outlook.present][:, outlook.present]
    whitened = paths.reshape(-1, len(cov)) @ np.linalg.inv(np.linalg.cholesky(cov)).T
    assert_allclose(whitened.T @ whitened / len(whitened), np.eye(len(cov)), atol=0.04)
    assert_allclose(whitened.mean(0), 0, atol=0.02)


@pytest.mark.parametrize(("n", "horizon"), [(1, 21), (2, 1), (5, 63), (20, 21)])
def test_the_paths_mean_covariance_is_the_forecast_in_every_direction(n, horizon):
    returns = markets.returns(300, n)
    returns[:, -1] = returns[:, 0] + 0.05 * returns[:, -1]
    assert_paths_agree(cf.forecast(returns, horizon), 40_000 if horizon > 1 else 300_000)


def test_stressed_paths_agree_too(outlook):
    assert_paths_agree(outlook.stressed(0.9, 2), 40_000)


def test_paths_have_fat_tails_and_volatility_that_rises_after_falls(outlook):
    book = outlook.sample_returns(20_000, rng=0)[..., :8].mean(2)
    assert kurtosis(book.ravel()) > 0.5
    later = (book[:, 10:] ** 2).mean(1)
    fell = book[:, :10].sum(1) < 0
    assert later[fell].mean() > 1.05 * later[~fell].mean()


def test_a_seed_decides_the_paths_whatever_the_threads_batches_or_order():
    returns, order = markets.returns(200, 40), np.random.default_rng(0).permutation(40)
    outlook = cf.forecast(returns, workers=1)
    paths = outlook.sample_returns(6000, rng=3)
    batches = list(outlook.return_batches(6000, rng=3))
    assert len(batches) > 1
    assert_array_equal(np.concatenate(batches), paths)
    assert_allclose(outlook.sample_returns(10, rng=3), paths[:10], atol=1e-6)
    other = cf.forecast(returns[:, order], workers=2).sample_returns(1000, rng=3)
    assert_allclose(other, paths[:1000, :, order], atol=1e-5)
    assert len(np.unique(paths[:, :2, 0], axis=0)) == 6000
    assert not np.array_equal(outlook.sample_returns(10, rng=4), paths[:10])


def test_batches_hold_little_memory(outlook):
    tracemalloc.start()
    count = sum(len(batch) for batch in outlook.return_batches(200_000, rng=0))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 200_000 and peak < 80e6


def test_matrices_are_those_of_the_paths(outlook):
    paths = outlook.sample_returns(20, rng=1).astype(float)
    assert np.isnan(paths[..., 8]).all() and np.isfinite(paths[..., :8]).all()
    assert_allclose(outlook.sample(20, rng=1), [np.corrcoef(path.T) for path in paths], atol=1e-12)
    assert_allclose(outlook.sample(20, rng=1, covariance=True), [np.cov(path.T) for path in paths])
    assert outlook.sample(0).shape == (0, 9, 9)


def test_matrices_go_into_facts_and_weights(outlook):
    corr = outlook.sample(30, rng=0, labelled=True)
    assert corr.attrs["window"] == 21
    assert_allclose(cf.facts(corr)["mean"], mean_pair(corr))
    weights = cf.min_variance_weights(outlook.sample(30, rng=0, covariance=True, labelled=True))
    assert_allclose(weights.sum(axis=1), 1)
    assert (weights["S8"] == 0).all()


def test_a_short_history_widens_the_bands():
    def width(days):
        widths = []
        for seed in range(5):
            paths = cf.forecast(markets.returns(days, 20, seed)).sample_returns(1000, rng=0)
            widths.append(np.log(paths.std(1)).std(0).mean())
        return np.mean(widths)

    assert width(63) > width(1000)


@pytest.mark.parametrize("level", [0.1, 0.7, 0.9])
def test_a_stress_reaches_its_level_and_keeps_the_ranking(outlook, level):
    stressed = outlook.stressed(level, vol_scale=2)
    assert mean_pair(stressed.correlation) == pytest.approx(level)
    assert mean_pair(stressed.sample(1000, rng=0)).mean() == pytest.approx(level, abs=0.04)
    assert_allclose(np.diag(stressed.covariance), 4 * np.diag(outlook.covariance))
    before, after = (cf.pack(np.asarray(o.correlation)[:8, :8]) for o in (outlook, stressed))
    assert_array_equal(before.argsort(), after.argsort())


def test_a_stress_of_blocks_and_to_perfect_correlation(outlook):
    stressed = outlook.stressed(blocks=[(["S0"], ["S1", "S2"], 0.95)])
    assert_allclose(stressed.correlation.loc["S0", ["S1", "S2"]], 0.95)
    assert_allclose(mean_pair(outlook.stressed(1.0).sample(20, rng=0)), 1, atol=1e-4)
