from functools import partial

import fastcluster
import numpy as np
import pytest
from scipy.linalg import lapack, solve_triangular
from scipy.optimize import nnls
from skfolio.optimization import HierarchicalRiskParity
from sklearn.covariance import ledoit_wolf

import corrfast as cf
from bench import inputs
from tests import markets, oracles


def hrp_loop(batch):
    return [oracles.hrp_weights(cov, linkage=fastcluster.linkage) for cov in batch]


def skfolio_loop(batch):
    returns = markets.returns(max(252, 2 * batch.shape[-1]), batch.shape[-1])
    return [HierarchicalRiskParity().fit(returns) for _ in batch]


def normalised(amounts):
    return amounts / np.sum(amounts, -1, keepdims=True)


def batched_solve(batch):
    return normalised(np.linalg.solve(batch, np.ones(batch.shape[-1])))


def cholesky_loop(batch):
    ones = np.ones(batch.shape[-1])
    return normalised([lapack.dposv(cov.T, ones, lower=True)[1] for cov in batch])


def nnls_loop(batch):
    ones = np.ones(batch.shape[-1])
    return normalised(
        [
            nnls(lower.T, solve_triangular(lower, ones, lower=True, check_finite=False))[0]
            for lower in np.linalg.cholesky(batch)
        ]
    )


def checked_mix(batch):
    n = batch.shape[-1]
    if any(lapack.dpotrf(corr.T, lower=True, clean=False)[1] for corr in batch):
        raise ValueError
    kept = ((1 - 0.7) / (1 - (batch.sum((1, 2)) - n) / (n * (n - 1))))[:, None, None]
    out = batch * kept
    out += 1 - kept
    return out


RACES = {
    "hrp_weights": (
        cf.hrp_weights,
        {"NumPy + fastcluster": (hrp_loop, 1 / 40), "skfolio": (skfolio_loop, 1 / 800)},
    ),
    "min_variance_weights": (
        cf.min_variance_weights,
        {"LAPACK dposv loop": (cholesky_loop, 1), "numpy.linalg.solve": (batched_solve, 1)},
    ),
    "long only": (
        partial(cf.min_variance_weights, long_only=True),
        {"Cholesky + SciPy nnls": (nnls_loop, 1 / 4)},
    ),
    "stress": (partial(cf.stress, mean_corr=0.7), {"NumPy + Cholesky check": (checked_mix, 1)}),
}


@pytest.mark.parametrize(
    ("group", "contender"),
    [(group, name) for group, (_, rivals) in RACES.items() for name in ("corrfast", *rivals)],
)
def test_portfolio(race, batch, group, contender):
    call, rivals = RACES[group]
    call, share = rivals.get(contender, (partial(call, workers=1), 1))
    batch = batch[: max(1, int(share * len(batch)))]
    if group != "stress":
        vols = np.random.default_rng(0).lognormal(-4, 0.3, batch.shape[:2])
        batch = batch * (vols[:, :, None] * vols[:, None])
    race(group, contender, partial(call, batch), len(batch))


def covariance(days):
    centred = days - days.mean(0)
    return centred.T @ centred / (len(days) - 1)


@pytest.mark.parametrize("contender", ["corrfast", "peer"])
@pytest.mark.parametrize("shrinkage", [None, "ledoit-wolf"])
def test_rolling_covariances(race, batch, shrinkage, contender):
    returns = inputs.complete_returns(batch.shape[-1])
    call = partial(cf.rolling_covariances, returns, shrinkage=shrinkage, workers=1)
    count = len(returns) - 251
    if contender == "peer":
        contender = "scikit-learn" if shrinkage else "NumPy"
        estimate = (lambda days: ledoit_wolf(days)[0]) if shrinkage else covariance

        def call():
            out = np.empty((count, returns.shape[1], returns.shape[1]))
            for start, cov in enumerate(out):
                cov[:] = estimate(returns[start : start + 252])

    race(shrinkage or "rolling_covariances", contender, call, count, 3)
