"""Files that hold matrices, opened as arrays that are read only when sliced."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from corrfast.storage.npy import NpyStream, open_npy

MEMBER_MARK = "::"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def is_zarr(path: Path) -> bool:
    return any((path / name).is_file() for name in ("zarr.json", ".zarray", ".zgroup"))


def is_container(path: Path) -> bool:
    return is_zarr(path) if path.is_dir() else path.suffix.lower() in _OPENERS


@contextmanager
def open_container(path: Path, member: str | None) -> Iterator[tuple[Any, int | None]]:
    """The array, and the window that the file records."""
    path.stat()
    if not is_container(path):
        raise ValueError(
            f"{path} is not a file of matrices: expected {', '.join(_OPENERS)}, a Zarr store or a "
            "folder of those"
        )
    opener = _open_zarr if path.is_dir() else _OPENERS[path.suffix.lower()]
    with ExitStack() as stack:
        with naming(path):
            opened = opener(path, member, stack)
        yield opened


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Each library has its own errors for a damaged file, and few say which file."""
    try:
        yield
    except _DAMAGE as error:
        if str(path) in str(error):
            raise
        raise ValueError(f"{path} cannot be read: {error}") from None


def need(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise ImportError(
            f'this needs {module}: run pip install ".[scale]" in corrfast\'s folder'
        ) from None


def window_of(array: Any) -> int | None:
    """From the attribute `window` of an HDF5 or Zarr array."""
    window = getattr(array, "attrs", {}).get("window")
    return int(window) if isinstance(window, int | np.integer) else None


def _choose(arrays: Mapping[str, Any], path: Path, member: str | None) -> Any:
    if member is not None and member.lstrip("/") in arrays:
        return arrays[member.lstrip("/")]
    likely = [
        name for name, array in arrays.items() if array.dtype.kind == "f" and len(array.shape) > 1
    ]
    if member is None and len(likely) == 1:
        return arrays[likely[0]]
    raise ValueError(
        f"{path} holds the arrays {sorted(arrays)}; name the matrices as {path}{MEMBER_MARK}NAME"
    )


def _open_npy(path: Path, member: str | None, stack: ExitStack) -> tuple[Any, int | None]:
    return open_npy(path)


def _open_npz(path: Path, member: str | None, stack: ExitStack) -> tuple[Any, int | None]:
    archive = stack.enter_context(zipfile.ZipFile(path))
    streams = {
        name.removesuffix(".npy"): NpyStream(stack.enter_context(archive.open(name)))
        for name in archive.namelist()
        if name.endswith(".npy")
    }
    stream = _choose(streams, path, member)
    if stream.fortran_order:  # its matrices are interleaved, so none is whole before the end
        return stream[()].reshape(stream.shape[::-1]).T, None
    return stream, None


def _open_hdf5(path: Path, member: str | None, stack: ExitStack) -> tuple[Any, int | None]:
    h5py = need("h5py")
    file, datasets = stack.enter_context(h5py.File(path, "r")), dict[str, Any]()
    file.visititems(
        lambda name, item: datasets.update({name: item} if isinstance(item, h5py.Dataset) else {})
    )
    dataset = _choose(datasets, path, member)
    return dataset, window_of(dataset)


def _open_zarr(path: Path, member: str | None, stack: ExitStack) -> tuple[Any, int | None]:
    zarr = need("zarr")
    array = zarr.open(path, mode="r")
    if isinstance(array, zarr.Group):
        members = array.members(max_depth=None)
        array = _choose(
            {name: item for name, item in members if isinstance(item, zarr.Array)}, path, member
        )
    if "pickle" in repr(array.metadata.to_dict() | {"attributes": None}).lower():
        raise ValueError(f"{path} is stored with pickle, which could run code; it is not opened")
    return array, window_of(array)


def _open_csv(path: Path, member: str | None, stack: ExitStack) -> tuple[Any, int | None]:
    import pandas as pd

    frame = pd.read_csv(path, index_col=0, dtype=str, keep_default_na=False)  # NA is a ticker
    if frame.empty or sorted(map(str, frame.index)) != sorted(frame.columns):
        raise ValueError(
            f"{path} is not one labelled matrix: its first row and first column must hold the same "
            "asset names, separated by commas"
        )
    return frame.replace(["", "NA"], "nan").astype(np.float64), None


_OPENERS = {
    ".npy": _open_npy,
    ".npz": _open_npz,
    ".h5": _open_hdf5,
    ".hdf5": _open_hdf5,
    ".csv": _open_csv,
}
