"""The nearest valid correlation matrix."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.arguments import Array
from corrfast.engine.lapack import with_lapack
from corrfast.engine.matrices import Matrices


def least_eigenvalue(n: int, dtype: Any) -> float:
    """The least that survives rounding to `dtype` and a Cholesky factorisation in it."""
    return max(1e-8, max(n, 16) * float(np.finfo(dtype).eps))


def nearest(
    corr: ArrayLike, min_eigenvalue: float | None = None, *, workers: int | None = None
) -> Any:
    """The nearest correlation matrices in the Frobenius norm, by Qi and Sun's Newton method (2006).

    No eigenvalue of the result is below `min_eigenvalue`. Its default, which is also its lower
    limit, is 1e-8 in float64 and max(n, 16) * 1.2e-7 in float32. A correlation matrix that is
    above the floor comes back unchanged. The input's diagonal does not affect the answer; one
    outside [0.5, 2] is refused as a covariance or distance matrix.
    """
    matrices = Matrices(corr)
    return matrices.by_pair(nearest_to(matrices, min_eigenvalue, workers))


def nearest_to(matrices: Matrices, min_eigenvalue: float | None, workers: int | None) -> Array:
    least = least_eigenvalue(matrices.n, matrices.dtype)
    if min_eigenvalue is not None and not 0 <= min_eigenvalue < 1:
        raise ValueError(f"min_eigenvalue must be at least 0 and below 1, not {min_eigenvalue}")
    floor = max(least, min_eigenvalue or 0)
    target = min(floor + least / 2, (1 + floor) / 2)  # so that rounding leaves it above the floor
    result = matrices.allocate(matrices.n, matrices.n)
    kernel = with_lapack(native.kernels.nearest, matrices.n)
    matrices.run(kernel, workers, [result], floor, target, min(least / 10, 1e-6))
    return result
