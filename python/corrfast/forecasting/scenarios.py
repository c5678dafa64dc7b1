"""Paths of returns around a covariance, drawn a few at a time."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corrfast.engine.arguments import Array, Seed
from corrfast.engine.forecasting import array_arithmetic
from corrfast.engine.simulation import fill_normal
from corrfast.forecasting.estimating import Estimate
from corrfast.forecasting.model import Model
from corrfast.forecasting.paths import Structure, decompose, simulate
from corrfast.forecasting.scenario_network import Spread, in_step, spread, widened

_CHUNK_CELLS = 2**19  # drawn from one seed, and within the cache
_OTHER_CELLS = 24  # that a day of a path takes beside its assets
_CHUNKS_IN_BATCH = 8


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
        return max(_CHUNK_CELLS // (self.horizon * (len(self.estimate.columns) + _OTHER_CELLS)), 4)

    @cached_property
    def _parts(self) -> tuple[Spread, Structure]:
        with array_arithmetic(len(self.estimate.columns), self.workers):
            how = widened(spread(np, self.model.weights, self.estimate.features))
            structure = decompose(self.estimate.covariance, self.workers)
        root = np.full((len(structure.root), self.width), np.nan, np.float32)
        root[:, self.estimate.columns] = structure.root
        return in_step(how) if self.holds_correlation else how, structure._replace(root=root)

    def _drawn(self, count: int, seeds: np.random.Generator) -> Array:
        out, size = np.empty((count, self.horizon, self.width), np.float32), self._chunk
        how, structure = self._parts

        with array_arithmetic(len(structure.root), self.workers):
            for start in range(0, count, size):
                part = out[start : start + size]
                normal = _normal_source(_seed(seeds), len(part))
                shocks = simulate(np, how, structure, self.horizon, normal)
                rows = shocks.reshape(-1, shocks.shape[-1])
                np.matmul(rows, structure.root, out=part.reshape(len(rows), -1))
        return out


def _normal_source(seed: int, paths: int) -> Callable[..., Array]:
    """Each call has a seed of its own, so that a short chunk starts as a full one does."""
    seeds = itertools.count(seed, 2**40)

    def normal(*shape: int) -> Array:
        draws = np.empty((paths, *shape), np.float32)
        fill_normal(next(seeds), draws, 1)
        return draws

    return normal


def _seed(rng: Seed) -> int:
    return int(np.random.default_rng(rng).integers(2**62))
