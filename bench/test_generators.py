import itertools
from functools import partial

import pytest
import torch

from bench import inputs
from bench.memory import peak_megabytes
from corrfast import gan
from corrfast.gan.curriculum import Curriculum
from corrfast.gan.factor_game import FactorGame
from corrfast.gan.mlp_game import MlpGame
from corrfast.gan.mlp_networks import LATENT, mlp_generator
from corrfast.gan.torch_backend import TorchBackend
from corrfast.gan.training_data import TrainingData

every_device = pytest.mark.parametrize(
    "device", ["cpu", pytest.param("cuda", marks=pytest.mark.cuda)]
)


def pytest_generate_tests(metafunc):
    if "case" in metafunc.fixturenames:
        cases = inputs.cases(metafunc.config) if metafunc.config.getoption("--sweep") else []
        fitting = [case for case in cases if case.dtype == "float32" and case.assets <= 500]
        metafunc.parametrize("case", fitting, ids=str)


def untrained_mlp(n, device):
    return mlp_generator(n).to(device).eval().requires_grad_(False)


def forward_passes(network, n, count, device):
    """Like `sample`, it ends in host memory."""
    out = torch.empty(count, n * (n - 1) // 2)
    for part in out.split(256):
        part.copy_(network(torch.randn(len(part), LATENT, device=device)))


@pytest.fixture
def threads(device):
    """One on a CPU; all of them beside a GPU."""
    usual = torch.get_num_threads()
    torch.set_num_threads(1 if device == "cpu" else usual)
    yield torch.get_num_threads()
    torch.set_num_threads(usual)


@every_device
@pytest.mark.parametrize(
    "contender", ["corrfast", "corrfast, 2 threads", "corrfast, mean_corr", "MLP forward pass"]
)
def test_sampling(race, batch, device, threads, contender):
    n, count = batch.shape[-1], 2048 if device == "cpu" else 16384
    if contender == "MLP forward pass":
        call = partial(forward_passes, untrained_mlp(n, device), n, count, device)
    else:
        options = {
            "workers": max(threads, 1 + ("2" in contender)),
            "mean_corr": 0.4 if "mean" in contender else None,
        }
        call = partial(gan.load("sp500", device).sample, count, n, max(252, 2 * n), **options)
    race(f"sample on {device}", contender, call, count, one_thread=False)


@every_device
@pytest.mark.parametrize("kind", ["factor", "mlp"])
def test_training_step(race, batch, device, threads, kind):
    device = torch.device(device)
    data = TrainingData(batch[:1024], None, 252, None, definite=True)
    if kind == "mlp":
        game = MlpGame(data.matrices, 252, 0, device)
    else:
        game = FactorGame(Curriculum(data, 0), None, 0, device)
    game.prepare(0)
    size, numbers = game.batch, itertools.count()

    def steps():
        for number in itertools.islice(numbers, 3):
            loss = game.step(number, 0, TorchBackend(number, device))
        loss.item()

    race(
        f"training step on {device}",
        f"{kind}, batches of {size}",
        steps,
        3 * size,
        one_thread=False,
    )


@pytest.mark.parametrize("device", ["cpu"])
@pytest.mark.parametrize("ours", [True, False], ids=["corrfast", "peer"])
def test_sampling_by_size(race, case, threads, ours):
    n, count = case.assets, min(case.count, 1024)
    if ours:
        call = partial(gan.load("sp500", "cpu").sample, count, n, max(252, 2 * n), workers=1)
    else:
        call = partial(forward_passes, untrained_mlp(n, "cpu"), n, count, "cpu")
    race(("model.sample", case), "corrfast" if ours else "MLP forward pass", call, count)


GENERATE_AND_PROFILE = """
from corrfast import gan
count, model, profile = int(sys.argv[1]), gan.load("sp500", sys.argv[2]), cf.profile
before = peak()
assert profile(model.batches(count, rng=0)).statuses == {"ok": count}
print(before, peak())
"""


@pytest.mark.slow
@every_device
@pytest.mark.parametrize("count", [100_000, 1_000_000])
def test_generate_and_profile(benchmark, remark, device, count):
    """A whole process, start-up included."""
    before, peak = benchmark.pedantic(peak_megabytes, (GENERATE_AND_PROFILE, count, device))
    benchmark.extra_info["peak_mb"] = peak
    remark(
        f"{count:,} generated on {device} and profiled: {benchmark.stats.stats.max:.0f} s, peak "
        f"{peak:.0f} MB ({before:.0f} MB after loading)"
    )
