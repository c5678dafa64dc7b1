"""A comparison in plain words."""

from collections.abc import Mapping

from corrfast.engine.features import GROUPS, SCORED
from corrfast.report.page import Badge, Tone

STYLIZED_FACTS = {
    "Distribution of correlations": (
        "mean",
        "std",
        *(name for name in SCORED if name.startswith("entry_")),
    ),
    "Market and sector eigenvalues": (
        "eigen_max",
        "eigen_second",
        "eigen_top5",
        "eigen_q95",
        "participation",
    ),
    "Noise bulk of the spectrum": (
        *(f"eigen_q{q}" for q in (0, 5, 25, 50, 75)),
        "effective_rank",
        "log_det",
        "log_condition",
    ),
    "Perron-Frobenius vector": ("perron_std", "perron_min"),
    "Hierarchy of clusters": tuple(name for name in SCORED if name.startswith("cophenetic_")),
    "Minimum spanning tree": tuple(name for name in SCORED if name.startswith("mst_")),
    "Minimum-variance portfolio": GROUPS["portfolio"],
}

PLAIN_NAMES = {
    "mean": "mean correlation",
    "std": "spread of correlations",
    **{f"entry_q{q}": f"{q}% point of correlations" for q in (1, 5, 25, 50, 75, 95, 99)},
    **{f"eigen_q{q}": f"{q}% point of eigenvalues" for q in (5, 25, 50, 75, 95)},
    "eigen_q0": "smallest eigenvalue",
    "eigen_max": "largest eigenvalue",
    "eigen_second": "second eigenvalue",
    "eigen_top5": "sum of the top five eigenvalues",
    "effective_rank": "effective rank",
    "participation": "participation ratio",
    "log_det": "log determinant",
    "log_condition": "log condition number",
    "volatility": "portfolio volatility",
    "leverage": "portfolio leverage",
    "concentration": "portfolio concentration",
    "max_weight": "largest portfolio weight",
    "perron_std": "spread of market loadings",
    "perron_min": "lowest market loading",
    "entry_max": "largest correlation",
    "mst_mean_corr": "correlation along the tree",
    "mst_leaf_share": "share of leaves",
    "mst_max_degree": "edges at the largest hub",
    "mst_mean_hops": "hops between assets",
    **{f"cophenetic_{m.lower()}": f"fit of {m} linkage" for m in ("Ward", "single", "average")},
    "eigen_gini": "Gini coefficient of eigenvalues",
    "perron_negative_share": "share of negative market loadings",
    "mp_count": "eigenvalues above the noise edge",
    "mp_variance_share": "variance above the noise edge",
}

SMALL_GAP = 0.25  # real standard deviations
LEAST_NOVELTY, COPYING = 0.9, 0.5
_MARGIN = 1.5  # one of seven facts often passes its own range by chance, but not by this much
_BLIND_GAP = 0.5  # noise this large hides gaps that matter
TONES: dict[str, Tone] = {
    "matches": "good",
    "close": "warning",
    "differs": "bad",
    "too few to tell": "neutral",
}


def verdict(distance: float, noise_high: float) -> str:
    if distance > max(SMALL_GAP, _MARGIN * noise_high):
        return "differs"
    if distance <= noise_high <= _BLIND_GAP:
        return "matches"
    return "close" if noise_high < distance <= SMALL_GAP else "too few to tell"


def both_classifiers(scores: Mapping[str, float]) -> str:
    linear = f"AUC {scores['auc']:.2f} by regression"
    return f"{linear} and {scores['auc_trees']:.2f} by trees" if "auc_trees" in scores else linear


def repeats_real(scores: Mapping[str, float], ranges: Mapping[str, tuple[float, float]]) -> bool:
    """Trees remember a matrix, and so put its twin on the wrong side, more than chance would."""
    return 0.5 - scores["auc_trees"] > 2 * (0.5 - ranges["auc_trees"][0])


def headline(
    scores: Mapping[str, float],
    ranges: Mapping[str, tuple[float, float]],
    verdicts: list[str],
    invalid: float,
    periods: float | None,
) -> Badge:
    """The worst finding comes first.

    `invalid` is the share that nothing excuses, and `periods` the trees' AUC for one real period
    against another.
    """
    classifier = f"({both_classifiers(scores)}; 0.50 is chance)"

    def sees(name: str, level: float) -> bool:
        return scores[name] > max(level, ranges[name][1])

    is_like_a_period = periods is not None and scores["auc_trees"] <= periods
    if invalid > 0:
        share = f"{invalid:.1%}" if invalid >= 1e-3 else "Under 0.1%"
        return Badge(
            f"{share} of the generated matrices are not valid correlation matrices {classifier}.",
            "bad",
        )
    if scores.get("novelty", 1) < COPYING:
        return Badge(
            f"The generator copies its training matrices (novelty {scores['novelty']:.2f}, where "
            "fresh real ones have 1).",
            "bad",
        )
    if repeats_real(scores, ranges):
        return Badge(
            f"The generated matrices repeat the real ones: trees do worse than chance "
            f"{classifier}, as they do when one matrix is on both sides.",
            "bad",
        )
    if sees("auc", 0.8) or (sees("auc_trees", 0.8) and not is_like_a_period):
        return Badge(
            f"A classifier easily tells the generated matrices from real ones {classifier}.", "bad"
        )
    if "differs" in verdicts:
        return Badge(
            f"The generated matrices miss {verdicts.count('differs')} of the {len(verdicts)} "
            f"stylized facts {classifier}.",
            "bad",
        )
    if scores.get("novelty", 1) < LEAST_NOVELTY:
        return Badge(
            "The generated matrices lie nearer the training ones than fresh real ones do "
            f"(novelty {scores['novelty']:.2f}), so some may be copies.",
            "warning",
        )
    if "too few to tell" in verdicts:
        return Badge("There are too few matrices to judge; use 500 or more a side.", "neutral")
    if sees("auc_trees", 0.65) and is_like_a_period and not sees("auc", 0.65):
        return Badge(
            f"Each fact is close, but trees tell the sets apart {classifier}, as they do one real "
            f"period from another ({periods:.2f}).",
            "warning",
        )
    if sees("auc", 0.65) or sees("auc_trees", 0.65):
        return Badge(
            f"Each fact is close, but a classifier can often tell the sets apart {classifier}.",
            "warning",
        )
    if sees("auc", 0.5) or sees("auc_trees", 0.5) or "close" in verdicts:
        return Badge(
            f"The generated matrices are hard to tell from real ones {classifier}.", "good"
        )
    return Badge(
        f"These tests cannot tell the generated matrices from real ones {classifier}.", "good"
    )
