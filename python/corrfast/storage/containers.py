"""Files that hold matrices, opened as arrays that are read only when sliced."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from corrfast.engine.arguments import recorded_window
from corrfast.storage.formats import TEXTS, WORKBOOKS, format_of, is_hidden
from corrfast.storage.npy import NpyStream, open_npy

MEMBER_MARK = "::"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def split_member(path: Path) -> tuple[Path, str | None]:
    """The file and the array of a name such as runs.h5::real."""
    if path.exists() or MEMBER_MARK not in str(path):
        return path, None
    name, _, member = path.as_posix().rpartition(MEMBER_MARK)  # groups keep their / on Windows
    return Path(name), member


def is_zarr(path: Path) -> bool:
    return any((path / name).is_file() for name in ("zarr.json", ".zarray", ".zgroup"))


def is_container(path: Path) -> bool:
    return is_zarr(path) if path.is_dir() else path.suffix.lower() in _OPENERS


def matrix_files(folder: Path, holds_matrix: Callable[[Path], bool]) -> list[Path]:
    """In numerical order, with part2 before part10. A CSV file counts unless a command wrote it."""
    from corrfast.storage.tables import is_result_table

    def is_read(file: Path) -> bool:
        if format_of(file.name) == ".csv":
            return not is_result_table(file)
        return holds_matrix(file) if is_matrix_table(file) else is_container(file)

    def numerically(file: Path) -> list[str]:
        return [
            part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", file.name)
        ]

    return sorted(
        (f for f in folder.iterdir() if not is_hidden(f.name) and is_read(f)), key=numerically
    )


def is_matrix_table(path: Path) -> bool:
    return format_of(path.name) in (*TEXTS, *WORKBOOKS) and not path.is_dir()


@contextmanager
def open_container(path: Path, member: str | None) -> Iterator[tuple[Any, int | None]]:
    """The array, and the window that the file records."""
    path.stat()
    if not is_container(path):
        raise ValueError(
            f"{path} is not a file of matrices: expected {', '.join(_OPENERS)}, a Zarr store, a "
            "CSV file, a workbook or a folder of those"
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
    window = np.asarray(getattr(array, "attrs", {}).get("window"))
    # MATLAB and R store a number as an array of one float.
    return recorded_window({"window": window.item()}) if window.size == 1 else None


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
    file, names = stack.enter_context(h5py.File(path, "r")), list[str]()
    file.visit(names.append)  # each array once, and by none of its links

    def arrays(*names: str) -> dict[str, Any]:
        found = {name.lstrip("/"): file.get(name) for name in names}
        return {name: item for name, item in found.items() if isinstance(item, h5py.Dataset)}

    datasets = (arrays(member) if member else {}) or arrays(*names) or arrays(*file)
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


_OPENERS = {
    ".npy": _open_npy,
    ".npz": _open_npz,
    ".h5": _open_hdf5,
    ".hdf5": _open_hdf5,
}
