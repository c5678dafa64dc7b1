"""The bundled reference, and matrices cut down to one of its sizes."""

import dataclasses
import itertools
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from corrfast.engine.arguments import USUAL_WINDOW, Array
from corrfast.engine.defects import STATUSES
from corrfast.engine.features import is_measured, measure
from corrfast.engine.matrices import Matrices
from corrfast.engine.unpack import unpack
from corrfast.evaluate.dask_blocks import DaskBlocks
from corrfast.evaluate.summary import Profile
from corrfast.storage.sources import Source

BUNDLED = "sp500"
SIZES = (10, 20, 50, 100, 200)


def is_bundled(source: object) -> bool:
    return isinstance(source, str) and source == BUNDLED


def bundled_profile(n: int = 100) -> Profile:
    path = Path(__file__).with_name("sp500") / f"{n}.profile"
    return dataclasses.replace(Profile.load(path), name="the S&P 500")


def bundled_size(n: int) -> int:
    """The largest that n assets can fill."""
    if n < SIZES[0]:
        raise ValueError(
            f"{BUNDLED!r} serves matrices of {SIZES[0]} assets or more, and these have {n}; "
            "compare them with matrices from your own prices"
        )
    return max(size for size in SIZES if size <= n)


class Subsets:
    """Matrices whose size `n` is known before they are read. Each gives `size` random assets.

    `statuses` counts those of the whole matrices, since a part of an invalid one may be valid.
    """

    def __init__(self, batches: Source | DaskBlocks, seed: int, workers: int | None) -> None:
        self.batches, self.name, self.count = batches, batches.name, batches.count
        self._generator, self._workers = np.random.default_rng(seed), workers
        rest = iter(batches)
        first = next(rest)
        self._chunks = itertools.chain([first], rest)
        self.n = self.size = first.n
        self.statuses = np.zeros(len(STATUSES), np.int64)

    @property
    def window(self) -> int | None:
        return self.batches.window

    def __iter__(self) -> Iterator[Matrices]:
        return self._chunks if self.size == self.n else map(self._subset, self._chunks)

    def _subset(self, chunk: Matrices) -> Matrices:
        values = np.asarray(unpack(chunk.values())) if chunk.packed else chunk.values()
        chosen = self._generator.random((chunk.count, self.n)).argsort(1)[:, : self.size]
        subset = values[np.arange(chunk.count)[:, None, None], chosen[:, :, None], chosen[:, None]]
        subset[~is_measured(self._count_statuses(chunk))] = np.nan
        part = Matrices(subset)
        part.first, part.rounding, part.tolerance = chunk.first, chunk.rounding, chunk.tolerance
        return part

    def _count_statuses(self, chunk: Matrices) -> Array:
        _, codes = measure(chunk, None, self._workers)
        if self.n >= USUAL_WINDOW:  # real matrices of this size are singular too
            codes[codes == STATUSES.index("singular")] = STATUSES.index("ok")
        self.statuses += np.bincount(codes, minlength=len(STATUSES))
        return codes
