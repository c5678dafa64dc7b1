"""Statuses of a matrix, and the words for what is wrong with one."""

import numpy as np

from corrfast.engine.arguments import Array

STATUSES = (
    "ok",
    "singular",
    "indefinite",
    "non_finite",
    "asymmetric",
    "non_unit_diagonal",
    "out_of_range",
    "not_converged",
)
MEASURED = STATUSES[:3]

# The order is that of Status in cpp/runtime/batch.hpp.
FAILURES = (*STATUSES, "bare_correlation", "riskless_part", "many_riskless", "bad_order")
_CAUSES = {
    "bad_order": "has an order that is not a permutation of 0..n-1",
    "not_converged": "did not converge",
    "indefinite": "is not positive semidefinite, so some portfolio has a negative variance; "
    "`nearest` repairs a correlation matrix",
    "bare_correlation": "is a correlation matrix, and weights depend on volatilities too; pass "
    "covariances, or add vols= (vols=1 for equal ones)",
    "riskless_part": "has an asset, or both halves of a cluster, without variance, so there is no "
    "risk to share out; leave out constant assets and perfect hedges",
    "many_riskless": "is singular and has many portfolios without risk, as a matrix from fewer "
    "days than assets does; shrink it (`rolling_covariances` can), or pass long_only=True",
}


def describe(matrix: Array, status: str) -> str:
    """The rest of a sentence that starts with the matrix's name. It may be a packed triangle."""

    def worst(badness: Array) -> tuple[int, ...]:
        return tuple(int(i) for i in np.unravel_index(np.argmax(badness), badness.shape))

    if status in _CAUSES:
        return _CAUSES[status]
    if not np.isfinite(matrix).all():
        at = worst(~np.isfinite(matrix))
        return (
            f"is not finite: it has {'NaN' if np.isnan(matrix[at]) else 'infinity'} at {list(at)}"
        )
    if status == "out_of_range":
        at = worst(np.abs(matrix))
        return f"is not a correlation matrix: entry {list(at)} is {matrix[at]:.7g}, outside [-1, 1]"
    if status == "non_unit_diagonal":
        return f"is not a correlation matrix: {_describe_diagonal(matrix.diagonal())}"
    i, j = worst(np.abs(matrix / 2 - matrix.T / 2))
    return (
        f"is not symmetric: [{i}, {j}] is {matrix[i, j]:.9g} but [{j}, {i}] is {matrix[j, i]:.9g}"
    )


def _describe_diagonal(diagonal: Array) -> str:
    if np.abs(diagonal).max() < 1e-6 * (diagonal <= 0).any():
        return "its diagonal is zero, as a distance matrix's is"
    i = int(np.argmax(np.abs(diagonal - 1)))
    found = f"diagonal entry {i} is {diagonal[i]:.7g}, not 1"
    if (diagonal <= 0).any():
        return found
    return f"{found}; divide a covariance matrix by the outer product of its volatilities"
