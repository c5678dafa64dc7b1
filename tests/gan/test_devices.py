"""What a GPU would be asked to do, and how its faults are told."""

import numpy as np
import pytest
import torch

import corrfast as cf
from corrfast import gan
from corrfast.engine import devices
from corrfast.gan.curriculum import Curriculum
from corrfast.gan.factor_game import FactorGame
from corrfast.gan.torch_backend import TorchBackend
from corrfast.gan.training_data import TrainingData


def test_the_simulated_device_is_strict(traffic):
    there = torch.ones(3).to("sim")
    with pytest.raises(RuntimeError, match="two devices"):
        there + torch.ones(3)
    assert (2 * there).sum().item() == 6
    assert traffic.launches.total() == traffic.waits.total() == 2 and traffic.uploaded == 12


@pytest.mark.parametrize(("assets", "window"), [(100, 252), (400, 1000)])
def test_a_training_step_waits_once_and_sends_little(traffic, assets, window):
    real, device = gan.load("sp500", "cpu").sample(8, assets, window, rng=0), torch.device("sim")
    game = FactorGame(Curriculum(TrainingData(real, None, window, None, True), 0), None, 0, device)
    for number in range(3):
        game.prepare(number)
        traffic.reset()
        game.step(number, 0, TorchBackend(number, device))
    assert traffic.waits == {"download": 1}
    assert traffic.uploaded < 15e6 and traffic.launches.total() < 700


def test_sampling_waits_only_for_its_results(traffic):
    model = gan.load("sp500", "sim")
    traffic.reset()
    model.sample(40, rng=0)
    assert traffic.waits == {"download": 1} and traffic.launches.total() < 110
    traffic.reset()
    model.sample(40, mean_corr=0.4, rng=0)
    assert traffic.waits == {"download": 2}  # the other one checks the means


def test_arguments_may_be_on_the_device(device):
    levels = torch.tensor([0.2, 0.4], device=device)
    model = gan.load("sp500", device)
    drawn = model.sample(2, 5, mean_corr=levels)
    np.testing.assert_allclose(cf.pack(drawn).mean(1), [0.2, 0.4], atol=2e-5)
    assert model.sample_returns(1, 3, 2, vols=levels).shape == (1, 3, 2)


def test_a_full_gpu_is_not_blamed_on_the_file(traffic, monkeypatch):
    def fail(*_, **__):
        raise torch.OutOfMemoryError("CUDA out of memory")

    monkeypatch.setattr(torch, "tensor", fail)
    with pytest.raises(MemoryError, match=r"sim is out of memory.*'cpu'"):
        gan.load("sp500", "sim")


def test_a_gpu_that_is_too_old_is_passed_over(monkeypatch):
    def fail(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available\nand more advice")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch, "ones", fail)
    with pytest.warns(UserWarning, match="no kernel image"):
        assert gan.load("sp500").device == "cpu"
    with pytest.raises(ValueError, match=r"cannot be used \(CUDA error: no kernel.*available\)"):
        devices.choose_device("cuda")
