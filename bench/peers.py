"""The fastest ways that we know to get each result from other libraries."""

import fastcluster
import networkx as nx
import numpy as np
from scipy.cluster import hierarchy
from scipy.sparse.csgraph import minimum_spanning_tree, shortest_path
from scipy.spatial.distance import squareform


def condensed(corr):
    return 1 - squareform(corr, checks=False)


def power_steps(batch):
    vectors = np.ones((*batch.shape[:2], 1))
    for _ in range(25):
        vectors = batch @ vectors
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def linkages(batch, method):
    return [fastcluster.linkage(condensed(corr), method, preserve_input=False) for corr in batch]


def networkx_trees(batch):
    return [nx.minimum_spanning_tree(nx.from_numpy_array((1 - corr) / 2)) for corr in batch]


def leaf_orders(batch):
    return [
        hierarchy.leaves_list(hierarchy.optimal_leaf_ordering(fastcluster.linkage(d, "ward"), d))
        for d in map(condensed, batch)
    ]


def cophenetic(distances, method):
    return hierarchy.cophenet(fastcluster.linkage(distances, method), distances)[0]


def cophenetics(batch):
    return [cophenetic(np.sqrt(2 * condensed(corr)), "ward") for corr in batch]


def permutations(batch):
    return np.argsort(batch.sum(-1), kind="stable")


def take(batch, orders, out):
    for corr, order, result in zip(batch, orders, out, strict=True):
        np.take(corr.take(order, 0), order, 1, out=result, mode="clip")


def pack(batch):
    n = batch.shape[-1]
    upper = np.ravel_multi_index(np.triu_indices(n, 1), (n, n))
    return batch.reshape(len(batch), -1).take(upper, 1)


def unpack(flat):
    places = squareform(np.arange(1, flat.shape[1] + 1))
    return np.hstack([np.ones((len(flat), 1)), flat]).take(places, 1)


def facts(batch):
    """The work behind the table, without the cheap last steps."""
    entries = pack(batch)
    values, vectors = np.linalg.eigh(batch)
    results = [
        entries.mean(1),
        entries.std(1),
        np.percentile(entries, [1, 5, 25, 50, 75, 95, 99], axis=1),
        np.percentile(values, [0, 5, 25, 50, 75, 95], axis=1),
        vectors @ (vectors.sum(1) / values)[..., None],
    ]
    for corr, distances in zip(batch, np.sqrt(2 * (1 - entries)), strict=True):
        results += [cophenetic(distances, method) for method in ("ward", "single", "average")]
        tree = minimum_spanning_tree(np.triu(2 - corr, 1))
        results.append(shortest_path(tree, directed=False, unweighted=True).sum())
    return results


def plain_loop(batch):
    """What a notebook does: eig, a networkx tree and SciPy's ordering, a matrix at a time."""
    return [
        (np.linalg.eig(corr), hierarchy.linkage(condensed(corr), "ward", optimal_ordering=True))
        for corr in batch
    ], networkx_trees(batch)


def sample_correlations(returns, count, assets):
    rng = np.random.default_rng(0)
    out = np.empty((count, assets, assets))
    for corr, start in zip(out, rng.integers(len(returns) - 251, size=count), strict=True):
        block = returns[start : start + 252]
        usable = np.isfinite(block).all(0) & (np.count_nonzero(block, axis=0) >= 0.8 * 252)
        corr[:] = np.corrcoef(block[:, rng.choice(np.flatnonzero(usable), assets, replace=False)].T)
    return out


def rolling_correlations(returns):
    out = np.empty((len(returns) - 251, returns.shape[1], returns.shape[1]))
    for start, corr in enumerate(out):
        corr[:] = np.corrcoef(returns[start : start + 252].T)
    return out
