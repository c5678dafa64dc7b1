from functools import partial

import h5py
import numpy as np
import pytest
import zarr

import corrfast as cf
from bench.memory import peak_megabytes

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


PROFILE_A_FILE = "profile, before = cf.profile, peak(); profile(sys.argv[1]); print(before, peak())"


@pytest.mark.parametrize("name", ["square.npy", "square.npz", "square.zarr"])
def test_memory_of_a_profile(benchmark, remark, batch, name, tmp_path):
    WRITERS[name](tmp_path / name, np.tile(batch, (2, 1, 1)))
    before, peak = benchmark.pedantic(peak_megabytes, (PROFILE_A_FILE, tmp_path / name))
    megabytes = benchmark.extra_info["added_mb"] = peak - before
    remark(f"Profiling {name} in float64 adds {megabytes:.0f} MB")
