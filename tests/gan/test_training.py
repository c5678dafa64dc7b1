import numpy as np
import pytest
import torch
from numpy.testing import assert_array_equal
from PIL import Image

import corrfast as cf
from corrfast import gan
from corrfast.gan.factor_game import FactorGame, _excess_tails
from corrfast.gan.mlp_game import Discriminator, mlp_generator
from corrfast.gan.run import GAMES
from tests import markets

REAL = markets.regimes(300, 8)
every_kind = pytest.mark.parametrize("kind", ["factor", "mlp"])


def train(kind="factor", real=REAL, **options):
    return gan.train(
        real, kind, **{"window": 60, "rng": 0, "device": "cpu", "progress": False} | options
    )


def sabotage(monkeypatch, kind, at, action):
    step = GAMES[kind].step

    def sabotaged(game, number, *rest):
        if number == at:
            action(game)
        return step(game, number, *rest)

    monkeypatch.setattr(GAMES[kind], "step", sabotaged)


def ctrl_c(game):
    raise KeyboardInterrupt


def test_the_factor_gan_learns_a_market(device):
    before, after = (train(steps=steps, device=device) for steps in (1, 300))
    fresh = markets.correlations(300, 8, 1, 60)  # one regime in the middle
    level = cf.pack(fresh).mean(1)
    auc = [
        cf.compare(fresh, m.sample(300, mean_corr=level, rng=0)).scores["auc"]
        for m in (before, after)
    ]
    assert auc[1] < auc[0] - 0.08
    assert after.training["steps"] == 300 and after.device.type == device


def test_the_mlp_learns_the_mean(device):
    model = train("mlp", steps=150, device=device)
    assert cf.pack(model.sample(200, rng=0)).mean() > 0.1


def test_the_mlp_has_the_published_size():
    with torch.device("meta"):
        sizes = [
            sum(p.numel() for p in net(100).parameters()) for net in (mlp_generator, Discriminator)
        ]
    assert sizes == [12_817_408, 5_668_609]


@every_kind
@pytest.mark.parametrize("n", [2, 3, 5])
def test_any_size_trains_and_gives_valid_matrices(kind, n, device):
    drawn = train(kind, markets.regimes(9, n), steps=3, device=device).sample(20)
    assert drawn.shape == (20, n, n) and drawn.dtype == np.float32
    assert (cf.facts(drawn)["status"] == "ok").all()


@every_kind
def test_a_resumed_run_ends_as_an_unbroken_one(kind, device, tmp_path, monkeypatch):
    options = {"checkpoint": tmp_path / "run", "gif": tmp_path / "run.gif", "device": device}
    whole = train(kind, steps=6, device=device)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        sabotage(patch, kind, 3, ctrl_c)
        train(kind, steps=6, **options)
    with pytest.raises(FileExistsError, match="resume"):
        train(kind, **options)
    with pytest.raises(ValueError, match="other matrices"):
        train(kind, REAL[1:], resume=True, **options)
    resumed = train(kind, resume=True, **options)
    assert resumed.training["steps"] == 6
    drawn = [model.sample(5, rng=0, repair=False) for model in (resumed, whole)]
    np.testing.assert_allclose(*drawn, atol=0 if device == "cpu" else 0.02)  # atomics reorder sums
    with Image.open(tmp_path / "run.gif") as animation:
        assert animation.n_frames == 2


@pytest.mark.cuda
def test_a_run_moves_between_devices(tmp_path):
    train(steps=2, device="cuda", checkpoint=tmp_path / "run")
    assert train(steps=4, checkpoint=tmp_path / "run", resume=True).training["steps"] == 4


@every_kind
def test_divergence_keeps_the_last_good_checkpoint(kind, device, tmp_path, monkeypatch):
    def poison(game):
        game.optimisers[0].param_groups[0]["params"][0].data.fill_(np.nan)

    sabotage(monkeypatch, kind, 2, poison)
    with pytest.raises(
        gan.DivergedError, match=r"diverged.*last good checkpoint is .*run"
    ) as caught:
        train(kind, steps=4, checkpoint=tmp_path / "run", device=device)
    assert_array_equal(
        gan.load(tmp_path / "run", device).sample(2, rng=0), caught.value.model.sample(2, rng=0)
    )


def test_the_best_weights_are_kept(monkeypatch):
    monkeypatch.setattr(FactorGame, "usual_batch", lambda *_: 8)
    sabotage(monkeypatch, "factor", 100, lambda game: game.generator.base.data.normal_(0, 5))
    assert train(steps=101).training["steps"] == 100


def test_a_time_budget_ends_the_run_and_scores_are_shown(capsys):
    assert train(minutes=0.01, progress=True).training["minutes"] >= 0.01
    assert "auc" in capsys.readouterr().err


def test_the_callers_torch_settings_are_left_alone():
    state, threads = torch.get_rng_state(), torch.get_num_threads()
    torch.set_default_dtype(torch.float64)
    try:
        with torch.no_grad():
            assert train(steps=1).sample(700).dtype == np.float32
    finally:
        torch.set_default_dtype(torch.float32)
    assert torch.equal(state, torch.get_rng_state()) and threads == torch.get_num_threads()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"real": REAL * 0.01}, "covariance"),
        ({"real": REAL[:3]}, "at least 8 valid matrices"),
        ({"real": markets.correlations(20, 8, days=5)}, "more days than assets"),
        ({"real": np.concatenate([REAL, REAL[:1] * np.nan])}, "matrix 300 is not finite"),
        ({"window": 8}, "window=20"),
        ({"kind": "vae"}, "kind must be one of"),
        ({"minutes": 0}, "minutes must be positive"),
        ({"device": "cuda:99"}, "not available"),
        ({"resume": True}, "checkpoint"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(ValueError, match=message):
        train(**options)


def test_only_a_market_with_wild_tails_is_penalised():
    days = torch.tensor(np.random.default_rng(0).standard_t(10, (50, 252)))
    assert _excess_tails(torch.nn.functional.normalize(days)) == 0
    days[:, 0] = 30
    kurtosis = (days**4).mean(1) / (days**2).mean(1) ** 2
    expected = ((kurtosis / 12).log() ** 2).mean()
    assert _excess_tails(torch.nn.functional.normalize(days)) == pytest.approx(expected)
