"""Simulation-based calibration of gp.fit (Talts, Betancourt, Simpson, Vehtari and Gelman, 2018).

    python -m bench.gp_calibration [--fits 500] [--factors 2] [--missing 0.1] [--stated]

Each data set comes from the default priors at fixed scales, by SciPy and a dense matrix rather
than by corrfast's kernels. If the posterior is right, the rank of a true value among the draws is
uniform. That is exact only with --stated, which tells the fit those scales; otherwise no option is
set, and it takes them from the data. No fit is left out, converged or not. The exit status is 1 if
any check fails.
"""

import argparse
import sys
import warnings
from collections import Counter

import numpy as np
import pandas as pd
from scipy import stats

from corrfast import gp
from corrfast.gp.names import hyperparameters
from corrfast.report.progress import progress_bar
from tests.dense_gp import beta_covariance

PERIODS, ASSETS, ETA = 100, 3, 3
BINS, KEPT, FALSE_ALARM = 10, 199, 0.01
STATED = gp.Priors(level_scale=3, alpha_scale=1, sigma_scale=1)


def from_the_priors(factors, rng):
    level = STATED.level_scale * rng.standard_normal(factors)
    alpha = stats.halfnorm(scale=STATED.alpha_scale).rvs(factors, rng)
    # The density of log rho is proportional to exp(-0.5 / rho - rho / PERIODS).
    rho = stats.geninvgauss(0, (2 / PERIODS) ** 0.5, scale=(PERIODS / 2) ** 0.5).rvs(factors, rng)
    sigma = stats.halfcauchy(scale=STATED.sigma_scale).rvs(ASSETS, rng)
    # A Wishart matrix's correlations are LKJ.
    wishart = stats.wishart(2 * ETA + ASSETS - 1, np.eye(ASSETS)).rvs(random_state=rng)
    omega = wishart / np.sqrt(np.outer(np.diag(wishart), np.diag(wishart)))
    covariance = beta_covariance(PERIODS, alpha, rho)
    drift = rng.multivariate_normal(np.zeros(len(covariance)), covariance, method="eigh")
    beta = level + drift.reshape(PERIODS, factors)
    x = rng.standard_normal((PERIODS, ASSETS, factors))
    noise = sigma * rng.multivariate_normal(np.zeros(ASSETS), omega, PERIODS)
    return gp.Simulation(
        x, np.einsum("tab,tb->ta", x, beta) + noise, alpha, rho, sigma, omega, beta, level
    )


def calibrate(options, rng):
    """One fit: the true values' ranks, the share of beta in its 90% band, and how sampling went."""
    truth = from_the_priors(options.factors, rng)
    y = np.where(rng.random(truth.y.shape) < options.missing, np.nan, truth.y)
    with warnings.catch_warnings(action="ignore", category=gp.ConvergenceWarning):
        posterior = gp.fit(
            truth.x,
            y,
            rng=rng,
            priors=STATED if options.stated else None,
            sampler=options.sampler,
            workers=options.workers,
            progress=False,
        )
    names, draws = hyperparameters(posterior.draws, posterior.model.panel)
    truths = hyperparameters(vars(truth), posterior.model.panel, leading=0)[1]
    beta, times = posterior.draws["beta"], [0, PERIODS // 2, PERIODS - 1]
    below = np.concatenate(np.dstack([draws < truths, (beta < truth.beta)[:, :, times, 0]]))
    ranks = below[np.linspace(0, len(below) - 1, KEPT, dtype=int)].sum(0)
    shares = (beta < truth.beta).mean((0, 1))
    method = "NUTS" if "NUTS" in posterior.verdict else "Metropolis"
    return (
        pd.Series(ranks, [*names, *(f"beta[{t}, 0]" for t in times)]),
        (abs(shares - 0.5) < 0.45).mean(),
        method if posterior.converged else "not converged",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fits", type=int, default=500)
    parser.add_argument("--factors", type=int, default=1)
    parser.add_argument("--missing", type=float, default=0, help="the share of returns to hide")
    parser.add_argument("--stated", action="store_true", help="give the fit the true scales")
    parser.add_argument("--sampler", default="auto")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    results = []
    with progress_bar("Fitting", options.fits) as advance:
        for rng in np.random.default_rng(options.seed).spawn(options.fits):
            results.append(calibrate(options, rng))
            advance(1)
    ranks, paths, outcomes = zip(*results, strict=True)

    rows = {}
    for name, column in pd.DataFrame(ranks).items():
        counts = np.bincount(column * BINS // (KEPT + 1), minlength=BINS)
        covered = column.between((KEPT + 1) // 20, KEPT - (KEPT + 1) // 20)
        rows[name] = {
            "ranks by tenth": " ".join(f"{count:3}" for count in counts),
            "p uniform": stats.chisquare(counts).pvalue,
            "in 90% band": covered.mean(),
            "p coverage": stats.binomtest(covered.sum(), len(column), 0.9).pvalue,
        }
    table = pd.DataFrame.from_dict(rows, orient="index")
    print(table.round(3).to_string())
    print(f"All of beta in its 90% band: {np.mean(paths):.3f} +- {stats.sem(paths):.3f}")
    print(", ".join(f"{count} {outcome}" for outcome, count in Counter(outcomes).items()))
    levels = [*table["p uniform"], *table["p coverage"], stats.ttest_1samp(paths, 0.9).pvalue]
    passed = min(levels) > FALSE_ALARM / len(levels)
    print("Calibrated." if passed else "NOT calibrated.")
    sys.exit(not passed)


if __name__ == "__main__":
    main()
