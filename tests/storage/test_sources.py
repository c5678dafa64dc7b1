import h5py
import numpy as np
import pandas as pd
import pytest
import zarr
from numpy.testing import assert_array_equal

import corrfast as cf
from corrfast.evaluate.open_source import open_matrices
from corrfast.storage import sources
from corrfast.storage.npy import save_npy
from tests import markets

BATCH = markets.correlations(36, 9).astype(np.float32)  # packed, its shape is square


def save_hdf5(path, array):
    with h5py.File(path, "w") as file:
        file.create_dataset("run/matrices", data=array, compression="gzip")
        file["seeds"] = np.arange(3)


def save_zarr_group(path, array):
    zarr.open_group(path).create_array("matrices", data=array, chunks=(2, *array.shape[1:]))


WRITERS = {
    "plain.npy": np.save,
    "fortran.npy": lambda path, array: np.save(path, np.asfortranarray(array)),
    "big_endian.npy": lambda path, array: np.save(path, array.astype(">f4")),
    "plain.npz": lambda path, array: np.savez(path, names=np.array(["a"]), matrices=array),
    "fortran.npz": lambda path, array: np.savez_compressed(path, np.asfortranarray(array)),
    "nested.h5": save_hdf5,
    "array.zarr": lambda path, array: zarr.create_array(path, data=array),
    "group.zarr": save_zarr_group,
}


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(sources, "CHUNK_MATRICES", 8)


def read(source, **options):
    chunks = [
        (chunk.packed, part)
        for chunk in open_matrices(source, None, options.get("packed"))
        for _, part in chunk.chunks()
    ]
    assert max(len(part) for _, part in chunks) <= 16
    return np.concatenate([cf.unpack(part) if packed else part for packed, part in chunks])


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("shape", [(36,), (2, 18), (12, 3)])
@pytest.mark.parametrize("packed", [False, True])
def test_every_container_and_layout(name, shape, packed, tmp_path):
    array = cf.pack(BATCH) if packed else BATCH
    WRITERS[name](tmp_path / name, array.reshape(*shape, *array.shape[1:]))
    options = {"packed": True} if packed and shape == (36,) else {}
    assert sources.Source(tmp_path / name, **options).count == 36
    assert_array_equal(read(tmp_path / name, **options), BATCH)


def test_a_folder_is_read_in_numerical_order(tmp_path):
    np.save(tmp_path / "part2.npy", BATCH[:20])
    save_hdf5(tmp_path / "part10.h5", cf.pack(BATCH[20:35]))
    np.save(tmp_path / "part11.npy", BATCH[35])
    (tmp_path / "notes.txt").write_text("ignored")
    (tmp_path / "._part2.npy").write_text("ignored")
    assert_array_equal(read(tmp_path), BATCH)


def test_a_labelled_matrix_in_csv(tmp_path):
    names = ["NA", "0700", "C"]
    frame = pd.DataFrame(markets.correlations(1, 3)[0], names, names)
    frame[::-1].to_csv(tmp_path / "one.csv")
    np.testing.assert_allclose(read(tmp_path / "one.csv")[0], frame, atol=1e-15)
    assert cf.profile(tmp_path / "one.csv").labels == names
    frame.to_csv(tmp_path / "one.csv", index=False)
    assert cf.profile([tmp_path / "one.csv"]).labels == names


@pytest.mark.parametrize("library", ["numpy", "torch"])
def test_iterators_may_reuse_their_buffer_and_mix_forms(library):
    tensor = pytest.importorskip(library).asarray

    def batches():
        buffer = np.empty((9, 9), np.float32)
        for buffer[:] in BATCH[:11]:
            yield buffer
        yield tensor(BATCH[11:30])
        yield BATCH[30:30]
        yield from cf.pack(BATCH[30:])

    assert_array_equal(read(batches()), BATCH)
    assert_array_equal(read(list(BATCH)), BATCH)


def test_several_arrays_need_a_name(tmp_path):
    np.savez(tmp_path / "both.npz", real=BATCH[:5], fake=BATCH[5:])
    with pytest.raises(ValueError, match=r"\['fake', 'real'\].*both.npz::NAME"):
        read(tmp_path / "both.npz")
    assert_array_equal(read(f"{tmp_path}/both.npz::real"), BATCH[:5])
    save_hdf5(tmp_path / "nested.h5", BATCH)
    assert_array_equal(read(f"{tmp_path}/nested.h5::run/matrices"), BATCH)


