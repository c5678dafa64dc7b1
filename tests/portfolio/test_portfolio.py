import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import corrfast as cf
from tests import markets, oracles

pytestmark = pytest.mark.usefixtures("isa")
CALLS = {
    "hrp": cf.hrp_weights,
    "least": cf.min_variance_weights,
    "long": lambda cov, **options: cf.min_variance_weights(cov, True, **options),
}
every_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


def scaled(corr, seed=0):
    vols = np.random.default_rng(seed).uniform(0.005, 0.04, corr.shape[:-1])
    return corr * (vols[..., None] * vols[..., None, :]), vols


def assert_best_long_only(weights, cov, tolerance=1e-9):
    """Convexity bounds the gap to the optimum by the variance less the least marginal risk."""
    assert weights.min() >= 0 and weights.sum() == pytest.approx(1, abs=tolerance)
    marginal = cov @ weights
    assert weights @ marginal - marginal.min() <= tolerance * cov.diagonal().mean()


@pytest.mark.parametrize("n", [2, 3, 7, 40])
@pytest.mark.parametrize("method", ["single", "ward", "average", "complete"])
@pytest.mark.parametrize("order", ["tree", "scipy"])
def test_hrp_follows_the_textbook_loop(n, method, order):
    cov, _ = scaled(markets.correlations(5, n))
    expected = [oracles.hrp_weights(one, method, order) for one in cov]
    assert_allclose(cf.hrp_weights(cov, method, order), expected, rtol=1e-11)


def test_hrp_bisects_the_optimal_order():
    corr = markets.correlations(4, 30)
    cov, _ = scaled(corr)
    orders = cf.leaf_order(corr, "ward", "sqrt")
    expected = list(map(oracles.bisected, cov, orders, strict=True))
    assert_allclose(cf.hrp_weights(cov, "ward", "optimal"), expected, rtol=1e-11)


@pytest.mark.parametrize("n", [1, 2, 3, 5, 8, 33, 100, 129, 350])
def test_min_variance_solves_its_equations(n, dtype):
    cov = scaled(markets.correlations(2, n))[0].astype(dtype)
    solution = np.linalg.solve(cov.astype(float), np.ones(n))
    weights = cf.min_variance_weights(cov)
    assert weights.dtype == dtype
    assert_allclose(weights, solution / solution.sum(1)[:, None], atol=1e3 * np.finfo(dtype).eps)


@given(st.integers(1, 40), st.integers(3, 80), st.sampled_from([0, 0.7, 2]), st.integers(0, 999))
def test_long_only_is_optimal_at_any_rank(n, days, market, seed):
    corr = markets.correlations(1, n, seed, days, market)[0]
    cov, vols = scaled(corr, seed)
    assert_best_long_only(cf.min_variance_weights(cov, long_only=True), cov)
    single = cf.min_variance_weights(corr.astype(np.float32), True, vols)
    assert_best_long_only(single.astype(float), cov, 1e-5)


def test_long_only_agrees_with_every_choice_of_assets():
    for cov in scaled(markets.correlations(10, 6, market=2))[0]:
        candidates = []
        for held in itertools.product([False, True], repeat=6):
            held, weights = np.flatnonzero(held), np.zeros(6)
            weights[held] = np.linalg.solve(cov[np.ix_(held, held)], np.ones(len(held)))
            if len(held) and weights.min() >= 0:
                candidates.append(weights / weights.sum())
        best = min(candidates, key=lambda weights: weights @ cov @ weights)
        assert_allclose(cf.min_variance_weights(cov, long_only=True), best, atol=1e-12)


def test_long_only_on_ties_and_singular_matrices():
    for corr in markets.awkward(12)[:-1]:
        if np.linalg.eigvalsh(corr)[0] > -1e-12:
            assert_best_long_only(cf.min_variance_weights(corr, True, vols=1), corr)


@every_call
def test_correlations_with_vols_are_covariances(call):
    corr = markets.correlations(6, 9).reshape(2, 3, 9, 9)
    cov, vols = scaled(corr)
    assert_allclose(call(corr, vols=vols), call(cov), atol=1e-12)
    assert_allclose(call(corr[:, ::2], vols=vols[:, ::2]), call(cov)[:, ::2], atol=1e-12)
    assert_allclose(call(corr, vols=vols[0, 0])[0, 0], call(cov[0, 0]), atol=1e-12)
    assert_allclose(call(corr, vols=1), call(corr * 1e-200), atol=1e-12)
    assert call(cov[:0]).shape == (0, 3, 9)
    assert_array_equal(call(cov, workers=1), call(cov, workers=3))


