"""The fused pass that measures every stylized fact. docs/facts.md has the definitions."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corrfast.engine import native
from corrfast.engine.absent import present_parts
from corrfast.engine.arguments import Array, whole_number
from corrfast.engine.defects import MEASURED, STATUSES
from corrfast.engine.lapack import with_lapack
from corrfast.engine.matrices import Kernel, Matrices

# The order is that of Features in cpp/facts/features.hpp. Only the groups are scored.
GROUPS = {
    "structure": (
        "mean",
        "std",
        *(f"entry_q{q}" for q in (1, 5, 25, 50, 75, 95, 99)),
        *(f"eigen_q{q}" for q in (0, 5, 25, 50, 75, 95)),
        "eigen_max",
        "eigen_top5",
        "effective_rank",
        "participation",
        "log_det",
        "log_condition",
    ),
    "portfolio": ("volatility", "leverage", "concentration", "max_weight"),
    "network": (
        "perron_std",
        "perron_min",
        "eigen_second",
        "entry_max",
        "mst_mean_corr",
        "mst_leaf_share",
        "mst_max_degree",
        "mst_mean_hops",
        "cophenetic_ward",
        "cophenetic_single",
        "cophenetic_average",
    ),
}
SCORED = tuple(name for names in GROUPS.values() for name in names)
NEED_WINDOW = ("mp_count", "mp_variance_share")
FEATURES = (*SCORED, "eigen_gini", "perron_negative_share", *NEED_WINDOW)
_HISTOGRAM_BINS = 200  # as in cpp/facts/kernels.hpp


def feature_names(window: int | None) -> tuple[str, ...]:
    return FEATURES if window is not None else FEATURES[: -len(NEED_WINDOW)]


def noise_edge(n: int, window: int) -> float:
    """The Marchenko-Pastur bound on the eigenvalues of n uncorrelated series."""
    return (1 + math.sqrt(n / whole_number("window", window, 2))) ** 2


class Details(NamedTuple):
    """What a profile adds up. Rows of matrices that were not measured hold no meaning."""

    eigenvalues: Array
    perron: Array
    row_means: Array
    degrees: Array
    histograms: Array


def measure(matrices: Matrices, window: int | None, workers: int | None) -> tuple[Array, Array]:
    """A row of `feature_names(window)` and an index into STATUSES for each matrix.

    Absent assets are left out of their matrices.
    """
    table, codes = _run(native.kernels.facts, matrices, window, workers, ())
    if not matrices.packed and STATUSES.index("non_finite") in codes:
        for part in present_parts(matrices, complete_too=False):
            table[part.rows], codes[part.rows] = _run(
                native.kernels.facts, part, window, workers, ()
            )
    return table[:, : len(feature_names(window))], codes


def measure_in_detail(
    matrices: Matrices, window: int | None, workers: int | None
) -> tuple[Array, Array, Details]:
    """The same with a column for each of FEATURES, and only for matrices with all their assets."""
    details = Details(
        eigenvalues=matrices.allocate(matrices.n, dtype=np.float64),
        perron=matrices.allocate(matrices.n, dtype=np.float64),
        row_means=matrices.allocate(matrices.n, dtype=np.float64),
        degrees=matrices.allocate(matrices.n, dtype=np.int32),
        histograms=matrices.allocate(_HISTOGRAM_BINS, dtype=np.int32),
    )
    return *_run(native.kernels.facts_in_detail, matrices, window, workers, details), details


def _run(
    kernel: Kernel,
    matrices: Matrices,
    window: int | None,
    workers: int | None,
    details: Sequence[Array],
) -> tuple[Array, Array]:
    edge = math.inf if window is None else noise_edge(matrices.n, window)
    table = matrices.allocate(len(FEATURES), dtype=np.float64)
    codes = matrices.allocate(dtype=np.int8)
    kernel = with_lapack(kernel, matrices.n)
    matrices.run(kernel, workers, [table, codes, *details], edge, matrices.rounding)
    if window is None:
        table[:, -len(NEED_WINDOW) :] = np.nan
    return table, codes


def is_measured(codes: Array) -> Array:
    return codes < len(MEASURED)


def first_defect(matrices: Matrices, codes: Array) -> str | None:
    """What is wrong with the matrices, if every one is bad."""
    if matrices.count == 0 or is_measured(codes).any():
        return None
    index = int(np.argmax(codes != STATUSES.index("non_finite")))  # a stack may start empty
    return str(matrices.error(index, STATUSES[codes[index]]))


def nothing_measured(defect: str) -> ValueError:
    return ValueError(f"no matrix can be measured: {defect}")
