"""Whether a generator copies its training matrices."""

from collections.abc import Iterable, Sequence

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.matrices import Matrices
from corrfast.engine.unpack import unpack
from corrfast.evaluate.summary import Profile

_KNOWN_AT_ONCE = 1024


def novelty(real: Profile, generated: Sequence[Profile], train: Iterable[Matrices]) -> list[float]:
    """The median distance to the nearest training matrix, generated over fresh real.

    Matrices are compared by their sorted row means, which relabelling the assets does not change.
    """
    signatures = [side.samples["signatures"].rows.astype(np.float64) for side in (*generated, real)]
    nearest = [np.full(len(side), np.inf) for side in signatures]
    for chunk in train:
        if chunk.n != real.n:
            raise ValueError(
                f"the training matrices have {chunk.n} assets, and the others {real.n}"
            )
        for _, part in chunk.chunks():
            part = part[np.isfinite(part).all(tuple(range(1, part.ndim)))]
            known = np.sort(
                np.asarray(unpack(part) if chunk.packed else part).mean(-1, dtype=np.float64)
            )
            for start in range(0, len(known), _KNOWN_AT_ONCE):
                for side, least in zip(signatures, nearest, strict=True):
                    np.minimum(
                        least, _to_nearest(side, known[start : start + _KNOWN_AT_ONCE]), out=least
                    )
    *of_generated, of_real = (float(np.median(least)) for least in nearest)
    if not np.isfinite(of_real):
        raise ValueError("train holds no finite matrix")
    if of_real < 1e-5:
        raise ValueError(
            "novelty needs real matrices that are not the training ones; draw a fresh set"
        )
    return [distance / of_real for distance in of_generated]


def _to_nearest(points: Array, known: Array) -> Array:
    squares = (known * known).sum(1) - 2 * points @ known.T
    return np.linalg.norm(points - known[squares.argmin(1)], axis=1)
