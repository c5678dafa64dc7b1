"""Statuses of a matrix, and the words for what is wrong with one."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from corrfast.engine import native
from corrfast.engine.arguments import Array

FAILURES = native.kernels.STATUSES
STATUSES = FAILURES[: FAILURES.index("not_converged") + 1]  # those of `facts`
MEASURED = STATUSES[:3]

_CAUSES = {
    "bad_order": "has an order that is not a permutation of 0..n-1",
    "not_converged": "did not converge",
    "infeasible": "has fixed entries that no valid correlation matrix has",
    "indefinite": "is not positive semidefinite, so some portfolio has a negative variance; "
    "`nearest` repairs a correlation matrix",
    "bare_correlation": "is a correlation matrix, and weights depend on volatilities too; pass "
    "covariances, or add vols= (vols=1 for equal ones)",
    "riskless_part": "has an asset, or both halves of a cluster, without variance, so there is no "
    "risk to share out; leave out constant assets and perfect hedges",
    "many_riskless": "is singular and has many portfolios without risk, as a matrix from fewer "
    "days than assets does; shrink it (`rolling_covariances` can), or pass long_only=True",
}


class MatrixError(ValueError):
    """A kernel's refusal of the matrix at `index`."""

    def __init__(self, message: str, index: int = 0, status: str = "") -> None:
        super().__init__(message)
        self.index, self.status = index, status


def absent_assets(matrices: Array) -> Array:
    """Flags (count, n) on the assets that have NaN in their whole row and column."""
    absent = np.isnan(matrices.diagonal(0, 1, 2))
    index, asset = np.nonzero(absent)
    rows, columns = matrices[index, asset], matrices[index, :, asset]
    absent[index, asset] = np.isnan(rows).all(1) & np.isnan(columns).all(1)
    return absent


def describe(matrix: Array, status: str, assets: Sequence[Any]) -> str:
    """The rest of a sentence that starts with the matrix's name. It may be a packed triangle."""

    def worst(badness: Array) -> tuple[int, ...]:
        return tuple(int(i) for i in np.unravel_index(np.argmax(badness), badness.shape))

    def place(*at: int) -> str:
        return str([assets[i] for i in at] if matrix.ndim == 2 else list(at))

    if status in _CAUSES:
        return _CAUSES[status]
    if not (finite := np.isfinite(matrix)).all():
        absent = absent_assets(matrix[None])[0] if matrix.ndim == 2 else np.zeros(1, bool)
        if absent.any() and status != "non_finite":  # the others were measured, and found wanting
            kept = np.flatnonzero(~absent).tolist()
            return describe(matrix[np.ix_(kept, kept)], status, [assets[i] for i in kept])
        if absent.all():
            return "is not finite: it has only NaN, so every asset is absent"
        if absent.any() and (finite := finite | absent | absent[:, None]).all():
            return (
                f"is not finite: asset {assets[int(absent.argmax())]!r} is absent (NaN), and this "
                "call needs every asset in every matrix; leave that asset out"
            )
        at = worst(~finite)
        found = "NaN" if np.isnan(matrix[at]) else "infinity"
        return f"is not finite: it has {found} at {place(*at)}"
    if status == "out_of_range":
        at = worst(np.abs(matrix))
        return (
            f"is not a correlation matrix: entry {place(*at)} is {matrix[at]:.7g}, outside [-1, 1]"
        )
    if status == "non_unit_diagonal":
        return f"is not a correlation matrix: {_describe_diagonal(matrix.diagonal(), assets)}"
    i, j = worst(np.abs(matrix / 2 - matrix.T / 2))
    return (
        f"is not symmetric: {place(i, j)} is {matrix[i, j]:.9g} "
        f"but {place(j, i)} is {matrix[j, i]:.9g}"
    )


def _describe_diagonal(diagonal: Array, assets: Sequence[Any]) -> str:
    if np.abs(diagonal).max() < 1e-6 and (diagonal <= 0).any():
        return "its diagonal is zero, as a distance matrix's is"
    i = int(np.argmax(np.abs(diagonal - 1)))
    found = f"diagonal entry {assets[i]!r} is {diagonal[i]:.7g}, not 1"
    if (diagonal <= 0).any():
        return found
    return (
        f"{found}; divide a covariance matrix by the outer product of its volatilities, or give "
        "it to `nearest` with covariance=True (--covariance)"
    )
