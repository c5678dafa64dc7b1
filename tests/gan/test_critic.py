import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose
from scipy import stats
from torch.autograd import gradcheck

import corrfast as cf
from corrfast import gan
from corrfast.engine.simulation import fill_normal
from corrfast.gan.backend import Backend
from corrfast.gan.calibration import LATENT, Regimes
from corrfast.gan.critic_network import PENALTY, CriticNetwork
from corrfast.gan.factor_market import FACTORS, draw_markets
from corrfast.gan.gradients import Moments, Spectrum, Tame
from corrfast.gan.markets import Markets
from corrfast.gan.simulate import Correlations, simulate_returns, unit_factors
from corrfast.gan.statistics import Statistics
from corrfast.gan.structure import ascending, find_structure
from corrfast.gan.torch_backend import TorchBackend
from corrfast.gan.views import Views
from tests import markets

CPU = torch.device("cpu")
REGIMES = Regimes(
    np.array([0.2, 0.5]),
    np.random.default_rng(0).normal(0, 0.5, (2, LATENT)),
    np.full((2, 2), 0.002),
)


def drawn_markets(assets, days):
    model = gan.load("sp500", "cpu")
    return draw_markets(model.weights, model.calibration, REGIMES, assets, days, Backend(0))


def doubles(*shape):
    values = np.random.default_rng(shape).standard_normal(shape)
    return torch.tensor(values, requires_grad=True)


def gradient(output, source):
    weights = torch.randn(output.shape, generator=torch.Generator().manual_seed(0))
    return torch.autograd.grad(output, source, weights.to(output), retain_graph=True)[0].cpu()


def test_the_gradient_of_correlations(device):
    returns = torch.tensor(markets.returns(30, 6).T.copy(), device=device).float().requires_grad_()
    ours, theirs = Correlations.apply(returns[None])[0], torch.corrcoef(returns)
    assert_allclose(ours.detach().cpu(), theirs.detach().cpu(), atol=1e-5)
    assert_allclose(gradient(ours, returns), gradient(theirs, returns), atol=1e-3)


def test_the_gradient_of_the_spectrum():
    basis = np.linalg.qr(np.random.default_rng(0).standard_normal((4, 4))).Q
    half = torch.tensor(basis * [1, 10, 100, 1000] @ basis.T / 2)[None].requires_grad_()
    matrix = half + half.mT
    values, vectors = torch.linalg.eigh(matrix)
    ours = Spectrum.apply(matrix, values.detach(), vectors.detach())
    for found, expected in zip(ours, (values, vectors, matrix.inverse()), strict=True):
        assert_allclose(gradient(found, half), gradient(expected, half), rtol=0.01, atol=1e-3)


