"""A uniform sample that neither chunking nor the order of the input can bias."""

from typing import NamedTuple

import numpy as np

from corrfast.engine.arguments import Array


def position_keys(seed: np.uint64, start: int, count: int) -> Array:
    """Entries `start` onwards of one random stream."""
    stream = np.random.PCG64(int(seed))
    stream.advance(start)
    return stream.random_raw(count)


class Reservoir(NamedTuple):
    """Rows with random keys. Those with the smallest keys are a uniform sample of them all."""

    keys: Array
    rows: Array

    def joined(self, other: "Reservoir") -> "Reservoir":
        return Reservoir(
            np.concatenate([self.keys, other.keys]), np.concatenate([self.rows, other.rows])
        )

    def cut_to(self, size: int) -> "Reservoir":
        """The rows keep their order."""
        if len(self.keys) <= size:
            return self
        kept = np.sort(np.argsort(self.keys, kind="stable")[:size])
        return Reservoir(self.keys[kept], self.rows[kept])
