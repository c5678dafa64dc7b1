"""Promises that only a fresh interpreter can show."""

import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

from corrfast.engine import native


def run(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=90,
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
import signal, threading, numpy as np, corrfast as cf
batch = np.broadcast_to(np.eye(200), (20_000_000, 200, 200))
threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
try:
    cf.cophenetic(batch, workers=2)
except KeyboardInterrupt:
    print("stopped")
"""
    assert run(code).stdout == "stopped\n"


SET_UP = """
import numpy as np, corrfast as cf
batch = np.tile(np.corrcoef(np.random.default_rng(0).normal(size=(60, 200))), (200, 1, 1))
values = np.linalg.eigvalsh(batch[0])
def right(_=None):
    return all(np.allclose(cf.eigvalsh(part, workers=2), values) for part in (batch, batch[0]))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_in_the_middle_of_calls_can_compute():
    code = """
import multiprocessing, threading
def busy():
    while True: cf.eigvalsh(batch[0])
assert right()
threading.Thread(target=busy, daemon=True).start()
with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
    print(all(pool.map(right, range(20), 1)), flush=True)
import os; os._exit(0)
"""
    assert run(SET_UP + code).stdout == "True\n"


@pytest.mark.skipif(
    not (hasattr(os, "fork") and find_spec("torch")), reason="needs fork and PyTorch"
)
@pytest.mark.parametrize("first", ["torch", "corrfast"])
def test_inside_a_data_loader_with_either_import_first(first):
    code = """
import torch
from corrfast import gan
model = gan.load("sp500", "cpu")
expected = model.sample(200, 20, rng=0)
torch.ones(500, 500) @ torch.ones(500, 500)
def work(_):
    return right() and np.array_equal(model.sample(200, 20, rng=0), expected)
options = dict(num_workers=2, collate_fn=work, multiprocessing_context="fork")
print(right(), list(torch.utils.data.DataLoader(range(4), **options)))
"""
    assert run(f"import {first}{SET_UP}{code}").stdout == "True [True, True, True, True]\n"


def test_a_batch_of_more_than_two_to_the_31_entries():
    code = """
many = np.broadcast_to(batch[0].astype(np.float32), (2**31 // 3600 + 100, 60, 60))
print((cf.canonical_permutation(many) == cf.canonical_permutation(many[0])).all())
"""
    assert run(SET_UP + code).stdout == "True\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs an enforced limit on memory")
def test_a_failed_allocation_is_a_memory_error():
    code = """
import resource
assert right()
resource.setrlimit(resource.RLIMIT_AS, (2**34, 2**34))
huge = np.broadcast_to(1.0, (2, 49_000, 49_000))
for call in (cf.eigvalsh, cf.perron, cf.mst, cf.leaf_order, cf.facts, cf.hrp_weights):
    try:
        call(huge, workers=2)
    except MemoryError:
        print("refused", right())
"""
    assert run(SET_UP + code).stdout == "refused True\n" * 6
