import shlex
import signal
import sys

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

from corrfast.cli.app import main
from corrfast.engine import native

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("quick")

# A job in the background starts with Ctrl-C ignored, and so would the processes that tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(params=native.RUNNABLE)
def isa(request, monkeypatch):
    """Runs a test through each instruction set that this processor has."""
    monkeypatch.setattr(native, "kernels", native.load(request.param))


@pytest.fixture(params=[np.float64, np.float32])
def dtype(request):
    return request.param


@pytest.fixture
def corrfast(tmp_path, monkeypatch, capsys):
    """Runs a command line in a fresh folder; returns its output, or its error if it `fails`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(line, fails=False):
        monkeypatch.setattr(sys, "argv", ["corrfast", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            main()
        assert bool(stop.value.code) == fails, stop.value.code
        return stop.value.code if fails else capsys.readouterr().out

    return run
