"""`gp.fit` with no option set."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from corrfast import gp
from corrfast.gp.model import Model
from corrfast.gp.panel import pair
from tests.markets import sp500_prices

DATES = pd.bdate_range("2024-01-01", periods=160)
MARKET, NOISE = (
    pd.Series(row, DATES) for row in np.random.default_rng(0).normal(0, 0.01, (2, 160))
)


def path(posterior):
    return posterior.draws["beta"].mean((0, 1))


@pytest.mark.parametrize("periods", [12, 160])
def test_a_constant_beta_is_that_of_least_squares(periods):
    x, y = MARKET[:periods], (1.3 * MARKET + 0.7 * NOISE)[:periods]
    posterior, slope = gp.fit(x, y, draws=500, rng=0), x @ y / (x @ x)
    assert path(posterior).mean() == pytest.approx(slope, abs=0.1)
    assert posterior.forecast(0.01, rng=0).beta.mean() == pytest.approx(slope, abs=0.25)
    assert posterior.summary().loc["level", "q50"] == pytest.approx(slope, abs=0.15)


def test_a_jump_is_followed_through_gaps_in_both_series():
    y = (np.repeat([0.5, 2], 80) * MARKET + 0.3 * NOISE).mask(np.arange(160) % 7 == 0)
    posterior = gp.fit(MARKET.drop(DATES[30:35]), y, draws=500, rng=0)
    np.testing.assert_allclose(path(posterior)[[40, 120]], [0.5, 2], atol=0.25)
    assert posterior.one_step_ahead().beta.iloc[100:].mean() == pytest.approx(2, abs=0.25)


@pytest.mark.parametrize("half_life", [None, 10])
def test_units_change_the_density_by_a_constant(half_life):
    data = gp.simulate(60, 2, [0.3, 0.2], [1, 9], rng=0, level=[1, 0])
    x_units, y_unit = np.array([1e9, 1e-3]), 1e-7
    one, other = (
        Model.build(pair(x, y), gp.Priors(), half_life, 1).kernels()
        for x, y in ((data.x, data.y), (data.x * x_units, data.y * y_unit))
    )
    points = np.random.default_rng(0).normal(0, 1, (8, one.dimension))
    moved = points.copy()
    moved[:, 4:6] += np.log(y_unit)
    assert np.ptp(one.log_densities(points) - other.log_densities(moved)) < 1e-8
    np.testing.assert_allclose(
        other.predict(moved)[0] * x_units / y_unit, one.predict(points)[0], atol=1e-10
    )


def test_units_only_rescale_a_fit():
    data = gp.simulate(rng=0, level=1)
    one, other = gp.fit(data.x, data.y, rng=0), gp.fit(1e12 * data.x, 1e-8 * data.y, rng=0)
    np.testing.assert_allclose(1e20 * path(other), path(one), atol=0.02)
    rhos = [np.quantile(fit.draws["rho"], [0.05, 0.5, 0.95]) for fit in (one, other)]
    np.testing.assert_allclose(*rhos, rtol=0.05)
    assert rhos[0][0] < data.rho < rhos[0][2] < 2


def test_a_prior_that_is_left_out_follows_the_data():
    def filled(priors):
        return Model.build(pair(MARKET, 2 * MARKET.to_numpy()[::-1]), priors, None, 1).by_factor

    assert filled(gp.Priors(alpha_scale=7))[:6] == pytest.approx((0, 7, 0, 0.5, 1 / 160, 6))
    assert filled(gp.Priors(rho_scale=50))[:6] == pytest.approx((0, 2, 5, 50, 0, 6))
    assert filled(gp.Priors(rho_shape=2)).rho_scale == pytest.approx(2 * 160**0.5)
    assert filled(replace(gp.NAYLOR, eta=5))[:6] == pytest.approx((0, 1, 5, 5, 0, 0))


def test_real_stocks_get_the_beta_of_least_squares():
    returns = np.log(sp500_prices()["2023-12-29":"2024"]).diff()[1:]
    market = returns.mean(axis=1)
    for name in ("JPM", "KO", "MSFT"):
        posterior = gp.fit(market, returns[name], draws=500, rng=0)
        slope = np.polyfit(market, returns[name], 1)[0]
        assert path(posterior).mean() == pytest.approx(slope, abs=0.25)
        assert posterior.forecast(0.01, rng=0).beta.mean() == pytest.approx(slope, abs=0.25)
