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
    """Draw correlation matrices with a density proportional to det^(eta - 1).

    Each correlation is Beta(a, a) on (-1, 1), with a = eta - 1 + assets / 2.

    Parameters
    ----------
    count, assets : int
        The number of matrices, and the size of each.
    eta : float
        1 is uniform over correlation matrices, and larger values pull towards the identity.
    rng : int or numpy.random.Generator, optional
    cholesky : bool
        Whether to give the lower Cholesky factors of the same draws.
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (count, assets, assets) array of float64

    Raises
    ------
    ValueError
        If `eta` is not positive, or there are over 2,000 assets.

    References
    ----------
    Lewandowski, Kurowicka and Joe (2009), "Generating random correlation matrices based on vines
    and extended onion method".

    Examples
    --------
    >>> cf.lkj(1000, 5, eta=2, rng=0).shape
    (1000, 5, 5)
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
