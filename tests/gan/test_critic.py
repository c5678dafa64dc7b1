import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose

import corrfast as cf
from corrfast import gan
from corrfast.engine.simulation import fill_normal
from corrfast.gan.correlate import Correlations
from corrfast.gan.noise import Noise
from corrfast.gan.simulate import INDUSTRIES, draw_correlations, simulate_returns
from corrfast.gan.statistics import Statistics
from corrfast.gan.structure import Spectrum, ascending
from tests import markets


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
    cpu = torch.device("cpu")
    markets = gan.load("sp500", cpu).network(torch.tensor([0.2, 0.5]), assets, days, Noise(0, cpu))
    shocks = torch.empty(2, assets + INDUSTRIES, days)
    for seed, own in zip(Noise(1, cpu).seeds(2), shocks, strict=True):
        fill_normal(int(seed), own.numpy(), 1)
    returns = simulate_returns(markets, shocks[:, :assets], shocks[:, assets:])
    expected = [np.atleast_2d(np.corrcoef(each)) for each in returns.numpy()]
    assert_allclose(draw_correlations(markets, Noise(1, cpu)), expected, atol=3e-5)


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
    found = statistics(corr.requires_grad_())
    assert_allclose(found.detach().cpu(), statistics(shuffled).cpu(), atol=5e-3)
    assert gradient(found, corr).isfinite().all()
