import numpy as np
import pandas as pd
import pytest
from scipy.special import logsumexp

from corrfast import gp
from tests.dense_gp import Dense, weighted_covariances

DATA = gp.simulate(45, 2, alpha=0.5, rho=3, rng=1)
DATES = pd.date_range("2020-01-03", periods=45, freq="W-FRI")
Y = pd.DataFrame(DATA.y, DATES, ["EUR", "JPY"])
Y.iloc[7], Y.iloc[9, 0] = np.nan, np.nan
X = pd.DataFrame(np.roll(DATA.x, -1, 0), DATES, Y.columns)  # leads the returns by a period


@pytest.fixture(scope="module")
def early():
    return gp.fit(X, Y[:41], rng=0, lag=1)


def oracles(posterior, y, step):
    """The dense model of the periods after the first, for one draw in `step`."""
    flat = {name: np.concatenate(draws)[::step] for name, draws in posterior.draws.items()}
    level = (
        3 * np.mean((DATA.x[1:41] ** 2 / np.nanmean(y[1:41] ** 2, 0))[~np.isnan(y[1:41])]) ** -0.5
    )
    for alpha, rho, sigma, omega in zip(
        *map(flat.get, ("alpha", "rho", "sigma", "omega")), strict=True
    ):
        covariance = omega * np.outer(sigma, sigma)
        yield Dense(DATA.x[1:, :, None], y[1:], alpha, rho, covariance, level), covariance


def test_a_forecast_has_the_moments_of_the_dense_model(early):
    forecast = early.forecast(X[40:44][["JPY", "EUR"]], rng=0)
    assert (forecast.beta.shape, forecast.y.shape) == ((4, 1000, 4), (4, 1000, 4, 2))
    models = list(oracles(early, Y[:41].reindex(DATES).to_numpy(), 10))
    means, covariances = map(np.array, zip(*(model.beta() for model, _ in models), strict=True))
    beta = np.concatenate(forecast.beta)
    np.testing.assert_allclose(beta.mean(0), means.mean(0)[40:], atol=0.03)
    np.testing.assert_allclose(
        np.cov(beta.T), (covariances.mean(0) + np.cov(means.T))[40:, 40:], atol=0.02
    )
    noise = (forecast.y - forecast.beta[..., None] * DATA.x[41:]).reshape(-1, 2)
    np.testing.assert_allclose(
        np.cov(noise.T), np.mean([sigma for _, sigma in models], 0), atol=0.006
    )


def test_a_lagged_fit_forecasts_from_its_last_exposures(early):
    expected = early.forecast(rng=0).y
    for x_new in (X[40:41], X.iloc[40][::-1], DATA.x[41], DATA.x[41:42]):
        np.testing.assert_array_equal(early.forecast(x_new, rng=0).y, expected)


def test_a_weighted_forecast_uses_the_latest_covariance():
    posterior = gp.fit(DATA.x, DATA.y, rng=0, covariance="ewma", half_life=5)
    noise = posterior.forecast(np.zeros((5, 2)), rng=0).y.reshape(-1, 2)
    np.testing.assert_allclose(np.cov(noise.T), weighted_covariances(DATA.y, 5)[-1], atol=0.015)
    assert posterior.one_step_ahead().log_score.isna().tolist() == [True] * 5 + [False] * 40
    with pytest.raises(ValueError, match="x_new needs a row"):
        posterior.forecast()


def test_a_held_out_period_has_the_dense_model_s_score(early):
    ahead = early.one_step_ahead(X, Y)
    models = [model for model, _ in oracles(early, Y.to_numpy(), 8)]
    scores = [model.log_likelihood(41) - model.log_likelihood(40) for model in models]
    means, variances = np.array(
        [(mean[40], cov[40, 40]) for mean, cov in (m.beta(40) for m in models)]
    ).T
    assert ahead.log_score[DATES[41]] == pytest.approx(logsumexp(scores, b=1 / len(scores)))
    assert ahead.beta[DATES[41]] == pytest.approx(means.mean())
    assert ahead.beta_sd[DATES[41]] == pytest.approx(np.sqrt(variances.mean() + means.var()))
    assert list(ahead.held_out[ahead.held_out].index) == list(DATES[41:])
    assert list(ahead.log_score[ahead.log_score.isna()].index) == [DATES[7]]
    assert "first 40 periods" in ahead.note
    assert "seen all 40 periods" in early.one_step_ahead().note


def test_no_prediction_sees_its_own_period(early):
    x, y = X.copy(), Y.copy()
    x.iloc[42:], y.iloc[42:] = 5, 5
    before, after = early.one_step_ahead(X, Y), early.one_step_ahead(x, y)
    pd.testing.assert_series_equal(before.beta[: DATES[42]], after.beta[: DATES[42]])
    assert before.beta[DATES[43]] != after.beta[DATES[43]]
    same_returns = early.one_step_ahead(x, Y).log_score
    assert same_returns[DATES[42]] == before.log_score[DATES[42]]


def test_data_that_do_not_fit_are_refused(early):
    with pytest.raises(ValueError, match="must begin with the fitted data"):
        early.one_step_ahead(X[5:], Y[5:])
    with pytest.raises(ValueError, match="both x and y"):
        early.one_step_ahead(X)
    with pytest.raises(ValueError, match="lacks the asset 'JPY'"):
        early.forecast(X[["EUR"]])
    with pytest.raises(ValueError, match="2 assets"):
        early.forecast(np.ones((1, 3)))


def test_arviz_gets_the_draws_with_their_labels(early):
    data = early.to_arviz()
    chosen = data.posterior.sel(period=DATES[3], asset="JPY", other_asset="EUR")
    np.testing.assert_array_equal(chosen["beta"], early.draws["beta"][..., 2])
    np.testing.assert_array_equal(chosen["omega"], early.draws["omega"][..., 1, 0])
    assert data.sample_stats["diverging"].shape == (4, 1000)
    assert early.summary().loc["omega[JPY, EUR]", "mean"] == pytest.approx(chosen["omega"].mean())
    assert early.summary(beta=True).index[-1] == "beta[2020-10-09]"
