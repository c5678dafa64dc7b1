"""The fastest ways that we know to get each result from other libraries."""

import clarabel
import fastcluster
import networkx as nx
import numpy as np
import quadprog
import torch
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.linalg import get_lapack_funcs, solve_triangular
from scipy.optimize import nnls
from scipy.sparse.csgraph import minimum_spanning_tree, shortest_path
from scipy.spatial.distance import squareform
from skfolio.optimization import HierarchicalRiskParity
from sklearn.covariance import ledoit_wolf

from tests import markets, oracles


def condensed(corr):
    return 1 - squareform(corr, checks=False)


def power_steps(batch):
    vectors = np.ones((*batch.shape[:2], 1), batch.dtype)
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
    if batch.shape[-1] < 20 < len(batch):
        places = orders[:, :, None] * batch.shape[-1] + orders[:, None]
        places += np.arange(len(batch))[:, None, None] * batch[0].size
        return batch.take(places, out=out, mode="clip")
    for corr, order, result in zip(batch, orders, out, strict=True):
        np.take(corr.take(order, 0), order, 1, out=result, mode="clip")


def pack(batch):
    n = batch.shape[-1]
    upper = np.ravel_multi_index(np.triu_indices(n, 1), (n, n))
    return batch.reshape(len(batch), -1).take(upper, 1)


def unpack(flat):
    places = squareform(np.arange(1, flat.shape[1] + 1))
    return np.hstack([np.ones((len(flat), 1), flat.dtype), flat]).take(places, 1)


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


def rolling(returns, estimate):
    out = np.empty((len(returns) - 251, returns.shape[1], returns.shape[1]), returns.dtype)
    for start, matrix in enumerate(out):
        matrix[:] = estimate(returns[start : start + 252])
    return out


def correlation(days):
    return np.corrcoef(days.T)


def covariance(days):
    centred = days - days.mean(0)
    return centred.T @ centred / (len(days) - 1)


def shrunk_covariance(days):
    return ledoit_wolf(days)[0]


def nonlinear_covariance(days):
    return quadratic_inverse(covariance(days)[None], len(days) - 1)[0]


def quadratic_inverse(batch, days):
    n = batch.shape[-1]
    values, vectors = np.linalg.eigh(batch)
    ratio, inverse = n / days, 1 / values[:, max(0, n - days) :]
    gaps = inverse[:, None] - inverse[..., None]
    spreads = (min(ratio, 1 / ratio) ** 2 / n) ** 0.35 * inverse[:, None]
    kernel, share = inverse[:, None] / (gaps**2 + spreads**2), min(ratio, 1)
    real, imaginary = (kernel * gaps).mean(2), (kernel * spreads).mean(2)
    shrunk = 1 / (inverse * ((1 - share + share * real) ** 2 + (share * imaginary) ** 2))
    if n > days:
        nulls = 1 / ((ratio - 1) * inverse.mean(1, keepdims=True))
        shrunk = np.hstack([nulls.repeat(n - days, 1), shrunk])
    shrunk *= (values.sum(1) / shrunk.sum(1))[:, None]
    return (vectors * shrunk[:, None]) @ vectors.mT


def clipped(batch, window):
    values, vectors = np.linalg.eigh(batch)
    bulk = values <= (1 + np.sqrt(batch.shape[-1] / window)) ** 2
    values = np.where(bulk, values.mean(1, keepdims=True, where=bulk), values)
    return oracles.as_correlation((vectors * values[:, None]) @ vectors.mT)


def torch_eigvalsh(batch):
    return torch.linalg.eigvalsh(torch.from_numpy(batch))


def torch_eigh(batch):
    return torch.linalg.eigh(torch.from_numpy(batch))


def hrp_loop(batch):
    return [oracles.hrp_weights(cov, linkage=fastcluster.linkage) for cov in batch]


def skfolio_loop(batch, **bounds):
    returns = markets.returns(max(252, 2 * batch.shape[-1]), batch.shape[-1])
    return [HierarchicalRiskParity(**bounds).fit(returns) for _ in batch]


def normalised(amounts):
    return amounts / np.sum(amounts, -1, keepdims=True)


def batched_solve(batch):
    return normalised(np.linalg.solve(batch, np.ones(batch.shape[-1], batch.dtype)))


def cholesky_loop(batch):
    ones, solve = np.ones(batch.shape[-1], batch.dtype), get_lapack_funcs("posv", dtype=batch.dtype)
    return normalised([solve(cov.T, ones, lower=True)[1] for cov in batch])


def nnls_loop(batch):
    ones = np.ones(batch.shape[-1])
    return normalised(
        [
            nnls(lower.T, solve_triangular(lower, ones, lower=True, check_finite=False))[0]
            for lower in np.linalg.cholesky(batch)
        ]
    )


def quadprog_loop(batch, low, high):
    n = batch.shape[-1]
    sides = np.hstack([np.ones((n, 1)), np.eye(n), -np.eye(n)])
    limits = np.r_[1, np.full(n, low), np.full(n, -high)]
    return [quadprog.solve_qp(cov.astype(float), np.zeros(n), sides, limits, 1)[0] for cov in batch]


def clarabel_loop(batch, low, high):
    n, settings = batch.shape[-1], clarabel.DefaultSettings()
    settings.verbose = False
    sides = sparse.vstack([np.ones((1, n)), sparse.eye(n), -sparse.eye(n)], "csc")
    limits = np.r_[1, np.full(n, high), np.full(n, -low)]
    cones = [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(2 * n)]
    return [
        clarabel.DefaultSolver(
            sparse.csc_matrix(np.triu(cov) / cov.mean()),
            np.zeros(n),
            sides,
            limits,
            cones,
            settings,
        ).solve()
        for cov in batch
    ]


def checked_mix(batch):
    n, factorise = batch.shape[-1], get_lapack_funcs("potrf", dtype=batch.dtype)
    if n < 20:
        np.linalg.cholesky(batch)
    elif any(factorise(corr.T, lower=True, clean=False)[1] for corr in batch):
        raise ValueError
    kept = ((1 - 0.7) / (1 - (batch.sum((1, 2)) - n) / (n * (n - 1))))[:, None, None]
    out = batch * kept
    out += 1 - kept
    return out
