"""Kernels that the generators use because they beat PyTorch's on a CPU."""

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


def simulate_correlations(
    markets: list[Array], industries: int, seeds: Array, ridge: float, out: Array
) -> None:
    """The same for the returns of `gan.simulate.Markets`, with shocks from a seed per market."""
    native.kernels.simulate_correlations(tuple(markets), industries, seeds, ridge, out)


def simulate_series(markets: list[Array], industries: int, seeds: Array, out: Array) -> None:
    """Fill `out` with those returns themselves, as (count, n, days)."""
    native.kernels.simulate_returns(tuple(markets), industries, seeds, out)


def neighbours(corr: Array, size: int, workers: int) -> Array:
    """(count, n, size): each asset's most correlated others, strongest first."""
    matrices = Matrices(corr)
    found = matrices.allocate(matrices.n, min(size, matrices.n - 1), dtype=np.int64)
    matrices.run(native.kernels.neighbours, workers, [found])
    return found


def merge_steps(corr: Array, method: Method, workers: int) -> tuple[Array, Array]:
    """The row of the linkage on sqrt distances that joins each packed pair; and its heights."""
    matrices = Matrices(corr)
    steps = matrices.allocate(matrices.n * (matrices.n - 1) // 2, dtype=np.int64)
    heights = matrices.allocate(matrices.n - 1, dtype=np.float64)
    matrices.run(native.kernels.merge_steps, workers, [steps, heights], METHODS.index(method))
    return steps, heights


def tree_shape(corr: Array, bandwidth: float, workers: int) -> tuple[Array, Array]:
    """Four numbers on each spanning tree, and their smoothed slopes by packed entry.

    They are the shares of assets with one and two edges, the mean squared degree and the mean hops.
    """
    matrices = Matrices(corr)
    shapes = matrices.allocate(4, dtype=np.float32)
    slopes = matrices.allocate(4, matrices.n * (matrices.n - 1) // 2, dtype=np.float32)
    matrices.run(native.kernels.tree_shape, workers, [shapes, slopes], bandwidth)
    return shapes, slopes
