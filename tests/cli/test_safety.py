"""Whatever stops a command, an older output stays as it was and nothing is left beside it."""

import os
import signal
import subprocess
import sys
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
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
    try:
        error = corrfast(line, fails=True)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert f"{line.split()[-1]}: File too large" in error


def test_an_output_that_cannot_fit_is_refused_at_once(corrfast, older_outputs):
    assert "GB are free" in corrfast("sample sp500 --count 1000000000000 -o out.npy", fails=True)


STOP_WHILE_WRITING = """
import pathlib, signal, sys, threading, time
from corrfast.cli.app import main
stop = signal.Signals[sys.argv.pop(1)]
signal.signal(stop, signal.default_int_handler if stop == signal.SIGINT else signal.SIG_DFL)
def watch():
    while not list(pathlib.Path().glob(".*.partial")):
        time.sleep(0.02)
    signal.raise_signal(stop)
threading.Thread(target=watch, daemon=True).start()
main()
"""


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"])
def test_a_stopped_command(older_outputs, stop):
    if not hasattr(signal, stop):
        pytest.skip(f"this system has no {stop}")
    line = f"{stop} sample sp500 --count 1000000 --assets 10 -o out.npy"
    command = [sys.executable, "-c", STOP_WHILE_WRITING, *line.split()]
    process = subprocess.run(command, capture_output=True)
    assert process.returncode == 130 and b"Traceback" not in process.stderr


def test_a_name_that_the_output_cannot_encode_stops_nothing(corrfast):
    """Windows gives a pipe the encoding of its locale."""
    markets.prices(60, 4).to_csv("prices.csv")
    command = [sys.executable, "-m", "corrfast", "estimate", "prices.csv", "-o", "相関.npy"]
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    process = subprocess.run([*command, "--count", "3"], env=narrow, capture_output=True)
    assert process.returncode == 0 and rb"\u76f8\u95a2.npy" in process.stdout
    assert np.load("相関.npy").shape == (3, 4, 4)


@pytest.fixture
def folders(corrfast):
    for name in ("matrices", "prices"):
        Path(name).mkdir()
    for name, matrix in zip("abc", markets.correlations(3, 4), strict=True):
        np.savetxt(f"matrices/{name}.csv", matrix, delimiter=",")
    np.save("matrices/d.npy", markets.correlations(2, 4))
    for name, series in markets.prices(60, 4).items():
        series.to_csv(f"prices/{name}.csv")
    link = os.link if sys.platform == "win32" else os.symlink  # which there takes a privilege
    link("matrices/a.csv", "link.csv")


@pytest.mark.parametrize(
    "line",
    [
        "facts matrices -o matrices/a.csv",
        "facts matrices -o prices/../matrices/a.csv",
        "facts matrices -o link.csv",
        "facts matrices/a.csv -o link.csv",
        "repair matrices -o matrices/d.npy",
        "repair matrices/a.csv -o matrices/a.csv",
        "repair matrices/d.npy::any -o matrices/d.npy",
        "check prices -o prices/S0.csv",
    ],
)
def test_no_output_replaces_an_input(corrfast, folders, line):
    before = Path(line.split()[-1]).read_bytes()
    assert "would replace the input" in corrfast(line, fails=True)
    assert Path(line.split()[-1]).read_bytes() == before


def test_earlier_output_in_the_folder_changes_nothing(corrfast, folders):
    lines = [
        "facts matrices -o matrices/facts.csv",
        "facts matrices -o matrices/facts.parquet",
        "profile matrices -o matrices/all.profile",
        "check prices -o prices/findings.csv",
        "estimate prices -o prices/real.npy --count 5",
        "profile prices -o prices/real.profile --count 7",
    ]
    first = list(map(corrfast, lines))
    assert list(map(corrfast, lines)) == first and "of 7 matrices" in first[-1]
    assert "repair would read" in corrfast("repair matrices -o matrices/new.npy", fails=True)
