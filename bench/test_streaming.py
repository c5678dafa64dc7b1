import subprocess
import sys
from functools import partial

import h5py
import numpy as np
import pytest
import zarr

import corrfast as cf

WRITERS = {
    "square.npy": np.save,
    "packed.npy": lambda path, batch: np.save(path, cf.pack(batch)),
    "square.npz": np.savez,
    "square.h5": lambda path, batch: (
        h5py.File(path, "w").create_dataset("a", data=batch).file.close()
    ),
    "square.zarr": lambda path, batch: zarr.create_array(
        path, data=batch, chunks=(100, *batch.shape[1:]), compressors=None
    ),
}


@pytest.mark.parametrize("contender", ["facts in memory", "profile in memory", *WRITERS])
def test_profile_from_a_file(race, batch, contender, tmp_path):
    source = np.tile(batch.astype(np.float32), (4, 1, 1))
    count = len(source)
    if contender in WRITERS:
        WRITERS[contender](tmp_path / contender, source)
        source = tmp_path / contender
    call = cf.facts if contender.startswith("facts") else cf.profile
    race("float32, all cores", contender, partial(call, source), count, 3)


PEAK = """
import re, sys, corrfast as cf
def peak(): return re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
"""
PROFILE_A_FILE = "profile, before = cf.profile, peak(); profile(sys.argv[1]); print(before, peak())"


@pytest.mark.parametrize("name", ["square.npy", "square.npz", "square.zarr"])
def test_memory_of_a_profile(benchmark, remark, batch, name, tmp_path):
    WRITERS[name](tmp_path / name, np.tile(batch, (2, 1, 1)))
    command = [sys.executable, "-c", PEAK + PROFILE_A_FILE, tmp_path / name]
    before, peak = map(int, benchmark.pedantic(subprocess.check_output, (command,)).split())
    megabytes = benchmark.extra_info["added_mb"] = (peak - before) / 1024
    remark(f"Profiling {name} in float64 adds {megabytes:.0f} MB")


GENERATE_AND_PROFILE = """
from corrfast import gan
model, profile = gan.load("sp500", "cpu"), cf.profile
before = peak()
assert profile(model.batches(int(sys.argv[1]), rng=0)).statuses == {"ok": int(sys.argv[1])}
print(before, peak())
"""


@pytest.mark.slow
@pytest.mark.parametrize("count", [100_000, 1_000_000])
def test_generate_and_profile(benchmark, remark, count):
    """A whole process, start-up included. It reads its peak memory from Linux."""
    command = [sys.executable, "-c", PEAK + GENERATE_AND_PROFILE, str(count)]
    output = benchmark.pedantic(subprocess.check_output, (command,), rounds=1)
    before, peak = (int(kilobytes) / 1024 for kilobytes in output.split())
    benchmark.extra_info["peak_mb"] = peak
    remark(
        f"{count:,} generated and profiled: {benchmark.stats.stats.max:.0f} s, peak {peak:.0f} MB "
        f"({before:.0f} MB after loading)"
    )
