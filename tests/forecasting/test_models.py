from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
from numpy.testing import assert_allclose, assert_array_equal

import corrfast as cf
from corrfast import forecasting
from corrfast.forecasting.covariance_network import predict
from corrfast.forecasting.features import Features, measure, prepare
from corrfast.forecasting.loading import BUNDLED
from corrfast.forecasting.objectives import covariance_loss, fair_score
from corrfast.storage.tensors import save_tensors
from tests import markets

STORED = Path(__file__).parents[1] / "stored"


def weekly(days=300, assets=6):
    return pd.DataFrame(
        markets.returns(days, assets), pd.date_range("2016", periods=days, freq="W")
    )


def test_the_bundled_model_is_small_and_has_seen_nothing_after_2014():
    assert BUNDLED.stat().st_size < 1e6
    assert forecasting.load().card["last_date"] <= "2014-12-31"


def test_a_stored_model_of_version_1_forecasts_as_it_did():
    """Features are part of the format: a change to them needs a new version."""
    stored = np.load(STORED / "forecaster_v1.npz")
    outlook = cf.forecast(stored["returns"], model=STORED / "forecaster_v1.safetensors")
    assert_allclose(outlook.covariance, stored["covariance"], rtol=2e-3)
    assert_allclose(outlook.sample_returns(2, rng=0), stored["paths"], atol=2e-4)


def test_other_files_are_refused(tmp_path):
    with pytest.raises(ValueError, match="not a corrfast forecaster"):
        forecasting.load(STORED / "v1.profile")
    save_tensors(tmp_path / "newer", "forecaster", 2, {}, {})
    with pytest.raises(ValueError, match="upgrade corrfast"):
        forecasting.load(tmp_path / "newer")
    save_tensors(tmp_path / "empty", "forecaster", 1, {}, {})
    with pytest.raises(ValueError, match="does not hold the weights"):
        forecasting.load(tmp_path / "empty")
    with pytest.raises(TypeError, match=r"forecasting\.train"):
        cf.forecast(markets.returns(99, 2), model=3)


def test_pytorch_runs_the_network_as_numpy_does():
    features, weights = (
        measure(prepare(markets.returns(200, 12)), 21, 1),
        forecasting.load().weights,
    )
    batch = Features(*(torch.tensor(np.stack([field, field])) for field in features))
    found = predict(torch, {name: torch.tensor(array) for name, array in weights.items()}, batch)
    assert_allclose(found.covariance()[1], predict(np, weights, features).covariance(), atol=1e-4)


def test_the_covariance_loss_has_the_gradient_of_its_plain_form():
    rng = np.random.default_rng(0)
    cov = torch.tensor(markets.correlations(1, 5), dtype=torch.float32, requires_grad=True)
    future = torch.tensor(rng.standard_normal((1, 10, 5)), dtype=torch.float32)
    scales = torch.tensor(rng.uniform(0.5, 2, (1, 5)), dtype=torch.float32)
    holdings = torch.linalg.solve(cov[0], 1 / scales[0])
    holdings = holdings / (holdings / scales[0]).sum()
    realised, promised = (future[0] @ holdings).square().mean(), holdings @ cov[0] @ holdings
    plain = (
        -torch.distributions.MultivariateNormal(torch.zeros(5), cov).log_prob(future[0]).mean() / 5
        + 0.1 * (realised + promised.detach() / 10).log()
        + 0.02 * (realised.detach() / promised + promised.log())
    )
    ours, theirs = (
        torch.autograd.grad(loss, cov)[0] for loss in (covariance_loss(cov, future, scales), plain)
    )
    assert_allclose(ours + ours.mT, theirs + theirs.mT, atol=1e-5)


def test_the_scenario_score_is_least_for_the_true_spread_even_with_few_draws():
    normal = torch.randn((100_000, 5, 1), generator=torch.Generator().manual_seed(0))
    scores = [fair_score(width * normal[:, 1:], normal[:, :1]) for width in (0.9, 1, 1.1)]
    assert np.argmin(scores) == 1


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.cuda)])
def test_a_model_of_weekly_rows_serves_them_and_no_others(device, tmp_path):
    returns, before = weekly(), forecasting.load().weights
    model = forecasting.train({"weekly": returns}, 6, device, rng=0)
    assert model.card["last_date"] == str(returns.index[-1].date())
    assert all(not np.array_equal(model.weights[name], before[name]) for name in before)
    model.save(tmp_path / "weekly")
    expected = cf.forecast(returns, 4, model).covariance
    assert cf.forecast(returns, 4, tmp_path / "weekly").covariance.equals(expected)
    with pytest.raises(ValueError, match="trained on rows 7 days apart"):
        cf.forecast(np.log(markets.prices(99, 3)).diff(), model=model)


def test_a_seed_decides_the_training_and_the_start_stays_as_it_was():
    returns = markets.returns(200, 3)
    before = cf.forecast(returns).covariance
    one, other = (forecasting.train([returns], 3, "cpu", rng=1) for _ in range(2))
    for name in one.weights:
        assert_array_equal(one.weights[name], other.weights[name])
    assert_array_equal(cf.forecast(returns).covariance, before)


def test_training_corrects_a_wrong_level():
    returns = markets.returns(500, 8)
    start = forecasting.train(returns, 1, "cpu", from_scratch=True, rng=0)
    start.weights["asset.out.bias"][0] += 0.5
    trained = forecasting.train(returns, 30, "cpu", start=start, rng=0)
    before, after = (cf.forecast(returns, model=m).covariance.trace() for m in (start, trained))
    assert returns.var(0).sum() < after < 0.9 * before


@pytest.mark.parametrize(
    ("tables", "options", "message"),
    [
        ([], {}, "no table"),
        (markets.returns(125, 3), {}, "at least 126 rows"),
        (markets.prices(300, 3), {}, "prices"),
        (np.zeros((300, 3)), {}, "too few stretches"),
        ([weekly(), markets.returns(300, 3)], {}, "a model for each"),
        (weekly(), {"from_scratch": True, "start": BUNDLED}, "either"),
        (weekly(), {"device": "cuda:99"}, "not available"),
    ],
)
def test_bad_training_is_refused(tables, options, message):
    with pytest.raises(ValueError, match=message):
        forecasting.train(tables, 2, **options)
