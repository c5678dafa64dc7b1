"""Nonlinear shrinkage and denoising, and shrinkage with gaps and weights."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.covariance import ledoit_wolf

import corrfast as cf
from tests import markets, oracles

pytestmark = pytest.mark.usefixtures("isa")


@given(st.integers(1, 45), st.integers(5, 60), st.integers(0, 99))
def test_nonlinear_shrinkage_follows_the_paper(n, window, seed):
    assume(
        abs(n - (window - 1)) > 2 * n**0.35 / min(n / (window - 1), (window - 1) / n) ** 0.7
        or n < window / 4
    )
    returns = markets.returns(window + 20, n, seed)
    found = cf.rolling_covariances(returns, window, 2, "nonlinear")
    for start, matrix in zip(range(0, 21, 2), found, strict=True):
        sample = np.atleast_2d(np.cov(returns[start : start + window].T))
        expected = oracles.quadratic_inverse_shrinkage(sample, window - 1)
        assert_allclose(matrix, expected, atol=1e-6 * sample.max())
    assert_array_equal(found, found.mT)


@pytest.mark.parametrize("n", range(57, 68))
def test_as_many_assets_as_days_leave_no_direction_without_risk(n):
    truth = oracles.clipped(markets.correlations(1, n)[0], 2000)
    returns = np.random.default_rng(0).multivariate_normal(np.zeros(n), truth, 630)
    found = cf.rolling_covariances(returns, 63, 63, "nonlinear")
    weights = cf.min_variance_weights(found)
    true, promised = (np.einsum("...i,...ij,...j", weights, cov, weights) for cov in (truth, found))
    assert np.sqrt(true / promised).mean() < 1.8  # the paper's formula gives up to 19


@pytest.mark.parametrize(("count", "n", "days"), [(19, 12, 40), (3, 70, 30), (1, 130, 300)])
def test_denoising_against_numpy(count, n, days, dtype):
    batch = markets.correlations(count, n, days=days)
    expected = {
        "clip": [oracles.clipped(corr, days) for corr in batch],
        "nonlinear": [
            oracles.as_correlation(oracles.quadratic_inverse_shrinkage(corr, days - 1))
            for corr in batch
        ],
    }
    for method, matrices in expected.items():
        found = cf.denoise(batch.astype(dtype), days, method)
        assert found.dtype == dtype and (found.diagonal(0, 1, 2) == 1).all()
        assert_allclose(found, matrices, atol=1e-10 if dtype == np.float64 else 1e-5)
        assert_array_equal(found, found.mT)


@pytest.mark.parametrize("method", ["clip", "nonlinear"])
def test_awkward_matrices_stay_valid(method):
    found = cf.denoise(markets.awkward(12)[[0, 1, 2, 3, 4, 5, 6, 8, 9, 10]], 50, method)
    assert np.linalg.eigvalsh(found).min() > -1e-14
    assert_allclose(found[0], np.eye(12), atol=1e-14)


def test_denoising_refuses_what_it_cannot_judge():
    with pytest.raises(ValueError, match="needs window="):
        cf.denoise(np.eye(3))
    with pytest.raises(ValueError, match="not a correlation matrix"):
        cf.denoise(2 * np.eye(3), 50)
    with pytest.raises(ValueError, match="not positive semidefinite"):
        cf.denoise(markets.indefinite(9), 50, "nonlinear")
    with pytest.raises(ValueError, match="'clip', 'nonlinear'"):
        cf.denoise(np.eye(3), 50, "shrink")


def test_a_stack_brings_its_window_and_half_life():
    table = markets.return_table(300, 30)
    stack = cf.rolling_correlations(table, 250, 25, half_life=20, labelled=True)
    weights = 0.5 ** (np.arange(250) / 20)
    days = weights.sum() ** 2 / (weights**2).sum()
    assert_allclose(cf.denoise(stack), [oracles.clipped(corr, days) for corr in stack.values])
    with pytest.raises(ValueError, match="windows of 100 and 250"):
        cf.denoise(stack, 100)


@pytest.mark.parametrize("shrinkage", ["ledoit-wolf", "nonlinear"])
def test_absent_assets_take_no_part(shrinkage, dtype):
    table = markets.changing_universe().astype(dtype)
    stack = cf.rolling_covariances(table, 100, 21, shrinkage, labelled=True)
    assert stack.dtype == dtype
    for cov in stack:
        names = table.columns[np.isfinite(cov.values.diagonal())]
        alone = cf.rolling_covariances(
            table.loc[: cov["date"].values, names][-100:], 100, 1, shrinkage
        )
        assert_allclose(cov.sel(asset=names, other=names), alone[0], rtol=1e-5)


def test_ledoit_wolf_with_gaps_is_that_of_the_rescaled_deviations():
    returns = markets.returns(90, 9)
    returns[np.random.default_rng(0).random(returns.shape) < 0.03] = np.nan
    for start, found in enumerate(cf.rolling_covariances(returns, 60, 1, "ledoit-wolf")):
        days = returns[start : start + 60]
        scaled = np.nan_to_num(days - np.nanmean(days, 0)) / np.sqrt(np.isfinite(days).mean(0))
        assert_allclose(found, ledoit_wolf(scaled)[0], rtol=1e-9)


def test_copies_of_an_asset_do_not_make_nonlinear_shrinkage_singular():
    returns = markets.returns(200, 20)
    returns[:, 7] = returns[:, 3]
    found = cf.rolling_covariances(returns, 200, 1, "nonlinear")[0]
    assert np.linalg.eigvalsh(found)[0] > 0.1 * np.linalg.eigvalsh(np.cov(returns.T))[1]


@pytest.mark.parametrize("shrinkage", ["ledoit-wolf", "nonlinear"])
@pytest.mark.parametrize(
    ("n", "half_life"), [(40, None), (150, None), (40, 30), (80, 30), (150, 20)]
)
def test_shrinking_comes_nearer_the_truth(shrinkage, n, half_life):
    truth = oracles.clipped(markets.correlations(1, n)[0], 400)
    returns = np.random.default_rng(0).multivariate_normal(np.zeros(n), truth, 1200)

    def risks(shrinkage):
        found = cf.rolling_covariances(returns, 120, 120, shrinkage, half_life=half_life)
        weights = np.linalg.pinv(found, hermitian=True).sum(1)
        weights /= weights.sum(1, keepdims=True)
        return np.linalg.norm(found - truth, axis=(1, 2)).mean(), (weights @ truth * weights).sum()

    assert np.less(risks(shrinkage), risks(None)).all()
