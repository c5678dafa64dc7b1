"""A uniform sample that neither chunking nor the order of the input can bias."""

from typing import NamedTuple

import numpy as np

from corrfast.engine.arguments import Array


def random_keys(seed: np.uint64, start: int, contents: Array) -> Array:
    """A uniform key for each position from `start`, given a float64 that depends on its content.

    The content keeps apart the keys of sets that were profiled with one seed and are added later.
    """
    stream = np.random.PCG64(int(seed))
    stream.advance(start)
    keys = stream.random_raw(len(contents)) ^ contents.view(np.uint64)
    for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):  # SplitMix64's
        keys = (keys ^ keys >> np.uint64(31)) * np.uint64(multiplier)
    return keys


class Reservoir(NamedTuple):
    """Rows with random keys. Those with the smallest keys are a uniform sample of them all."""

    keys: Array
    rows: Array

    def joined(self, other: Reservoir) -> Reservoir:
        return Reservoir(
            np.concatenate([self.keys, other.keys]), np.concatenate([self.rows, other.rows])
        )

    def cut_to(self, size: int) -> Reservoir:
        """The rows keep their order."""
        if len(self.keys) <= size:
            return self
        kept = np.sort(np.argsort(self.keys, kind="stable")[:size])
        return Reservoir(self.keys[kept], self.rows[kept])
