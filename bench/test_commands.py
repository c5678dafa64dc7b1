"""Whole commands, from start to exit, on all cores."""

import subprocess
import sys
from functools import partial

import numpy as np
import pytest

import corrfast as cf
from bench import inputs
from corrfast import gan

COMMANDS = {
    "sample": "sample sp500 --count {count} --assets {assets} --window {window} -o out.npy",
    "facts": "facts real.npy -o out.parquet",
    "profile": "profile real.npy -o out.profile",
    "repair": "repair real.npy -o out.npy",
    "compare": "compare real.npy generated.npy",
    "compare --html": "compare real.npy generated.npy --html out.html",
}


@pytest.fixture(scope="module", params=[(10, 200_000), (100, 4000), (300, 400)], ids=str)
def files(request, tmp_path_factory):
    (assets, count), folder = request.param, tmp_path_factory.mktemp("commands")
    window = inputs.window_for(assets)
    real = cf.sample_correlations(inputs.returns(), count, assets, window, rng=0, quiet=True)
    np.save(folder / "real.npy", real)
    np.save(folder / "generated.npy", gan.load("sp500", "cpu").sample(count, assets, window, rng=0))
    return folder, {"assets": assets, "count": count, "window": window}


@pytest.mark.parametrize("name", COMMANDS)
def test_command(race, files, name):
    folder, sizes = files
    words = [sys.executable, "-m", "corrfast", *COMMANDS[name].format(**sizes).split()]
    call = partial(subprocess.run, words, cwd=folder, check=True, capture_output=True)
    race("{name}, {count:,} of {assets}".format(name=name, **sizes), "corrfast", call, 1, rounds=3)
