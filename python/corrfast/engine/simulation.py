"""The kernels behind the factor generator and its critic."""

from collections.abc import Sequence

import numpy as np

from corrfast.engine import native
from corrfast.engine.arguments import Array
from corrfast.engine.linkage import METHODS, Method
from corrfast.engine.matrices import Matrices


def fill_normal(seed: int, out: Array, workers: int) -> None:
    """Fill a contiguous float32 array with standard normal numbers."""
    native.kernels.fill_normal(seed, workers, out)


def correlate_series(series: Array, ridge: float, out: Array, workers: int) -> None:
    """Fill `out` with the correlations of float32 (count, n, days), variances times 1 + ridge."""
    native.kernels.correlate_series(series, ridge, workers, out)


def simulate_correlations(markets: Sequence[Array], seeds: Array, ridge: float, out: Array) -> None:
    """The same for the returns of `gan.markets.Markets`, with shocks from a seed per market."""
    native.kernels.simulate_correlations(tuple(markets), seeds, ridge, out)


def simulate_series(markets: Sequence[Array], seeds: Array, out: Array) -> None:
    """Fill `out` with those returns themselves, as (count, n, days)."""
    native.kernels.simulate_returns(tuple(markets), seeds, out)


def dense_layer(
    rows: Array,
    matrix: Array,
    bias: Array,
    kinds: Array | None,
    film: Sequence[Array] | None,
    bend: bool,
) -> Array:
    """`gan.backend.Backend.layer`, in one pass over float32 arrays and on this thread alone."""
    out = np.empty((*rows.shape[:2], matrix.shape[1]), np.float32)
    gain, shift = map(np.ascontiguousarray, film) if film else (None, None)
    native.kernels.dense_layer(rows, matrix, bias, kinds, gain, shift, bend, out)
    return out


def neighbours(corr: Array, size: int, workers: int) -> Array:
    """(count, n, size): each asset's most correlated others, strongest first."""
    matrices = Matrices(corr)
    found = matrices.allocate(matrices.n, min(size, matrices.n - 1), dtype=np.int64)
    matrices.run(native.kernels.neighbours, workers, [found])
    return found


def merge_steps(corr: Array, method: Method, workers: int) -> tuple[Array, Array, Array]:
    """The row of the linkage on sqrt distances that joins each packed pair; and for each row, the
    number of its pairs and its height."""
    matrices = Matrices(corr)
    steps = matrices.allocate(matrices.n * (matrices.n - 1) // 2, dtype=np.int32)
    pairs, heights = (matrices.allocate(matrices.n - 1, dtype=np.float32) for _ in range(2))
    found = [steps, pairs, heights]
    matrices.run(native.kernels.merge_steps, workers, found, METHODS.index(method))
    return steps, pairs, heights


def tree_shape(corr: Array, bandwidth: float, workers: int) -> tuple[Array, Array]:
    """Four numbers on each spanning tree, and their smoothed slopes by packed entry.

    They are the shares of assets with one and two edges, the mean squared degree and the mean hops.
    """
    matrices = Matrices(corr)
    shapes = matrices.allocate(4, dtype=np.float32)
    slopes = matrices.allocate(4, matrices.n * (matrices.n - 1) // 2, dtype=np.float32)
    matrices.run(native.kernels.tree_shape, workers, [shapes, slopes], bandwidth)
    return shapes, slopes
