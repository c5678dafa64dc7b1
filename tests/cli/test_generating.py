import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import corrfast as cf
from corrfast import gan
from tests import markets


def test_train_then_sample(corrfast):
    np.save("real.npy", markets.regimes(30, 6))
    corrfast("train real.npy -o m.safetensors --steps 2 --window 60 --gif m.gif")
    assert {path.name for path in Path().iterdir()} == {"real.npy", "m.safetensors", "m.gif"}
    corrfast("sample m.safetensors --count 7 -o out.npy --assets 9 --mean-corr 0.3 --seed 2")
    assert_array_equal(
        np.load("out.npy"), gan.load("m.safetensors").sample(7, 9, mean_corr=0.3, rng=2)
    )


def test_a_killed_run_resumes(corrfast):
    np.save("real.npy", markets.regimes(30, 6))
    line = "train real.npy -o m.safetensors --window 60 --device cpu"
    with subprocess.Popen([sys.executable, "-m", "corrfast", *line.split()]) as process:
        while not Path("m.safetensors.checkpoint").exists() and process.poll() is None:
            time.sleep(0.05)
        process.kill()
    assert "--resume" in corrfast(line, fails=True)
    assert "step 5" in corrfast(f"{line} --resume --steps 5")


def test_repair(corrfast):
    batch = np.stack([markets.indefinite(9), np.eye(9)])
    np.save("bad.npy", batch)
    assert "1 needed repair" in corrfast("repair bad.npy -o good.npy")
    assert_array_equal(np.load("good.npy"), cf.nearest(batch))
    assert "replace the input" in corrfast("repair bad.npy -o bad.npy", fails=True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sample sp500 --count 2 -o out.npy --mean-corr 0.99", "outside the range"),
        ("sample absent --count 2 -o out.npy", "absent: No such file"),
    ],
)
def test_mistakes(corrfast, line, message):
    assert message in corrfast(line, fails=True)
    assert not list(Path().iterdir())


def test_the_window_travels_with_the_files(corrfast):
    markets.prices(200, 9).to_csv("prices.csv")
    corrfast("estimate prices.csv -o real.npy --count 30 --assets 6 --window 40")
    corrfast("train real.npy -o m.safetensors --steps 1")
    corrfast("sample m.safetensors --count 30 -o same.npy --packed")
    corrfast("sample m.safetensors --count 30 -o other.npy --window 80")
    corrfast("profile prices.csv -o real.profile --assets 6 --window 40 --count 30 --seed 1")
    shown = corrfast("compare real.profile same.npy --train real.npy")
    assert "windows of 40 days" in shown and "novelty" in shown
    assert "windows of 40 and 80 days" in corrfast("compare real.npy other.npy", fails=True)


def test_demo(corrfast):
    assert "hard to tell" in corrfast("demo").replace("cannot tell", "hard to tell")
    assert "The bundled model against the S&amp;P 500" in Path("corrfast-demo.html").read_text()


def test_repair_in_several_parts(corrfast, monkeypatch):
    monkeypatch.setattr("corrfast.storage.sources.CHUNK_ENTRIES", 1)
    batch = np.tile(np.eye(4), (150, 1, 1))
    batch[::3] = markets.equicorrelated(4, -0.9)
    np.save("given.npy", batch)
    assert "50 needed repair" in corrfast("repair given.npy -o repaired.npy")
    np.testing.assert_allclose(np.load("repaired.npy"), cf.nearest(batch), atol=1e-9)
    batch[140, 0, 1] = np.nan
    np.save("given.npy", batch)
    assert "matrix 140 is not finite" in corrfast("repair given.npy -o repaired.npy", fails=True)
