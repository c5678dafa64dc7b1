"""Correlations and one-factor regressions of float32 (days, n) tables."""

import numpy as np

from corrfast.engine.arguments import Array

TINY = 1e-4  # a variance, beside an asset's own of about 1


def unit_diagonal(matrix: Array) -> Array:
    """In place. A series without variance becomes independent of the others."""
    np.einsum("ii->i", matrix)[:] += TINY
    scales = matrix.diagonal() ** -0.5
    matrix *= scales
    matrix *= scales[:, None]
    return matrix


def correlations(table: Array, roots: Array) -> Array:
    """About a mean of zero, from the square roots of the last days' weights."""
    weighted = table[-len(roots) :] * roots[-len(table) :]
    return unit_diagonal(weighted.T @ weighted)


def factor_of(table: Array, seen: Array, loadings: Array) -> Array:
    """Each day's regression of the assets that have a return on their loadings."""
    return table @ loadings / (seen @ loadings**2 + 0.01)


def without(table: Array, factor: Array, loadings: Array) -> Array:
    explained = factor[:, None] * loadings
    return np.subtract(table, explained, out=explained)
