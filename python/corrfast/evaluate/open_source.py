"""The one place that decides what a source holds. The layers below get one of four types."""

import dataclasses
import os
from pathlib import Path
from typing import Any

import numpy as np

from corrfast.engine.arguments import agreed_window
from corrfast.engine.labels import holds_matrices
from corrfast.engine.matrices import is_square, triangle_size
from corrfast.engine.tables import as_frame, is_instance
from corrfast.estimate.history import History
from corrfast.evaluate.bundled import bundled_profile, is_bundled
from corrfast.evaluate.dask_blocks import DaskBlocks
from corrfast.evaluate.matrix_files import MATRIX_TABLES
from corrfast.evaluate.summary import Profile
from corrfast.market.holds_prices import holds_prices
from corrfast.market.reading.options import ReadOptions
from corrfast.storage.sources import Source
from corrfast.storage.tensors import is_tensor_file

type Batches = Source | DaskBlocks


def open_source(
    source: Any, window: int | None = None, packed: bool | None = None, triangles: bool = False
) -> Profile | History | Batches:
    """A ready profile, returns to draw from, or matrices. `Source` explains the options."""
    window = agreed_window(window, None)
    if (ready := _as_profile(source)) is not None:
        return dataclasses.replace(ready, window=agreed_window(ready.window, window))
    if not packed and (history := _as_history(source, packed)):
        return history
    return _as_batches(source, window, packed, triangles)


def open_side(source: Any, window: int | None, packed: bool | None) -> Profile | History | Batches:
    """One of several sources that share `packed`, which therefore speaks only of bare tables."""
    is_bare_table = _is_bare(source) and source.ndim == 2
    return open_source(source, window, packed if is_bare_table else None, bool(packed))


def open_matrices(
    source: Any, window: int | None, packed: bool | None, triangles: bool = False
) -> Batches:
    """For a caller that needs every matrix itself."""
    if _as_profile(source) is not None:
        raise ValueError("this needs the matrices themselves; a profile keeps only a sample")
    return _as_batches(source, agreed_window(window, None), packed, triangles)


def _as_batches(source: Any, window: int | None, packed: bool | None, triangles: bool) -> Batches:
    if is_instance(source, "dask.array", "Array"):
        return DaskBlocks(source, packed, window, triangles)
    return Source(source, packed, window, triangles, MATRIX_TABLES)


def _as_profile(source: Any) -> Profile | None:
    if is_bundled(source):
        return bundled_profile()
    if isinstance(source, str | os.PathLike) and is_tensor_file(Path(source)):
        return Profile.load(source)
    return source if isinstance(source, Profile) else None


def _as_history(source: Any, packed: bool | None) -> History | None:
    if isinstance(source, History):
        return source
    if isinstance(source, str | os.PathLike):
        return History.read(Path(source), ReadOptions()) if holds_prices(Path(source)) else None
    if (frame := as_frame(source)) is not None:
        return None if holds_matrices(frame) else History(frame)
    if not _is_bare(source) or source.ndim != 2 or is_square(source.shape):
        return None
    return History(source) if packed is False or not triangle_size(source.shape[1]) else None


def _is_bare(source: Any) -> bool:
    return isinstance(source, np.ndarray) or is_instance(source, "torch", "Tensor")
