"""Random correlation matrices from the LKJ distribution."""

import math
from numbers import Real

import numpy as np

from corrfast.engine import native
from corrfast.engine.arguments import Array, Seed, thread_count, whole_number

MOST_ASSETS = 2000
_ROWS_PER_CALL = 1 << 20  # NumPy's generator cannot be interrupted


def lkj(
    count: int,
    assets: int,
    eta: float = 1.0,
    rng: Seed = None,
    *,
    cholesky: bool = False,
    workers: int | None = None,
) -> Array:
    """Float64 (count, assets, assets) draws with density proportional to det^(eta - 1).

    `eta=1` is uniform over correlation matrices, and larger values pull towards the identity. Each
    correlation is Beta(a, a) on (-1, 1), with a = eta - 1 + assets / 2. With `cholesky`, the result
    holds the lower Cholesky factors of the same draws. The method is the onion of Lewandowski,
    Kurowicka and Joe (2009).
    """
    count, assets = whole_number("count", count, 0), whole_number("assets", assets, 1)
    if assets > MOST_ASSETS:
        raise ValueError(f"assets must be at most {MOST_ASSETS:,}, not {assets:,}")
    if not isinstance(eta, Real) or not 0 < 4 * float(eta) < math.inf:
        raise ValueError(f"eta must be a positive, finite number, not {eta!r}")
    threads, generator = thread_count(workers), np.random.default_rng(rng)
    freedom = 2 * float(eta) + np.arange(assets)[::-1]
    result = np.empty((count, assets, assets))
    step = _ROWS_PER_CALL // assets
    for begin in range(0, count, step):
        part = result[begin : begin + step]
        seed = int(generator.integers(2**63))
        native.kernels.lkj(
            generator.chisquare(freedom, part.shape[:2]), seed, bool(cholesky), threads, part
        )
    return result
