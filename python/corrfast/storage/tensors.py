"""Named arrays with a versioned header, in a safetensors file."""

import json
import os
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from corrfast.engine.arguments import Array
from corrfast.storage.atomic import replacing


def save_tensors(
    path: str | os.PathLike[str],
    form: str,
    version: int,
    header: Mapping[str, Any],
    arrays: Mapping[str, Array],
) -> None:
    arrays = {name: np.require(array, requirements="C") for name, array in arrays.items()}
    text = json.dumps(header)
    metadata = {
        "corrfast": form,
        "version": str(version),
        "header": text,
        "checksum": _checksum(text, arrays),
    }
    with replacing(path) as file:
        file.write(save(arrays, metadata))


def load_tensors(
    path: str | os.PathLike[str], form: str, newest: int
) -> tuple[dict[str, Any], dict[str, Array]]:
    """The header and arrays of a file of this `form`, in a version up to `newest`."""
    Path(path).open("rb").close()  # for the system's own words on a missing file or a folder
    try:
        with safe_open(path, "numpy") as file:
            metadata = file.metadata() or {}
            if metadata.get("corrfast") != form:
                raise ValueError(f"{path} is a safetensors file, but not a corrfast {form}")
            if metadata.get("version") not in [str(known + 1) for known in range(newest)]:
                raise ValueError(
                    f"{path} is a {form} of format version {metadata.get('version')}, and this "
                    f"release reads up to {newest}; upgrade corrfast"
                )
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (SafetensorError, TypeError) as error:
        raise ValueError(f"{path} is damaged, or is not a corrfast {form} ({error})") from None
    if metadata.get("checksum") != _checksum(metadata.get("header", ""), arrays):
        raise ValueError(f"{path} is damaged: its contents do not match its checksum")
    return json.loads(metadata["header"]), arrays


def is_tensor_file(path: Path) -> bool:
    """By content, since users choose the names: a length of eight bytes, then JSON."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(10)[4:] == b'\0\0\0\0{"'


def _checksum(header: str, arrays: Mapping[str, Array]) -> str:
    total = zlib.crc32(header.encode())
    for name in sorted(arrays):
        total = zlib.crc32(arrays[name].ravel().data, zlib.crc32(name.encode(), total))
    return f"{total:08x}"
