"""Paths of returns around a covariance, drawn a few at a time."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corrfast.engine.arguments import Array, Seed
from corrfast.engine.lapack import blas_threads
from corrfast.engine.simulation import fill_normal
from corrfast.forecasting.estimating import Estimate
from corrfast.forecasting.model import Model
from corrfast.forecasting.scenario_network import (
    Spread,
    Structure,
    decompose,
    in_step,
    simulate,
    spread,
    widened,
)

_CHUNK_CELLS = 2**18  # drawn from one seed, on one thread, and within its cache
_CHUNKS_IN_BATCH = 16


@dataclass(frozen=True, eq=False)
class Scenarios:
    """Paths are float32 log returns of (paths, horizon, width), with NaN for absent assets."""

    estimate: Estimate
    width: int
    horizon: int
    model: Model
    workers: int
    holds_correlation: bool = False

    def batches(self, count: int, rng: Seed) -> Iterator[Array]:
        """The seed is taken at once. The first paths do not depend on how many follow."""
        seeds, size = np.random.default_rng(_seed(rng)), self._chunk * _CHUNKS_IN_BATCH
        return (self._drawn(min(size, count - done), seeds) for done in range(0, count, size))

    def paths(self, count: int, rng: Seed) -> Array:
        """The same paths, in one array."""
        return self._drawn(count, np.random.default_rng(_seed(rng)))

    @property
    def _chunk(self) -> int:
        return int(np.clip(_CHUNK_CELLS // (self.horizon * len(self.estimate.columns)), 4, 512))

    @cached_property
    def _parts(self) -> tuple[Spread, Structure]:
        how = widened(spread(np, self.model.weights, self.estimate.features))
        structure = decompose(self.estimate.covariance, self.workers)
        root = np.full((len(structure.root), self.width), np.nan, np.float32)
        root[:, self.estimate.columns] = structure.root
        return in_step(how) if self.holds_correlation else how, structure._replace(root=root)

    def _drawn(self, count: int, seeds: np.random.Generator) -> Array:
        out, size = np.empty((count, self.horizon, self.width), np.float32), self._chunk
        how, structure = self._parts

        def fill(start: int, seed: int) -> None:
            part, calls = out[start : start + size], iter(range(seed, seed + 2**60, 2**40))

            def normal(*shape: int) -> Array:
                draws = np.empty((len(part), *shape), np.float32)
                fill_normal(next(calls), draws, 1)
                return draws

            part[:] = simulate(np, how, structure, self.horizon, normal)

        starts = range(0, count, size)
        keys = [_seed(seeds) for _ in starts]
        threads = min(self.workers, len(starts))
        with blas_threads(1):
            if threads <= 1:
                list(map(fill, starts, keys))
            else:
                with ThreadPoolExecutor(threads) as pool:
                    list(pool.map(fill, starts, keys))
        return out


def _seed(rng: Seed) -> int:
    return int(np.random.default_rng(rng).integers(2**62))
