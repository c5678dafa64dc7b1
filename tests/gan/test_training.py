import signal

import numpy as np
import pytest
import torch
from numpy.testing import assert_array_equal
from PIL import Image

import corrfast as cf
from corrfast import gan
from corrfast.gan import factor_game, training
from corrfast.gan.backend import Backend
from corrfast.gan.factor_game import FactorGame, _excess_tails
from corrfast.gan.factor_market import draw_markets
from corrfast.gan.mlp_game import MlpGame
from corrfast.gan.mlp_networks import Discriminator, mlp_generator
from tests import markets

REAL = markets.regimes(300, 8)
GAMES = {"factor": FactorGame, "mlp": MlpGame}
real_devices = pytest.mark.parametrize(
    "device", ["cpu", pytest.param("cuda", marks=pytest.mark.cuda)]
)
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
    signal.raise_signal(signal.SIGINT)


@real_devices
def test_the_factor_gan_learns_a_market(device):
    before, after = (train(steps=steps, device=device) for steps in (1, 200))
    fresh = markets.correlations(300, 8, 1, 60)  # one regime in the middle
    level = cf.pack(fresh).mean(1)
    auc = [
        cf.compare(fresh, m.sample(300, mean_corr=level, rng=0)).scores["auc"]
        for m in (before, after)
    ]
    assert auc[1] < auc[0] - 0.08
    assert after.training["steps"] == 200 and after.device == device


@real_devices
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
    np.testing.assert_allclose(*drawn, atol=0.02 if device == "cuda" else 0)  # atomics reorder sums
    with Image.open(tmp_path / "run.gif") as animation:
        assert animation.n_frames == 2


def test_a_run_moves_between_devices(device, tmp_path):
    train(steps=2, device=device, checkpoint=tmp_path / "run")
    assert train(steps=4, checkpoint=tmp_path / "run", resume=True).training["steps"] == 4


@every_kind
def test_divergence_keeps_the_last_good_checkpoint(kind, device, tmp_path, monkeypatch):
    def poison(game):
        next(iter(game.optimisers().values())).param_groups[0]["params"][0].data.fill_(np.nan)

    sabotage(monkeypatch, kind, 2, poison)
    with pytest.raises(
        gan.DivergedError, match=r"diverged.*last good checkpoint is .*run"
    ) as caught:
        train(kind, steps=4, checkpoint=tmp_path / "run", device=device)
    assert_array_equal(
        gan.load(tmp_path / "run", device).sample(2, rng=0), caught.value.model.sample(2, rng=0)
    )


def test_ctrl_c_in_the_middle_of_a_step_changes_no_run(tmp_path, monkeypatch):
    options = {"real": markets.returns(130, 12), "window": 40, "assets": 6}
    whole = train(steps=7, **options)
    options["checkpoint"], descend, calls = tmp_path / "run", factor_game.descend, []

    def interrupted(*arguments):
        calls.append(None)
        if len(calls) == 5:  # the critic has learnt, and the generator has not
            ctrl_c(None)
        descend(*arguments)

    monkeypatch.setattr(factor_game, "descend", interrupted)
    with pytest.raises(KeyboardInterrupt):
        train(steps=7, **options)
    assert_array_equal(train(resume=True, **options).sample(5, rng=0), whole.sample(5, rng=0))


def test_returns_teach_every_window_that_they_can_fill(capsys):
    # Spells of 30 days are calm or wild, so levels differ most between short windows.
    spells = [markets.returns(30, 14, seed, 0.2 + 1.2 * (seed % 2)) for seed in range(14)]
    returns = np.concatenate(spells)
    model = train(real=returns, window=126, assets=12, steps=14, progress=True)
    assert "10 to 12 assets over 21 to 126 rows" in capsys.readouterr().err
    short, long = (cf.pack(model.sample(500, 12, days, rng=0)).mean(1) for days in (21, 126))
    assert short.std() > 2 * long.std()
    beyond = model.mean_corr_range[1] + 0.05
    assert model.sample(1, 12, 21, beyond).shape == (1, 12, 12)
    with pytest.raises(ValueError, match="outside the range"):
        model.sample(1, mean_corr=beyond)


def test_training_can_start_from_a_model():
    first = gan.load("sp500")
    model = train(steps=1, start="sp500")
    for name, weights in first.weights.items():
        np.testing.assert_allclose(model.weights[name], weights, atol=1e-3)


def test_the_best_weights_are_kept(monkeypatch):
    monkeypatch.setattr(training._Loop, "_review_is_due", lambda loop: loop.run.ledger.step == 5)
    sabotage(monkeypatch, "factor", 5, lambda game: game.generator["traits_bias"].normal_(0, 5))
    assert train(steps=6).training["steps"] == 5


def test_a_time_budget_ends_the_run_and_scores_are_shown(capsys):
    assert train(minutes=0.01, progress=True).training["minutes"] >= 0.01
    assert "auc" in capsys.readouterr().err


def test_the_callers_torch_settings_are_left_alone():
    state, threads = torch.get_rng_state(), torch.get_num_threads()
    torch.set_default_dtype(torch.float64)
    torch.set_default_device("meta")
    try:
        with torch.no_grad():
            for kind in GAMES:
                assert train(kind, steps=2).sample(700).dtype == np.float32
    finally:
        torch.set_default_device(None)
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
        ({"assets": 5}, "is for returns"),
        ({"kind": "mlp", "start": "sp500"}, "only a factor model"),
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


def test_matrices_that_hold_most_of_a_market_keep_its_mix_of_industries():
    def industries(assets):
        model = train(real=markets.returns(100, 12), window=40, assets=assets, steps=1)
        on = Backend(0)
        regimes = model.calibration.regimes(40, on.rng.random(50), on.rng)
        drawn = draw_markets(model.weights, model.calibration, regimes, 24, 40, on)
        return set(drawn.industries.max(1) + 1)

    assert industries(10) == {12} and min(industries(4)) > 12


def test_sizes_at_which_the_returns_are_singular_are_passed_over(capsys):
    mixes = np.random.default_rng(0).random((8, 12))
    train(real=markets.returns(200, 8) @ mixes, window=40, assets=5, steps=6, progress=True)
    assert "on 5 assets" in capsys.readouterr().err
