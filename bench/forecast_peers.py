"""Other forecasters. Each takes (days, assets) log returns, whose mean it takes to be zero."""

from itertools import product

import numpy as np
from scipy.signal import lfilter
from sklearn.covariance import ledoit_wolf as shrunk_linearly

GARCH_MEMORIES = (0.6, 0.8, 0.87, 0.92, 0.95, 0.97, 0.985)
GARCH_ASYMMETRIES = (0, 0.5, 0.9)
GARCH_SHARES = (0.15, 0.35, 0.55, 0.72, 0.85, 0.94)
DCC_MEMORIES = (0.8, 0.9, 0.95, 0.975, 0.99, 0.995)
DCC_SHARES = (0.05, 0.15, 0.3, 0.5, 0.7, 0.9)
DEGREES_OF_FREEDOM = 7


def correlations(cov):
    inverse = np.einsum("...ii->...i", cov) ** -0.5
    return inverse[..., None] * cov * inverse[..., None, :]


def ledoit_wolf(past, horizon=None):
    """Linear shrinkage of the last year."""
    return shrunk_linearly(past[-252:], assume_centered=True)[0]


def qis(past, horizon=None):
    """Quadratic-inverse shrinkage (Ledoit and Wolf, 2022)."""
    days, n = past.shape
    values, vectors = np.linalg.eigh(past.T @ past / days)
    c, inverses = n / days, 1 / np.maximum(values[-days:], 1e-12 * values[-1])
    bandwidth = (min(c, 1 / c) ** 2 / n) ** 0.35
    stein = (inverses[:, None] / (inverses[:, None] * (1 - 1j * bandwidth) - inverses)).mean(0)
    if n <= days:
        shrunk = 1 / (inverses * np.abs(1 - c + c * stein) ** 2)
    else:
        null = np.full(n - days, 1 / ((c - 1) * inverses.mean()))
        shrunk = np.concatenate([null, 1 / (inverses * np.abs(stein) ** 2)])
    return vectors * (shrunk * values.sum() / shrunk.sum()) @ vectors.T


def smoothed(series, memory):
    """The exponential mean before each day and after the last, from the plain mean."""
    first = series.mean(0, keepdims=True)
    later = lfilter([1 - memory], [1, -memory], series, axis=0, zi=memory * first)[0]
    return np.concatenate([first, later])


class Dcc:
    """DCC-NL (Engle, Ledoit and Wolf, 2019) on GJR-GARCH volatilities.

    Each variance and correlation is a `share` of an exponential mean, and its long-run level for
    the rest. Both are fitted on grids, which is many times faster than an optimiser.
    """

    def __init__(self, past):
        self.levels = np.mean(past**2, 0)
        self.shocks = self._fit_variances(past / np.sqrt(self.levels))
        self.target = correlations(qis(self.shocks))
        self.memory, self.share = self._fit_correlations()
        weights = (1 - self.memory) * self.share * self.memory ** np.arange(len(past))
        newest_first = self.shocks[::-1]
        self.state = newest_first.T * weights @ newest_first + (1 - weights.sum()) * self.target

    def _fit_variances(self, returns):
        squares, signs, n = returns**2, np.sign(returns), returns.shape[1]
        least, variances = np.full(n, np.inf), np.empty((len(returns) + 1, n))
        self.garch = np.empty((n, 3))
        for memory, asymmetry in product(GARCH_MEMORIES, GARCH_ASYMMETRIES):
            excess = smoothed(squares * (1 - asymmetry * signs), memory) - 1
            for share in GARCH_SHARES:
                tried = 1 + share * excess
                misfits = np.sum(squares / tried[:-1] + np.log(tried[:-1]), 0)
                better = np.flatnonzero(misfits < least)
                least[better], variances[:, better] = misfits[better], tried[:, better]
                self.garch[better] = memory, asymmetry, share
        self.variances = variances[-1]
        return returns / np.sqrt(variances[:-1])

    def _fit_correlations(self):
        """By the composite likelihood of neighbouring columns."""
        squares, products = self.shocks**2, self.shocks[:, :-1] * self.shocks[:, 1:]
        sums, usual, misfits = squares[:, :-1] + squares[:, 1:], self.target.diagonal(1), {}
        for memory in DCC_MEMORIES:
            own, shared = (
                smoothed(squares, memory)[:-1] - 1,
                smoothed(products, memory)[:-1] - usual,
            )
            for share in DCC_SHARES:
                vols = np.sqrt(1 + share * own)
                rho = (usual + share * shared) / (vols[:, :-1] * vols[:, 1:])
                room = 1 - rho**2
                misfits[memory, share] = np.sum((sums - 2 * rho * products) / room + np.log(room))
        return min(misfits, key=misfits.get)

    def covariance(self, horizon):
        memory, _, share = self.garch.T
        days = np.arange(horizon)[:, None]
        fading = (memory + (1 - memory) * share) ** days
        vols = np.sqrt(self.levels * (1 + (self.variances - 1) * fading))
        kept = vols * (self.memory + (1 - self.memory) * self.share) ** (days / 2)
        change = correlations(self.state) - self.target
        return (vols.T @ vols * self.target + kept.T @ kept * change) / horizon

    def student_paths(self, horizon, count, rng):
        """A day's matrix mixes the first state, the target and past shocks; so does its draw."""
        n, gain = len(self.levels), (1 - self.memory) * self.share
        first, usual = np.linalg.cholesky(self.state).T, np.linalg.cholesky(self.target).T
        shocks, diagonal = np.empty((count, horizon, n)), self.state.diagonal()
        for day in range(horizon):
            left = self.memory**day
            draw = rng.standard_normal((count, n)) @ (first * np.sqrt(left))
            draw += rng.standard_normal((count, n)) @ (
                usual * np.sqrt((1 - left) * (1 - self.share))
            )
            echoes = np.sqrt(gain * self.memory ** np.arange(day - 1, -1, -1))
            draw += np.matmul(rng.standard_normal((count, 1, day)) * echoes, shocks[:, :day])[:, 0]
            tails = (DEGREES_OF_FREEDOM - 2) / rng.chisquare(DEGREES_OF_FREEDOM, (count, 1))
            shocks[:, day] = draw = draw * np.sqrt(tails / diagonal)
            diagonal = self.memory * diagonal + gain * draw**2 + (1 - self.memory - gain)
        return self._with_volatility(shocks)

    def historical_paths(self, horizon, count, rng):
        """Filtered historical simulation."""
        return self._with_volatility(rng.choice(self.shocks, (count, horizon)))

    def _with_volatility(self, shocks):
        (memory, asymmetry, share), variances = self.garch.T, self.variances
        for day in shocks.swapaxes(0, 1):
            day *= np.sqrt(variances)
            news = share * day**2 * (1 - asymmetry * np.sign(day)) + (1 - share)
            variances = memory * variances + (1 - memory) * news
        return shocks * np.sqrt(self.levels)


def bootstrap(past, horizon, count, rng):
    """Historical simulation from the last two years."""
    recent = past[-504:]
    return recent[rng.integers(len(recent), size=(count, horizon))]


COVARIANCES = {
    "Ledoit-Wolf": ledoit_wolf,
    "QIS": qis,
    "DCC-NL": lambda past, horizon: Dcc(past).covariance(horizon),
}
PATHS = {
    "bootstrap": bootstrap,
    "filtered historical": lambda past, *rest: Dcc(past).historical_paths(*rest),
    "DCC-NL, Student-t": lambda past, *rest: Dcc(past).student_paths(*rest),
}
