"""Batches of matrices in NumPy's .npy format."""

import os

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.storage.atomic import replacing


def open_npy(path: str | os.PathLike[str]) -> Array:
    """A read-only memory map. Arrays of Python objects are refused, never unpickled."""
    try:
        return np.lib.format.open_memmap(path, mode="r")
    except (ValueError, EOFError) as error:
        raise ValueError(f"{path} is not a complete .npy file of numbers ({error})") from None


def save_npy(path: str | os.PathLike[str], matrices: Array) -> None:
    with replacing(path) as file:
        np.save(file, matrices, allow_pickle=False)
