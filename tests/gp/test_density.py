"""The kernels against a dense Gaussian and finite differences."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from corrfast import gp
from corrfast.gp.model import Model
from corrfast.gp.panel import pair
from tests.dense_gp import Dense, weighted_covariances

pytestmark = pytest.mark.usefixtures("isa")

# The kernel changes its method at 48 / 8.5 = 5.647.
RHOS = [
    [0.05],
    [0.4],
    [1],
    [3],
    [5.64],
    [5.65],
    [12],
    [80],
    [1e4],
    [0.7, 9, 2],
    [30, 7],
    [*range(1, 10)],
]
PRIORS = gp.Priors(
    alpha_location=0.5, alpha_scale=0.7, rho_shape=3, rho_scale=8, sigma_scale=2.5, eta=5
)


def case(rho, periods=60, assets=3, seed=0, gaps=0.15, half_life=None, priors=PRIORS):
    """A model with gaps in its data, its kernels, and a point with the given rho."""
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=(periods, assets, len(rho))), rng.normal(size=(periods, assets))
    if gaps:
        x[rng.random(x.shape) < gaps] = 0
        x[rng.random(periods) < gaps] = 0
        y[2:][rng.random(y[2:].shape) < gaps] = np.nan
        y[2:][rng.random(periods - 2) < gaps] = np.nan
    # The second factor has no level, so that both kinds are always tested together.
    priors = replace(priors, level_scale=np.resize([1.5, 0, 0.4], len(rho)))
    model = Model.build(pair(x, y), priors, half_life, workers=2)
    kernels = model.kernels()
    point = rng.normal(0, 0.5, kernels.dimension)
    point[: len(rho)] += 4
    point[len(rho) : 2 * len(rho)] = np.log(rho)
    return model, kernels, point


def dense(model, kernels, point):
    values = kernels.constrain(point)
    covariance = values["omega"] * np.outer(values["sigma"], values["sigma"])
    return Dense(
        model.panel.x,
        model.panel.y,
        values["alpha"],
        values["rho"],
        covariance,
        model.priors.level_scale,
    )


def check_gradient(kernels, point):
    size = kernels.dimension
    value, gradient = kernels.density(np.zeros(size), np.eye(size)).evaluate(point)
    steps = 1e-5 * np.eye(size)
    differences = kernels.log_densities(point + steps) - kernels.log_densities(point - steps)
    assert value == pytest.approx(kernels.log_densities(point), rel=1e-13)
    np.testing.assert_allclose(gradient, differences / 2e-5, rtol=1e-6, atol=1e-6)


@pytest.mark.parametrize("rho", RHOS, ids=str)
def test_the_likelihood_is_that_of_the_dense_gaussian(rho):
    model, kernels, point = case(rho, periods=130)
    expected = dense(model, kernels, point).log_likelihood()
    assert kernels.predict(point)[2].sum() == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("half_life", [None, 8])
@pytest.mark.parametrize("rho", RHOS, ids=str)
def test_the_gradient_matches_finite_differences(rho, half_life):
    check_gradient(*case(rho, half_life=half_life)[1:])


@given(
    st.lists(st.floats(-3, 6).map(np.exp), min_size=1, max_size=4),
    st.integers(2, 40),
    st.integers(1, 5),
    st.integers(0, 99),
)
def test_any_shape_has_the_right_likelihood_and_gradient(rho, periods, assets, seed):
    model, kernels, point = case(rho, periods, assets, seed)
    expected = dense(model, kernels, point).log_likelihood()
    assert kernels.predict(point)[2].sum() == pytest.approx(expected, rel=1e-10, abs=1e-10)
    check_gradient(kernels, point)


def test_the_prior_is_the_stated_one_times_the_jacobian():
    model, kernels, point = case([2, 7], assets=4)

    def flat(at):
        values = kernels.constrain(at)
        omega = values.pop("omega")
        return np.r_[*values.values(), omega[np.tril_indices(4, -1)]]

    def expected(at):
        values = kernels.constrain(at)
        jacobian = [(flat(at + step) - flat(at - step)) / 2e-6 for step in 1e-6 * np.eye(len(at))]
        return (
            stats.norm(0.5, 0.7).logpdf(values["alpha"]).sum()
            + stats.invgamma(3, scale=8).logpdf(values["rho"]).sum()
            + stats.halfcauchy(scale=2.5).logpdf(values["sigma"]).sum()
            + (5 - 1) * np.linalg.slogdet(values["omega"])[1]
            + np.linalg.slogdet(jacobian)[1]
            + dense(model, kernels, at).log_likelihood()
        )

    points = point + np.random.default_rng(1).normal(0, 0.7, (5, len(point)))
    assert np.ptp(kernels.log_densities(points) - [expected(at) for at in points]) < 1e-6


def test_the_default_prior_of_rho_spans_the_series():
    model, kernels, point = case([1], priors=gp.Priors())
    rhos = np.geomspace(0.1, 500, 9)
    points = np.tile(point, (9, 1))
    points[:, 1] = np.log(rhos)
    priors = kernels.log_densities(points) - [
        dense(model, kernels, at).log_likelihood() for at in points
    ]
    assert np.ptp(priors + 0.5 / rhos + rhos / 60) < 1e-8
    check_gradient(kernels, points[6])


def test_a_weighted_covariance_uses_earlier_returns_after_its_warm_up():
    model, kernels, point = case([1.5, 8], gaps=0, half_life=10)
    values, y = kernels.constrain(point), model.panel.y.copy()
    covariances = weighted_covariances(y, 10)[:-1] * (1 + 1e-6 * np.eye(3))
    y[:10] = np.nan
    expected = Dense(
        model.panel.x, y, values["alpha"], values["rho"], covariances, model.priors.level_scale
    )
    assert kernels.predict(point)[2].sum() == pytest.approx(expected.log_likelihood(), rel=1e-11)


@pytest.mark.parametrize("rho", [[1], [20], [0.7, 9]], ids=str)
def test_a_step_ahead_conditions_on_earlier_returns_only(rho):
    model, kernels, point = case(rho, periods=25)
    oracle, (means, variances, scores) = dense(model, kernels, point), kernels.predict(point)
    for t in range(1, 25):
        mean, covariance = oracle.beta(before=t)
        np.testing.assert_allclose(means[t], mean.reshape(25, -1)[t], atol=1e-11)
        np.testing.assert_allclose(variances[t], np.diag(covariance).reshape(25, -1)[t], rtol=1e-9)
        assert scores[t] == pytest.approx(oracle.log_likelihood(t + 1) - oracle.log_likelihood(t))


@pytest.mark.parametrize("rho", [[0.05], [1], [3], [7], [200], [0.7, 9, 2, 4]], ids=str)
def test_beta_is_drawn_from_its_exact_conditional(rho):
    model, kernels, point = case(rho, periods=16)
    mean, covariance = dense(model, kernels, point).beta()
    count = 8000
    paths, _ = kernels.draw_beta(np.tile(point, (count, 1)), np.random.default_rng(0))
    # Whitening shows an error in any direction. Those that a smooth path never takes stay at 0.
    variances, directions = np.linalg.eigh(covariance)
    errors, taken = directions.T @ (paths.reshape(count, -1) - mean).T, variances > 1e-11
    white = errors[taken] / np.sqrt(variances[taken, None])
    assert np.abs(white.mean(1)).max() < 4.5 / count**0.5
    assert np.abs(np.cov(white) - np.eye(len(white))).max() < 6 / count**0.5
    assert np.abs(errors[~taken]).max(initial=0) < 1e-4


@pytest.mark.parametrize("rho", [1, 20])
def test_the_level_is_drawn_with_its_path(rho):
    model, kernels, point = case([rho], periods=16)
    oracle, count = dense(model, kernels, point), 8000
    paths, levels = kernels.draw_beta(np.tile(point, (count, 1)), np.random.default_rng(0))
    with_returns = 1.5**2 * model.panel.x[~np.isnan(model.panel.y)][:, 0]
    weights = np.linalg.solve(oracle.covariance, with_returns)
    assert levels.mean() == pytest.approx(weights @ oracle.y, abs=4 * levels.std() / count**0.5)
    assert levels.var() == pytest.approx(1.5**2 - weights @ with_returns, rel=0.06)
    found = np.cov(paths[..., 0].T, levels.T)[-1, :-1]
    error = levels.std() * paths.std(0).max() / count**0.5
    np.testing.assert_allclose(found, 1.5**2 - weights @ oracle.cross, atol=5 * error)


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf, 800, -800])
def test_a_point_that_overflows_is_impossible(value):
    _, kernels, point = case([1])
    density = kernels.density(np.zeros_like(point), np.eye(len(point))).evaluate
    for index in (1, 2):
        extreme = np.where(np.arange(len(point)) == index, value, point)
        assert density(extreme)[0] == kernels.log_densities(extreme) == -np.inf
    assert np.isfinite(density(point)[0])


@pytest.mark.parametrize("sigma", [1e-3, 1e-4, 1e-5])
def test_an_asset_with_almost_no_noise_costs_few_digits(sigma):
    """Two betas can explain one asset entirely, so chains do visit such points."""
    model, kernels, point = case([1, 7], gaps=0)
    point[4] = np.log(sigma)
    expected = dense(model, kernels, point).log_likelihood()
    assert kernels.predict(point)[2].sum() == pytest.approx(expected, abs=1e-12 / sigma**2)