@pytest.mark.usefixtures("isa")
@pytest.mark.parametrize(("assets", "days"), [(1, 9), (13, 50), (150, 252)])
def test_the_engine_simulates_as_pytorch_does(assets, days):
    drawn = drawn_markets(assets, days)
    shocks = torch.empty(2, FACTORS + 2 * assets, -(-days // 16) * 16)
    for seed, own in zip(Backend(1).seeds(2), shocks, strict=True):
        fill_normal(int(seed), own.numpy(), 1)
    common, own, industrial = shocks[..., :days].split([FACTORS, assets, assets], 1)
    same = Markets(*map(torch.from_numpy, drawn))
    returns = simulate_returns(same, unit_factors(common, same.volatility), own, industrial)
    assert_allclose(Backend(1).series(drawn), returns, atol=1e-5)
    expected = [np.atleast_2d(np.corrcoef(each)) for each in returns.numpy()]
    out = np.empty((2, assets, assets), np.float32)
    assert_allclose(Backend(1).correlations(drawn, out), expected, atol=3e-5)


@pytest.mark.usefixtures("isa")
def test_both_backends_draw_the_same_markets():
    model, on = gan.load("sp500", "cpu"), TorchBackend(0, CPU)
    on.rng = Backend(0).rng
    weights = {name: torch.tensor(array) for name, array in model.weights.items()}
    found = draw_markets(weights, model.calibration, REGIMES, 133, 200, on)
    assert len(found.pulls)
    for ours, theirs in zip(drawn_markets(133, 200), found, strict=True):
        assert_allclose(ours, theirs, rtol=1e-3, atol=1e-4)


def test_the_gradient_of_the_simulation():
    industries, twins = torch.tensor([[0, 1, 0], [0, 0, 0]]), torch.tensor([[0, 3, 4], [2, 4, 5]])
    common, own, industrial = (doubles(2, rows, 7).detach() for rows in (4, 3, 2))

    def simulate(logs, loadings, residuals, pulls):
        drawn = Markets(logs.exp(), loadings, residuals, industries, twins, pulls)
        return simulate_returns(drawn, unit_factors(common, drawn.volatility), own, industrial)

    assert gradcheck(simulate, (doubles(2, 3, 7), doubles(2, 3, 4), doubles(2, 3, 4), doubles(3)))


def test_the_gradients_of_small_steps():
    values = doubles(2, 3, 9)
    plain = values.detach().numpy().T
    expected = [plain.mean(0), np.log(plain.var(0)), stats.skew(plain), stats.kurtosis(plain) + 3]
    assert_allclose(Moments.apply(values).detach(), np.transpose(expected), atol=1e-6)
    assert gradcheck(Moments.apply, values) and gradcheck(Tame.apply, values)
    assert gradcheck(TorchBackend(0, CPU).affine, (values, doubles(2, 1, 9), doubles(2, 1, 9)))


def test_the_gradients_of_the_critic():
    network, inputs = CriticNetwork(5, np.random.default_rng(0)).double(), doubles(8, 5)
    found, slopes = network.gradients(inputs.detach()), network(inputs.detach()).slopes
    scores = network.requires_grad_()(inputs).scores
    (expected_slopes,) = torch.autograd.grad(scores.sum(), inputs, create_graph=True)
    assert_allclose(slopes, expected_slopes.detach())
    loss = torch.nn.functional.softplus(scores[4:] - scores[:4, None]).mean()
    loss += PENALTY * (expected_slopes**2).sum(1).mean()
    for ours, theirs in zip(found, torch.autograd.grad(loss, [*network.parameters()]), strict=True):
        assert_allclose(ours, theirs, atol=1e-12)


def test_a_fact_that_is_usual_only_at_another_level_stands_out():
    level, noise = torch.tensor(np.random.default_rng(0).standard_normal((2, 3000))).float()
    views = Views(torch.stack([level, level.abs() + 0.05 * noise], 1), None)
    usual, misplaced = views(torch.tensor([[1.0, 1.0], [1.0, 0.3]]), None)[0]
    assert abs(misplaced[1]) < 1.5  # beside all matrices
    assert abs(usual[3]) < 1 and abs(misplaced[3]) > 4  # beside those of its level


def test_sorting(device):
    values = torch.tensor([[0.5, -2, 0, -0.25, 3, 0.5]], device=device)
    assert ascending(values).tolist() == [[-2, -0.25, 0, 0.5, 0.5, 3]]


@pytest.mark.parametrize("n", [2, 3, 4, 30])
def test_statistics_ignore_the_order_of_assets(n, device):
    batch = markets.correlations(4, n).astype(np.float32)
    corr, shuffled = (
        torch.tensor(b, device=device) for b in (batch, cf.permute(batch, np.roll(range(n), 1)))
    )
    statistics = Statistics(n).to(device)
    found = statistics(corr.requires_grad_(), find_structure(corr))
    assert_allclose(
        found.detach().cpu(), statistics(shuffled, find_structure(shuffled)).cpu(), atol=5e-3
    )
    assert gradient(found, corr).isfinite().all()