def test_files_record_their_window_and_numpy_still_reads_them(tmp_path):
    save_npy(tmp_path / "a.npy", BATCH.shape, [BATCH[:5], BATCH[5:]], 126)
    assert_array_equal(np.load(tmp_path / "a.npy"), BATCH)
    assert (tmp_path / "a.npy").read_bytes().endswith(b"\ncorrfast 1 window=126\n")  # version 1
    assert cf.profile(tmp_path).window == 126
    zarr.create_array(tmp_path / "b.zarr", data=BATCH, attributes={"window": 252})
    with pytest.raises(ValueError, match="windows of 126 and 252 days"):
        cf.profile(tmp_path)


@pytest.mark.parametrize(
    "name", ["plain.npy", "plain.npz", "fortran.npz", "nested.h5", "array.zarr"]
)
def test_truncated_files_are_named(name, tmp_path):
    WRITERS[name](tmp_path / name, BATCH)
    largest = max((p for p in tmp_path.rglob("*") if p.is_file()), key=lambda p: p.stat().st_size)
    largest.write_bytes(largest.read_bytes()[:-200])
    with pytest.raises(ValueError, match=name):
        cf.profile(tmp_path / name)


@pytest.mark.filterwarnings("ignore:The Pickle codec is deprecated")
def test_nothing_is_unpickled(tmp_path):
    import numcodecs

    zarr.create_array(
        tmp_path / "a.zarr",
        shape=(2, 3, 3),
        dtype="f4",
        zarr_format=2,
        filters=[numcodecs.Pickle()],
    )
    np.savez(tmp_path / "b.npz", matrices=np.array([[{}]]))
    for name in ("a.zarr", "b.npz", "b.npz::matrices"):
        with pytest.raises((ValueError, TypeError), match=r"pickle|holds the arrays|real numbers"):
            read(tmp_path / name)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([BATCH, np.eye(3)], "matrix 36 has 3 assets and those before it 9"),
        ([], "no batch"),
        (5, "got int"),
    ],
)
def test_refusals(source, message):
    with pytest.raises((ValueError, TypeError), match=message):
        cf.profile(source)


def half_written(path, chunks):
    """20 of 30 triangles, and with narrow chunks the start of two more."""
    with h5py.File(path.with_suffix(".h5"), "w") as file:
        if path.suffix == ".h5":
            array = file.create_dataset("matrices", (30, 36), "f4", chunks=chunks)
        else:
            array = zarr.create_array(path, shape=(30, 36), dtype="f4", chunks=chunks or "auto")
        array[:20] = cf.pack(BATCH[:20])
        if chunks == (2, 12):
            array[20:22, :24] = cf.pack(BATCH[20:22])[:, :24]


@pytest.mark.parametrize("name", ["a.h5", "a.zarr"])
@pytest.mark.parametrize("chunks", [None, (8, 36), (2, 12)])
def test_triangles_that_were_never_written_are_not_identity_matrices(name, chunks, tmp_path):
    half_written(tmp_path / name, chunks)
    statuses = cf.facts(tmp_path / name, packed=True)["status"]
    assert list(statuses == "ok") == [True] * 20 + [False] * 10


@pytest.mark.parametrize("window", [252.0, np.float32(252), np.array([252.0]), np.uint8(252)])
def test_hdf5_links_and_windows_of_any_type(window, tmp_path):
    with h5py.File(tmp_path / "a.h5", "w") as file:
        file["runs/1"], file["runs/2"] = BATCH[:5], BATCH[5:]
        file["runs/1"].attrs["window"] = window
        file["soft"], file["twin"] = h5py.SoftLink("/runs/1"), file["runs/1"]
    with h5py.File(tmp_path / "b.h5", "w") as file:
        file["outside"] = h5py.ExternalLink("a.h5", "/runs/1")
    for name in ("a.h5::soft", "a.h5::/twin", "b.h5::outside", "b.h5"):
        assert_array_equal(read(tmp_path / name), BATCH[:5])
        assert cf.profile(tmp_path / name).window == 252
