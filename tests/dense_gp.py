"""The time-varying-beta model as one dense Gaussian over every return: the oracle of tests/gp."""

import numpy as np
from scipy import linalg, stats


def beta_covariance(periods, alpha, rho, level_scale=0):
    """Over (period, factor), flattened."""
    lags = np.subtract.outer(np.arange(periods), np.arange(periods))
    settings = np.broadcast_arrays(np.atleast_1d(alpha), rho, level_scale)
    return sum(
        np.kron(a**2 * np.exp(-((lags / r) ** 2) / 2) + level**2, np.diag(unit))
        for a, r, level, unit in zip(*settings, np.eye(np.size(alpha)), strict=True)
    )


class Dense:
    """`x` is (periods, assets, factors); `covariances` is one Sigma, or one per period."""

    def __init__(self, x, y, alpha, rho, covariances, level_scale=0):
        periods, assets, self.factors = x.shape
        seen = ~np.isnan(y.ravel())
        self.periods = np.repeat(np.arange(periods), assets)[seen]
        self.y, self.prior = y.ravel()[seen], beta_covariance(periods, alpha, rho, level_scale)
        design = linalg.block_diag(*x)[seen]
        noise = linalg.block_diag(*np.broadcast_to(covariances, (periods, assets, assets)))
        self.cross = design @ self.prior
        self.covariance = self.cross @ design.T + noise[np.ix_(seen, seen)]

    def log_likelihood(self, before=np.inf):
        y, root, _ = self._early(before)
        return stats.norm.logpdf(linalg.solve(root, y)).sum() - np.log(np.diag(root)).sum()

    def beta(self, before=np.inf):
        """Its mean and covariance, given the returns before a period."""
        y, root, cross = self._early(before)
        white = np.linalg.solve(root, cross)
        return white.T @ np.linalg.solve(root, y), self.prior - white.T @ white

    def _early(self, before):
        count = (self.periods < before).sum()
        return (
            self.y[:count],
            np.linalg.cholesky(self.covariance[:count, :count]),
            self.cross[:count],
        )


def weighted_covariances(y, half_life):
    """For complete returns: each period's covariance from those before it, and the next one's."""
    result = np.tile(np.eye(y.shape[1]), (len(y) + 1, 1, 1))
    for t in range(2, len(y) + 1):
        weights = 0.5 ** (np.arange(t)[::-1] / half_life)
        result[t] = np.cov(y[:t].T, aweights=weights)
    return result
