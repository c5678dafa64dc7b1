import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from safetensors.numpy import save_file

import corrfast as cf
from corrfast import gan
from corrfast.gan import loading, models
from corrfast.storage.tensors import save_tensors
from tests import markets


@pytest.fixture
def sp500(device):
    return gan.load("sp500", device)


@pytest.mark.parametrize(
    ("assets", "window"), [(1, None), (2, 3), (10, 21), (20, None), (251, None), (400, 1000)]
)
@pytest.mark.parametrize("mean_corr", [None, 0.6])
def test_every_matrix_is_valid(sp500, assets, window, mean_corr):
    drawn = sp500.sample(12, assets, window, mean_corr, rng=0)
    assert drawn.shape == (12, assets, assets) and drawn.dtype == np.float32
    assert_array_equal(drawn, drawn.mT)
    assert (drawn.diagonal(0, 1, 2) == 1).all()
    assert np.linalg.eigvalsh(drawn.astype(np.float64)).min() > 0


@pytest.mark.parametrize("assets", [2, 5, 20, 100, 200])
def test_the_mean_correlation_is_hit_across_the_range(sp500, assets):
    levels = np.linspace(*sp500.mean_corr_range, 300)
    assert_allclose(
        cf.pack(sp500.sample(300, assets, mean_corr=levels, rng=0)).mean(1), levels, atol=1.1e-5
    )


def test_a_seed_fixes_the_matrices_however_they_are_asked_for(sp500, monkeypatch):
    monkeypatch.setattr(gan.FactorModel, "_chunk", lambda *_: 50)
    monkeypatch.setattr(models, "_BATCH_ENTRIES", 1)
    options = {"assets": 30, "mean_corr": np.linspace(0.2, 0.5, 210), "rng": 5}
    whole = sp500.sample(210, workers=1, **options)
    parts = list(sp500.batches(210, workers=3, **options))
    assert len(parts) > 1
    assert_array_equal(np.concatenate(parts), whole)
    assert_array_equal(sp500.sample(210, workers=3, **options), whole)
    assert len(np.unique(whole[:, 0, 1:3], axis=0)) == 210
    assert sp500.sample(0).shape == (0, 100, 100)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mean_corr": 0.95}, r"ask for 0\.\d+ to 0\.\d+"),
        ({"mean_corr": np.nan}, "outside the range"),
        ({"mean_corr": [0.3, 0.3]}, "one number or 3"),
        ({"assets": 252}, "window=630"),
        ({"assets": 50_001, "window": 60_000}, "over the limit of 50,000"),
    ],
)
def test_refusals_come_before_any_batch(options, message):
    with pytest.raises(ValueError, match=message):
        gan.load("sp500").batches(3, **options)


def test_the_bundled_model_is_hard_to_tell_from_the_market():
    sp500 = gan.load("sp500")
    returns = cf.read_returns(markets.reference_file("data/sp500_prices.parquet")).loc["2000":]
    scores = cf.compare(
        cf.sample_correlations(returns, 2000, rng=9), sp500.sample(2000, rng=9)
    ).scores
    assert scores.pop("auc_trees") <= 0.63
    assert scores.pop("valid") == 1 and scores.pop("auc") <= 0.6 and max(scores.values()) <= 0.1
    assert loading.BUNDLED["sp500"].stat().st_size < 2_000_000


def test_raw_mlp_output_is_indefinite_and_is_repaired_by_default(device, tmp_path):
    model = gan.train(markets.regimes(10, 12), "mlp", steps=1, device=device, progress=False)
    model.network[-2].weight *= 30
    model.save(tmp_path / "mlp")
    raw = gan.load(tmp_path / "mlp", device).sample(9, repair=False, rng=0)
    assert (cf.facts(raw)["status"] == "indefinite").all()
    assert_array_equal(model.sample(9, rng=0), cf.nearest(raw))
    with pytest.raises(ValueError, match='kind="factor"'):
        model.sample(1, assets=5)


def test_damaged_and_foreign_files(tmp_path):
    path, good = tmp_path / "model", loading.BUNDLED["sp500"].read_bytes()
    flipped = good[:-99] + bytes([good[-99] ^ 1]) + good[-98:]
    for contents in (b"", good[:-1], good[:50], flipped, b"\x80\x04K\x01."):
        path.write_bytes(contents)
        with pytest.raises(ValueError, match="model is damaged"):
            gan.load(path)
    save_file({"weight": np.ones(3)}, path)
    with pytest.raises(ValueError, match="not a corrfast model"):
        gan.load(path)
    save_tensors(path, "model", 99, {}, {})
    with pytest.raises(ValueError, match=r"version 99.*upgrade"):
        gan.load(path)


def test_a_plain_install_samples_without_pytorch(tmp_path):
    program = """
import sys
sys.modules["torch"] = None
from corrfast import gan
from corrfast.cli.app import main
model = gan.load("sp500")
model.save("copy")
print(model.sample(3, mean_corr=0.3).shape, next(model.batches(2)).shape, flush=True)
print(gan.load("copy").sample_returns(2, mean_corr=0.3).shape, flush=True)
sys.argv = "corrfast train real.npy -o model.safetensors".split()
main()
"""
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == "(3, 100, 100) (2, 100, 100)\n(2, 252, 100)\n"
    assert done.stderr.startswith("corrfast: gan.train needs PyTorch")
