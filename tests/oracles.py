"""Slow and plain versions of the kernels, on other libraries."""

import itertools

import networkx as nx
import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform


def distances(corr, distance):
    """Condensed."""
    linear = np.maximum(1 - corr[np.triu_indices(len(corr), 1)].astype(np.float64), 0)
    return linear if distance == "linear" else np.sqrt(2 * linear)


def spanning_tree(corr):
    # Shifted, because a zero in the matrix would mean no edge.
    return nx.minimum_spanning_tree(nx.from_numpy_array(np.triu(3 - corr.astype(np.float64), 1)))


def orders_of(merges):
    """Every leaf order of a linkage."""
    n = len(merges) + 1
    orders = {leaf: [(leaf,)] for leaf in range(n)}
    for node, (a, b) in enumerate(merges[:, :2].astype(int), n):
        pairs = itertools.product(orders[a], orders[b])
        orders[node] = [order for x, y in pairs for order in (x + y, y + x)]
    return orders[2 * n - 2]


def facts(corr, window):
    corr = corr.astype(np.float64)
    n = len(corr)
    entries = corr[np.triu_indices(n, 1)]
    values, vectors = np.linalg.eigh(corr)
    floored = values.clip(1e-12)
    share = floored / floored.sum()
    solution = (vectors / floored) @ vectors.T @ np.ones(n)
    weights = solution / solution.sum()
    market = vectors[:, -1] * n**0.5
    market *= np.sign(np.sign(market).sum() or market.sum())
    tree = spanning_tree(corr)
    degrees = np.array([degree for _, degree in tree.degree])
    condensed = distances(corr, "sqrt")
    signals = values[values > (1 + (n / window) ** 0.5) ** 2]
    return {
        "mean": entries.mean(),
        "std": entries.std(),
        **{f"entry_q{q}": np.quantile(entries, q / 100) for q in (1, 5, 25, 50, 75, 95, 99)},
        **{f"eigen_q{q}": np.quantile(values, q / 100) for q in (0, 5, 25, 50, 75, 95)},
        "eigen_max": values.max(),
        "eigen_top5": values[::-1][:5].sum(),
        "effective_rank": np.prod(share**-share),
        "participation": 1 / (share @ share),
        "log_det": np.log(floored).sum(),
        "log_condition": np.ptp(np.log(floored)),
        "volatility": 1 / np.sqrt(solution.sum()),
        "leverage": np.linalg.norm(weights, 1),
        "concentration": weights @ weights,
        "max_weight": np.linalg.norm(weights, np.inf),
        "perron_std": market.std(),
        "perron_min": market.min(),
        "eigen_second": values[-2],
        "entry_max": entries.max(),
        "mst_mean_corr": np.mean([corr[edge] for edge in tree.edges]),
        "mst_leaf_share": np.mean(degrees == 1),
        "mst_max_degree": degrees.max(),
        "mst_mean_hops": nx.average_shortest_path_length(tree),
        **{
            f"cophenetic_{method}": np.corrcoef(
                hierarchy.cophenet(hierarchy.linkage(condensed, method)), condensed
            )[0, 1]
            for method in ("ward", "single", "average")
        },
        "eigen_gini": np.abs(np.subtract.outer(floored, floored)).mean() / (2 * floored.mean()),
        "perron_negative_share": np.mean(market < 0),
        "mp_count": len(signals),
        "mp_variance_share": signals.sum() / n,
    }


def nearest(corr, tolerance):
    """Higham's alternating projections with Dykstra's correction."""
    unit, correction = corr, np.zeros_like(corr)
    while True:
        values, vectors = np.linalg.eigh(unit - correction)
        definite = vectors * values.clip(0) @ vectors.T
        correction = definite - (unit - correction)
        previous, unit = unit, definite.copy()
        np.fill_diagonal(unit, 1)
        change = max(np.linalg.norm(unit - previous), np.linalg.norm(unit - definite))
        if change <= tolerance * np.linalg.norm(unit):
            return unit


def bisected(cov, order):
    """The second half of hierarchical risk parity."""

    def variance(assets):
        block = cov[np.ix_(assets, assets)]
        weights = 1 / block.diagonal()
        weights /= weights.sum()
        return weights @ block @ weights

    weights, runs = np.ones(len(cov)), [order]
    while runs:
        run = runs.pop()
        if len(run) > 1:
            left, right = run[: len(run) // 2], run[len(run) // 2 :]
            left_risk, right_risk = variance(left), variance(right)
            weights[left] *= right_risk / (left_risk + right_risk)
            weights[right] *= left_risk / (left_risk + right_risk)
            runs += [left, right]
    return weights


def hrp_weights(cov, method="single", order="tree", linkage=hierarchy.linkage):
    vols = np.sqrt(cov.diagonal())
    distances = np.sqrt((1 - squareform(cov / np.outer(vols, vols), checks=False)).clip(0) / 2)
    tree = linkage(distances, method)
    if order == "scipy":
        tree = hierarchy.optimal_leaf_ordering(tree, distances)
    return bisected(cov, hierarchy.leaves_list(tree))