@every_call
def test_labels_survive_and_align_the_vols(call):
    cov = cov_frame = pd.DataFrame(markets.returns(100, 4), columns=list("DBCA")).cov()
    vols = pd.Series(np.sqrt(np.diag(cov)), cov.index)
    corr = cov / np.outer(vols, vols)
    expected = pd.Series(call(cov.to_numpy()), list("DBCA"))
    pd.testing.assert_series_equal(call(cov_frame), expected)
    pd.testing.assert_series_equal(call(corr, vols=vols.sort_index()), expected)
    with pytest.raises(ValueError, match="no entry for 'B'"):
        call(corr, vols=vols.drop("B"))


@every_call
def test_refusals(call):
    corr = markets.correlations(3, 5)
    cov, vols = scaled(corr)
    with pytest.raises(ValueError, match=r"matrix 1 is a correlation matrix.*vols="):
        call(np.stack([cov[0], corr[1]]))
    with pytest.raises(ValueError, match="not a correlation matrix"):
        call(cov, vols=vols)
    for bad in (-1, np.nan, np.inf, [1, 2], np.ones((2, 5))):
        with pytest.raises(ValueError, match="vols must"):
            call(corr, vols=bad)
    for bad in ([[2, 3], [3, 2]], [[-2, 0], [0, 2]], [[0, 1], [1, 2]]):
        with pytest.raises(ValueError, match="not positive semidefinite"):
            call(bad)
    with pytest.raises(ValueError, match="not positive semidefinite"):
        call(markets.equicorrelated(8, -0.6), vols=1)


def test_copies_of_an_asset_share_its_weight(dtype):
    cov, _ = scaled(markets.correlations(1, 30)[0])
    order = [*range(30), 0]
    expected = cf.min_variance_weights(cov)[order]
    expected[[0, -1]] /= 2
    weights = cf.min_variance_weights(cov[np.ix_(order, order)].astype(dtype))
    assert_allclose(weights, expected, atol=2e-5)
    assert_allclose(cf.min_variance_weights(np.ones((4, 4), dtype), vols=1), 0.25, atol=1e-4)


@pytest.mark.parametrize("long_only", [False, True])
def test_the_one_riskless_portfolio_is_found(long_only):
    hedge = [[4, -2, 0], [-2, 1, 0], [0, 0, 3]]
    assert_allclose(cf.min_variance_weights(hedge, long_only), [1 / 3, 2 / 3, 0], atol=1e-12)
    assert_array_equal(cf.min_variance_weights(np.diag([2.0, 0, 3]), long_only), [0, 1, 0])


@pytest.mark.parametrize("days", [5, 25, 39])
def test_fewer_days_than_assets(days, dtype):
    cov, _ = scaled(markets.correlations(1, 40, days=days)[0])
    with pytest.raises(ValueError, match=r"singular.*shrink"):
        cf.min_variance_weights(cov.astype(dtype))
    assert_allclose(cf.hrp_weights(cov.astype(dtype)), oracles.hrp_weights(cov), rtol=1e-4)


def test_hrp_needs_risk_to_share_out():
    with pytest.raises(ValueError, match="without variance"):
        cf.hrp_weights(np.diag([2.0, 0, 3]))
    assert cf.hrp_weights([[4.0]]).tolist() == [1]
    assert_allclose(cf.hrp_weights([[4, -2], [-2, 1]]), [0.2, 0.8])


@given(st.integers(2, 30), st.floats(0, 1), st.integers(0, 999))
def test_stress_hits_the_level_and_keeps_validity_and_ranks(n, place, seed):
    corr = markets.correlations(2, n, seed, days=20)
    level = place - (1 - place) / (n - 1)
    moved = cf.stress(corr, level)
    assert_allclose(cf.pack(moved).mean(1), level, atol=1e-12)
    assert_array_equal(moved, moved.mT)
    assert (moved.diagonal(0, 1, 2) == 1).all() and np.linalg.eigvalsh(moved).min() > -1e-12
    ranked = np.take_along_axis(cf.pack(moved), cf.pack(corr).argsort(), 1)
    assert (np.diff(ranked) >= 0).all()


def test_stress_by_hand_with_labels_and_many_levels(dtype):
    corr = np.array([[1, 0.2, 0.6], [0.2, 1, 0.4], [0.6, 0.4, 1]], dtype)
    frame = pd.DataFrame(corr, list("xyz"), list("xyz"))
    moved = cf.stress(frame, 0.7)
    assert list(moved) == list(moved.index) == list("xyz") and (moved.dtypes == dtype).all()
    expected = [[0.6, 0.8, 0.7], [0.2, 0.6, 0.4], [-0.15, 0.05, -0.05]]
    assert_allclose(cf.pack(moved), expected[0], atol=1e-6)
    for source in (frame, np.stack([corr] * 3)):
        assert_allclose(cf.pack(cf.stress(source, [0.7, 0.4, -0.05])), expected, atol=1e-6)


