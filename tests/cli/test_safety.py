"""Whatever stops a command, an older output stays as it was and nothing is left beside it."""

import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from tests import markets


@pytest.fixture
def older_outputs(corrfast):
    np.save("batch.npy", markets.correlations(100, 20))
    for name in ("out.npy", "out.csv", "out.parquet", "out.profile", "out.html"):
        Path(name).write_text("older")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    yield
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    "line",
    [
        "sample sp500 --count 9 -o out.npy",
        "facts batch.npy -o out.csv",
        "facts batch.npy -o out.parquet",
        "profile batch.npy -o out.profile",
        "compare batch.npy batch.npy --html out.html",
    ],
)
def test_a_write_that_fails_half_way(corrfast, older_outputs, line):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
    try:
        error = corrfast(line, fails=True)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert f"{line.split()[-1]}: File too large" in error


def test_an_output_that_cannot_fit_is_refused_at_once(corrfast, older_outputs):
    assert "GB are free" in corrfast("sample sp500 --count 1000000000000 -o out.npy", fails=True)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_command(older_outputs, stop):
    line = "-m corrfast sample sp500 --count 1000000 --assets 10 -o out.npy"
    with subprocess.Popen([sys.executable, *line.split()], stderr=subprocess.PIPE) as process:
        while not list(Path().glob(".*.partial")) and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(stop)
        assert b"Traceback" not in process.communicate()[1] and process.returncode != 0
