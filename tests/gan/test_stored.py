import lzma
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import corrfast as cf
from corrfast import gan
from corrfast.gan import loading
from corrfast.gan.backend import Backend
from corrfast.gan.factor_market import draw_markets

STORED = Path(__file__).parents[1] / "stored"


class Scripted(Backend):
    """The numbers that release 0.1.1 was given for sp500_v1.npz."""

    class Host:
        def normal(self, mean, spread, shape):
            return np.full(shape, 0.6 * spread)

        def standard_normal(self, shape, dtype):
            return np.full(shape, 0.6, dtype)

        def integers(self, bound, size, dtype):
            return np.arange(np.prod(size)).reshape(size) * 37 % bound

    def __init__(self):
        self.rng = self.Host()

    def normal(self, *shape):
        return np.full(shape, 0.6, np.float32)


def test_a_model_of_version_1_draws_the_same_markets():
    model = gan.load(STORED / "sp500_v1.safetensors", "cpu")
    on = Scripted()
    regimes = model.calibration.regimes_near(40, np.array([0.15, 0.5]), 12, on.rng)
    drawn = draw_markets(model.weights, model.calibration, regimes, 12, 40, on)
    with np.load(STORED / "sp500_v1.npz") as known:
        assert_allclose(drawn.loadings, known["loadings"], atol=1e-4)
        assert_allclose(drawn.residuals, known["residuals"], rtol=1e-3)
        assert_allclose(drawn.volatility[:, 2:], known["volatility"], rtol=1e-3)
    assert_allclose(model.mean_corr_range, (0.096, 0.611), atol=5e-4)


def test_a_model_of_version_1_gives_the_same_facts(tmp_path):
    gan.load(STORED / "sp500_v1.safetensors").save(tmp_path / "again")
    facts = cf.facts(gan.load(tmp_path / "again").sample(10_000, 30, rng=0))
    with np.load(STORED / "sp500_v1.npz") as known:
        found, deciles = facts[known["facts"]].to_numpy()[:, None], known["deciles"]
    shares = np.arange(1, 10)[:, None] / 10
    assert ((found < deciles - 1e-9).mean(0) < shares + 0.025).all()
    assert ((found <= deciles + 1e-9).mean(0) > shares - 0.025).all()


@pytest.mark.parametrize(
    "name", ["factor_checkpoint_v1", "mlp_checkpoint_v1", "factor_checkpoint_v2"]
)
def test_stored_checkpoints_sample_and_resume(name, tmp_path, monkeypatch):
    # The expected matrices came from these seeds.
    monkeypatch.setattr(
        Backend, "seeds", lambda on, count: on.rng.integers(2**63, size=count, dtype=np.uint64)
    )
    path, kind = tmp_path / "checkpoint", name.partition("_")[0]
    path.write_bytes(lzma.decompress((STORED / f"{name}.xz").read_bytes()))
    with np.load(STORED / "models_v1.npz") as known:
        real, expected = known["real"], known[kind]
    before = gan.load(path, "cpu").sample(3, repair=False, rng=0)
    if kind == "mlp":
        assert_allclose(before, expected, atol=1e-4)
    model = gan.train(
        real, kind, 60, steps=3, device="cpu", checkpoint=path, resume=True, progress=False
    )
    assert loading.load_with_rest(path, "cpu")[1]["ledger"]["step"] == 3
    if kind == "factor":  # it went on from the stored weights
        assert_allclose(model.sample(3, rng=0), before, atol=0.05)