@pytest.mark.parametrize(
    ("corr", "level", "message"),
    [
        (np.eye(3), 1.1, "between -0.5 and 1"),
        (np.eye(3), np.nan, "impossible"),
        (np.eye(1), 0.5, "one asset"),
        (2 * np.eye(3), 0.5, "covariance"),
        (markets.indefinite(9), 0.5, "`nearest`"),
        (np.stack([np.eye(3)] * 2), [0.1] * 3, r"shape \(2,\)"),
    ],
)
def test_stress_refusals(corr, level, message):
    with pytest.raises(ValueError, match=message):
        cf.stress(corr, level)


def test_a_close_pair_in_float32_is_not_taken_for_copies():
    returns = markets.returns(600, 200)
    returns[:, 1] = returns[:, 0] + 0.006 * returns[:, 1]
    cov = np.cov(returns.T).astype(np.float32)
    solution = np.linalg.solve(cov.astype(float), np.ones(200))
    assert_allclose(cf.min_variance_weights(cov), solution / solution.sum(), atol=1e-5)


@pytest.mark.parametrize("least", [1e-2, 1e-4, 1e-6, 1e-9])
def test_large_min_variance_is_exact_however_near_singular(least):
    corr = (1 - least) * markets.correlations(1, 210, days=150) + least * np.eye(210)
    cov = scaled(corr)[0][0]
    weights = cf.min_variance_weights(cov)
    marginal = cov @ weights
    assert np.ptp(marginal) <= 210 * np.finfo(float).eps * (np.abs(cov) @ np.abs(weights)).max()


def test_copies_share_their_weight_in_a_large_matrix(dtype):
    corr = markets.with_twin(markets.correlations(1, 210)[0]).astype(dtype)
    weights = cf.min_variance_weights(corr, vols=1)
    assert weights[0] == pytest.approx(weights[-1], rel=1e-2)


@pytest.mark.parametrize("n", [3, 5, 8, 12])
def test_small_matrices_do_not_feel_their_neighbours(n):
    corr = markets.correlations(19, n)
    corr[[1, 8]] = markets.with_twin(corr[1])
    vols = scaled(corr)[1]
    vols[[1, 8]], vols[[4, 18], 1] = 0.01, 0
    alone = [cf.min_variance_weights(one, vols=own) for one, own in zip(corr, vols, strict=True)]
    assert_array_equal(cf.min_variance_weights(corr, vols=vols), alone)
    assert_array_equal(cf.stress(corr, 0.6), [cf.stress(one, 0.6) for one in corr])


@pytest.mark.parametrize("n", [5, 70])
@pytest.mark.parametrize(
    "call", [lambda corr: cf.stress(corr, 0.6), lambda corr: cf.min_variance_weights(corr, vols=1)]
)
def test_the_first_fault_is_named_even_if_it_is_slight(call, n):
    batch = markets.correlations(8, n)
    batch[4] = np.ones((n, n))
    batch[5] = markets.equicorrelated(n, -(1 + 3e-7 * n) / (n - 1))
    batch[6, 0, 1] = np.nan
    with pytest.raises(ValueError, match="matrix 5 is not positive semidefinite"):
        call(batch)


@given(st.integers(45, 135), st.integers(-14, 14), st.booleans())
def test_large_min_variance_at_any_size_and_scale(dtype, n, exponent, with_vols):
    corr = markets.correlations(1, n, days=2 * n)[0].astype(dtype)
    vols = scaled(corr)[1] * 10.0**exponent
    cov = corr * np.outer(vols, vols)
    cov = cov if with_vols else cov.astype(dtype)
    solution = np.linalg.solve(cov.astype(float), np.ones(n))
    weights = cf.min_variance_weights(corr if with_vols else cov, vols=vols if with_vols else None)
    allowed = 1e-12 if dtype == np.float64 else 2e-7
    assert_allclose(
        weights, solution / solution.sum(), rtol=0, atol=allowed * np.abs(weights).max()
    )


def test_large_min_variance_keeps_the_special_cases(dtype):
    corr = markets.correlations(1, 130)[0].astype(dtype)
    cov, vols = scaled(corr)
    with pytest.raises(ValueError, match="is a correlation matrix"):
        cf.min_variance_weights(corr)
    with pytest.raises(ValueError, match="not a correlation matrix"):
        cf.min_variance_weights(cov.astype(dtype), vols=vols)
    vols[3] = cov[3] = cov[:, 3] = 0
    assert_array_equal(cf.min_variance_weights(corr, vols=vols), np.eye(130)[3])
    assert_array_equal(cf.min_variance_weights(cov.astype(dtype)), np.eye(130)[3])
