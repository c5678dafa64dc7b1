"""Promises that only a fresh interpreter can show."""

import os
import subprocess
import sys

import pytest

from corrfast.engine import native


def run(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_import_loads_no_heavy_library():
    heavy = "{'pandas', 'scipy', 'sklearn', 'torch', 'matplotlib'}"
    assert (
        run(f"import sys, corrfast.cli.app; print({heavy} & set(sys.modules))").stdout == "set()\n"
    )


@pytest.mark.parametrize("name", native.RUNNABLE)
def test_the_instruction_set_can_be_chosen(name):
    assert run("import corrfast; print(corrfast.isa())", CORRFAST_ISA=name).stdout.strip() == name


def test_an_unknown_instruction_set_is_refused():
    assert "CORRFAST_ISA=mmx cannot be used" in run("import corrfast", CORRFAST_ISA="mmx").stderr


def test_ctrl_c_stops_a_call_that_would_take_many_minutes():
    code = """
import os, signal, threading, numpy as np, corrfast as cf
batch = np.broadcast_to(np.eye(200), (20_000_000, 200, 200))
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    cf.cophenetic(batch, workers=2)
except KeyboardInterrupt:
    print("stopped")
"""
    assert run(code).stdout == "stopped\n"
