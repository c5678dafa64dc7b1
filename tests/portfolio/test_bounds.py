from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog, minimize

import corrfast as cf
from tests import markets

pytestmark = pytest.mark.usefixtures("isa")
both_calls = pytest.mark.parametrize("call", [cf.min_variance_weights, cf.hrp_weights])


def covariances(corr, seed=0, spread=0.5):
    vols = np.random.default_rng(seed).lognormal(-4, spread, corr.shape[:-1])
    return corr * vols[..., None] * vols[..., None, :]


@st.composite
def bounds_for(draw, n, shorts=True):
    """Loose, tight or pinned, and often such that a corner of the box spends the whole budget."""
    rng, kind = np.random.default_rng(draw(st.integers(0, 999))), draw(st.integers(0, 3))
    if kind == 0:
        return np.zeros(n), np.full(n, 1 / draw(st.integers(1, n)))
    centre, width = rng.dirichlet(np.ones(n)), draw(st.sampled_from([0.1, 1, 10])) / n
    low, high = (centre + sign * width * rng.choice([0, 0.5, 1, 1], n) for sign in (-1, 1))
    return (low if shorts and kind > 1 else low.clip(0)), high


def assert_optimal(weights, cov, low, high, accuracy=1e-9):
    """A convex function lies above its tangent, whose least value is a linear programme."""
    assert (weights >= low).all() and (weights <= high).all()
    assert weights.sum() == pytest.approx(1, abs=1e-12)
    slopes = cov @ weights / np.abs(cov * np.outer(weights, weights)).sum()
    box = np.column_stack(np.broadcast_arrays(low, high, weights)[:2])
    tight = {"dual_feasibility_tolerance": 1e-10, "primal_feasibility_tolerance": 1e-10}
    best = linprog(slopes, A_eq=[np.ones(len(cov))], b_eq=[1], bounds=box, options=tight)
    assert slopes @ weights - best.fun <= accuracy


@given(st.data(), st.integers(1, 70), st.integers(0, 999), st.sampled_from([0, 0.5, 2]))
def test_minimum_variance_is_optimal(data, n, seed, spread):
    cov = covariances(markets.correlations(1, n, seed)[0], seed, spread)
    low, high = data.draw(bounds_for(n))
    assert_optimal(cf.min_variance_weights(cov, bounds=(low, high)), cov, low, high)


@given(st.data(), st.sampled_from([3, 9, 20, 40]), st.sampled_from([0, 0.5]))
def test_ties_and_singular_matrices(data, n, spread):
    batch = covariances(markets.awkward(n)[[0, 1, 2, 3, 4, 5, 6, 8, 9, 10]], spread=spread)
    low, high = data.draw(bounds_for(n, shorts=False))
    for weights, cov in zip(cf.min_variance_weights(batch, bounds=(low, high)), batch, strict=True):
        assert_optimal(weights, cov, low, high)


def test_against_slsqp(dtype):
    cov = covariances(markets.correlations(1, 15)[0]) * 1e4
    expected = minimize(
        lambda w: w @ cov @ w,
        np.full(15, 1 / 15),
        jac=lambda w: 2 * cov @ w,
        bounds=[(-0.02, 0.15)] * 15,
        constraints={"type": "eq", "fun": lambda w: w.sum() - 1},
        tol=1e-15,
    ).x
    found = cf.min_variance_weights(cov.astype(dtype), bounds=(-0.02, 0.15))
    assert found.dtype == dtype and found.max() == dtype(0.15) and found.min() == dtype(-0.02)
    assert_allclose(found, expected, atol=1e-6)


def test_bounds_that_do_not_bind_change_nothing():
    batch = covariances(markets.correlations(5, 30))
    least = partial(cf.min_variance_weights, batch)
    assert_allclose(least(bounds=(None, None)), least(), atol=1e-12)
    assert_allclose(least(bounds=(0, None)), least(True), atol=1e-12)
    assert_allclose(least(True, bounds=(-1, 1)), least(True), atol=1e-12)
    assert_allclose(cf.hrp_weights(batch, bounds=(-1, 1)), cf.hrp_weights(batch), atol=1e-15)


def test_copies_share_alike_and_cash_is_capped():
    twins = markets.with_twin(markets.correlations(1, 8)[0])
    weights = cf.min_variance_weights(twins, vols=1, bounds=(0.01, 0.3))
    assert weights[0] == pytest.approx(weights[-1], abs=1e-6)
    for cov, vols in ((np.diag([0.0, 1, 1]), None), (np.eye(3), [0, 1, 1])):
        assert_allclose(cf.min_variance_weights(cov, vols=vols, bounds=(0, 0.5)), [0.5, 0.25, 0.25])


def test_short_positions_may_not_hedge_away_a_short_history():
    cov = np.cov(markets.returns(10, 40).T)
    with pytest.raises(ValueError, match="many portfolios without risk"):
        cf.min_variance_weights(cov, bounds=(-1, 1))
    with pytest.raises(ValueError, match="not positive semidefinite"):
        cf.min_variance_weights(markets.indefinite(9), vols=1, bounds=(0, 0.2))


@given(st.data(), st.integers(1, 40), st.integers(0, 999))
def test_hrp_keeps_within_its_bounds(data, n, seed):
    low, high = data.draw(bounds_for(n))
    weights = cf.hrp_weights(covariances(markets.correlations(1, n, seed)[0]), bounds=(low, high))
    assert (weights >= low.clip(0)).all() and (weights <= high).all()
    assert weights.sum() == pytest.approx(1, abs=1e-12)


@both_calls
def test_bounds_by_name_and_by_matrix(call):
    cov = markets.return_table(90, 4).cov()
    caps = pd.Series([0.1, 0.2, 0.3, 0.4], cov.columns)
    for high in (caps[::-1], caps.to_dict(), caps.to_numpy()):
        assert_allclose(call(cov, bounds=(0, high)), caps, atol=1e-12)
    each = np.array([caps, caps[::-1]])
    assert_allclose(call(np.array([cov, cov]), bounds=(0, each)), each, atol=1e-12)
    assert_array_equal(call(np.eye(10), vols=range(1, 11), bounds=(0.1, 0.1)), [0.1] * 10)


@both_calls
@pytest.mark.parametrize(
    ("bounds", "cause"),
    [
        ((0, 0.2), "upper bounds of its 4 assets sum to 0.8"),
        ((0.3, 1), "lower bounds of its 4 assets sum to 1.2"),
        (([0, 0.5, 0, 0], 0.4), "asset 'S1' has the lower bound 0.5 and the upper bound 0.4"),
        ((np.nan, 1), "lower bound nan"),
        ((0, {"S0": 1}), "upper bound has no entry for 'S1'"),
        ((0, [1, 1]), r"upper bound must be a number or have shape \(4,\)"),
        (0.5, r"must be \(low, high\)"),
    ],
)
def test_bounds_that_cannot_hold(call, bounds, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        call(markets.return_table(90, 4).cov(), bounds=bounds)


def test_the_date_on_which_too_few_assets_remain():
    cov = cf.rolling_covariances(markets.changing_universe(), 100, "month", labelled=True)
    with pytest.raises(ValueError, match=r"matrix of 2020-05-29: .* its 5 assets sum to 0.9"):
        cf.min_variance_weights(cov, bounds=(0, 0.18))
