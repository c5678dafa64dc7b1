"""Slow and plain versions of the kernels, on other libraries."""

import itertools

import networkx as nx
import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.linalg import solve_triangular
from scipy.optimize import nnls
from scipy.spatial.distance import squareform
from sklearn.covariance import ledoit_wolf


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


def is_present(column, max_gap=10, zero_share=0.5):
    """The rule for one asset's returns in one window, day by day."""
    known = column[~np.isnan(column)]
    gaps = [len(list(run)) for is_gap, run in itertools.groupby(np.isnan(column)) if is_gap]
    if max(gaps, default=0) > max_gap or 2 * len(known) < len(column) or len(known) < 2:
        return False
    is_halted = len(known) >= 10 and not known[-10:].any()
    is_stale = zero_share < 1 and (is_halted or np.mean(known == 0) > zero_share)
    return bool((np.abs(known) < 1e150).all() and not is_stale)


def gappy_covariance(days, half_life=np.inf):
    """Deviations from each asset's own mean, with zero for a missing one."""
    weights = 0.5 ** (np.arange(len(days))[::-1, None] / half_life) * ~np.isnan(days)
    totals, filled = weights.sum(0), np.nan_to_num(days)
    deviations = (filled - (weights * filled).sum(0) / totals) * np.sqrt(weights)
    deviations /= np.sqrt(totals - (weights**2).sum(0) / totals)
    return deviations.T @ deviations


def quadratic_inverse_shrinkage(sample, days):
    """Ledoit and Wolf (2022), for a sample covariance matrix with `days` degrees of freedom."""
    n = len(sample)
    values, vectors = np.linalg.eigh(sample)
    ratio, inverse = n / days, 1 / values[max(0, n - days) :]
    width = (min(ratio, 1 / ratio) ** 2 / n) ** 0.35
    stieltjes = np.mean(inverse / (inverse * (1 - 1j * width) - inverse[:, None]), axis=1)
    if ratio <= 1:
        shrunk = 1 / (inverse * np.abs(1 - ratio + ratio * stieltjes) ** 2)
    else:
        nulls = np.full(n - days, 1 / ((ratio - 1) * inverse.mean()))
        shrunk = np.r_[nulls, 1 / (inverse * np.abs(stieltjes) ** 2)]
    return (vectors * (shrunk * values.sum() / shrunk.sum())) @ vectors.T


def clipped(corr, window):
    values, vectors = np.linalg.eigh(corr)
    bulk = values <= (1 + np.sqrt(len(corr) / window)) ** 2
    values[bulk] = values[bulk].mean()
    return as_correlation((vectors * values) @ vectors.T)


def as_correlation(cov):
    scales = np.diagonal(cov, 0, -2, -1) ** -0.5
    return cov * scales[..., None] * scales[..., None, :]


def nearest_with_fixed(corr, fixed, tolerance=1e-11):
    """Dykstra's alternating projections (Higham and Strabić, 2016)."""
    held = fixed | np.eye(len(corr), dtype=bool)
    current, correction = corr, 0
    for _ in range(100_000):
        values, vectors = np.linalg.eigh(shifted := current - correction)
        definite = (vectors * values.clip(0)) @ vectors.T
        current, correction = np.where(held, corr, definite), definite - shifted
        if np.linalg.norm(current - definite) < tolerance:
            return current
    raise AssertionError("the projections did not converge")


def walk_forward(returns, start, window=252):
    """Long-only minimum variance at each month's end, as a plain loop over pandas windows."""

    weights = {}
    for date in returns.groupby(returns.index.to_period("M")).tail(1).loc[start:].index:
        days = returns.loc[:date].tail(window)
        if len(days) < window:
            continue
        long_gap = (days.isna().rolling(11).sum() == 11).any() | (2 * days.count() < window)
        last_ten = days.notna()[::-1].cumsum()[::-1] <= 10
        stale = ((days == 0).sum() > days.count() / 2) | ~((days.abs() > 0) & last_ten).any()
        days = days.loc[:, ~(long_gap | stale)]
        deviations = (days - days.mean()).fillna(0) / np.sqrt(days.count() / window)
        root = np.linalg.cholesky(ledoit_wolf(deviations.to_numpy())[0])
        amounts = nnls(root.T, solve_triangular(root, np.ones(len(root)), lower=True))[0]
        weights[date] = pd.Series(amounts / amounts.sum(), days.columns)
    return pd.DataFrame(weights).T.reindex(columns=returns.columns).fillna(0)
