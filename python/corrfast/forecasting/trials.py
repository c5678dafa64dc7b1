"""One date of a backtest: what each method said, and what then happened."""

from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from corrfast.engine.arguments import Array, Seed
from corrfast.estimate.rolling_covariances import rolling_covariances
from corrfast.forecasting import realised
from corrfast.forecasting.scenarios import Scenarios

OURS, BASELINE = "forecast", "Ledoit-Wolf"
HALF_LIFE = 63
PLAIN_METHODS: dict[str, dict[str, Any]] = {
    "exponential weights": {"shrinkage": "ledoit-wolf", "half_life": HALF_LIFE},
    "nonlinear shrinkage": {"shrinkage": "nonlinear"},
    BASELINE: {"shrinkage": "ledoit-wolf"},
    "sample": {},
}
LEVELS = (95, 99)
_LEAST_OWN_SHARE = 1e-6  # of an asset's volatility; with less, the others explain it all


class Bands(NamedTuple):
    """Each is the lower and the upper side."""

    book: Array
    assets: Array  # (2, assets)
    correlation: Array
    losses: Array  # the value at risk at each of LEVELS


class Trial(NamedTuple):
    past: Array  # (window, assets), with NaN
    future: Array  # (horizon, assets), without
    weights: Array

    def of_forecast(
        self, scenarios: Scenarios, columns: Array, count: int, rng: Seed
    ) -> dict[str, float]:
        """`columns` are the places of this trial's assets in the forecast's table."""
        order = np.argsort(scenarios.estimate.columns)
        places = order[np.searchsorted(scenarios.estimate.columns[order], columns)]
        cov = scenarios.estimate.covariance[np.ix_(places, places)]
        parts = []
        for batch in scenarios.batches(count, rng):
            paths = batch if len(columns) == scenarios.width else batch.take(columns, axis=2)
            parts.append(_outcomes(paths, self.weights))
        book, assets, correlation, profit = map(np.concatenate, zip(*parts, strict=True))

        def quantiles(draws: Array, shares: Any) -> Array:
            # By this rule a fresh draw falls below with exactly that chance, however few there are.
            return np.quantile(draws, shares, axis=0, method="weibull")

        book, assets, correlation = (
            quantiles(draws, realised.BAND) for draws in (book, assets, correlation)
        )
        losses = -quantiles(profit, 1 - np.divide(LEVELS, 100))
        return self._judged(cov, Bands(book, assets, correlation, losses))

    def of_plain_method(self, options: dict[str, Any]) -> dict[str, float]:
        """Its bands and value at risk are those of normal returns with a known covariance."""
        from scipy.special import gammaincinv

        days = len(self.future)
        stack = rolling_covariances(self.past, len(self.past), quiet=True, workers=1, **options)
        cov = np.asarray(stack)[0]
        sides = np.sqrt(gammaincinv(days / 2, realised.BAND) * 2 / days)
        book = np.sqrt(max(self.weights @ cov @ self.weights, 0))
        reach = np.array([NormalDist().inv_cdf(level / 100) for level in LEVELS]) * days**0.5
        assets = np.outer(sides, np.sqrt(cov.diagonal()))
        return self._judged(cov, Bands(sides * book, assets, np.full(2, np.nan), reach * book))

    def _judged(self, cov: Array, bands: Bands) -> dict[str, float]:
        book, assets, correlation, profit = _outcomes(self.future, self.weights)
        return {
            "assets": len(cov),
            **self._of_matrix(cov),
            "volatility": np.sqrt(max(self.weights @ cov @ self.weights, 0)),
            "volatility_low": bands.book[0],
            "volatility_high": bands.book[1],
            "volatility_realised": float(book),
            "assets_covered": np.mean((bands.assets[0] <= assets) & (assets <= bands.assets[1])),
            "correlation_low": bands.correlation[0],
            "correlation_high": bands.correlation[1],
            "correlation_realised": float(correlation),
            **{f"var_{level}": loss for level, loss in zip(LEVELS, bands.losses, strict=True)},
            "profit": float(profit),
        }

    def _of_matrix(self, cov: Array) -> dict[str, float]:
        """The scores that need an inverse, and so are NaN for a singular matrix."""
        from scipy.linalg import lapack

        names, n = ("log_score", "min_variance_promised", "min_variance_realised"), len(cov)
        root, failed = lapack.dpotrf(cov, lower=True)
        if failed or not (root.diagonal() > _LEAST_OWN_SHARE * np.sqrt(cov.diagonal())).all():
            return dict.fromkeys(names, np.nan)
        solved = lapack.dtrtrs(root, np.vstack([np.ones(n), self.future]).T, lower=True)[0]
        ones, days = solved[:, 0], solved[:, 1:]
        score = -np.log(root.diagonal()).mean() - (np.mean(days**2) + np.log(2 * np.pi)) / 2
        promised = (ones @ ones) ** -0.5
        came = np.sqrt(np.mean((ones @ days) ** 2)) * promised**2
        return dict(zip(names, (score, promised, came), strict=True))


def _outcomes(returns: Array, weights: Array) -> tuple[Array, Array, Array, Array]:
    """The book's volatility, each asset's, the mean correlation, and the book's profit."""
    correlation = realised.mean_correlation(returns)
    if returns.shape[-2] < realised.LEAST_CORRELATED_DAYS:
        correlation = np.full_like(correlation, np.nan)
    return (
        realised.book_volatility(returns, weights),
        realised.volatilities(returns),
        correlation,
        np.expm1(returns.sum(-2), dtype=np.float64) @ weights,
    )
