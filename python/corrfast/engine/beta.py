"""Kernels of the time-varying-beta model. A point is a row of unconstrained hyperparameters."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from corrfast.engine import native
from corrfast.engine.arguments import Array

MOST_FACTORS = 16  # as in cpp/gp/problem.hpp
WARM_UP = native.kernels.beta_warm_up


class FactorPriors(NamedTuple):
    """A value per factor for each field of `FactorPrior` in cpp/gp/problem.hpp, in its order."""

    alpha_location: Array
    alpha_scale: Array
    rho_shape: Array
    rho_scale: Array
    rho_rate: Array
    level_scale: Array
    alpha_unit: Array


class Density(Protocol):
    def evaluate(self, position: Array, /) -> tuple[float, Array]: ...

    def cancel(self) -> None:
        """From any thread: makes later evaluations instant and meaningless."""


class BetaKernels:
    """One data set and its priors, laid out as `Problem` in cpp/gp/problem.hpp describes."""

    def __init__(
        self,
        values: Array,
        log_determinants: Array | None,
        factor_priors: FactorPriors,
        sigma_scales: Array,
        eta: float,
        workers: int,
    ) -> None:
        self.periods, self.factors = len(values), values.shape[2] - 1
        self.fitted_assets = values.shape[1] if log_determinants is None else 0
        self.workers = workers
        self._problem = native.kernels.GpProblem(
            _dense(values),
            _dense(np.empty(0) if log_determinants is None else log_determinants),
            _dense(np.column_stack(factor_priors)),
            _dense(sigma_scales),
            eta,
        )
        self.dimension = self._problem.dimension

    def density(self, centre: Array, basis: Array) -> Density:
        """The log posterior and its gradient by v, at centre + basis @ v; for one thread's use."""
        return native.kernels.GpDensity(self._problem, _dense(centre), _dense(basis))

    def log_densities(self, points: Array) -> Array:
        return self._each(self._problem.log_densities, points)

    def constrain(self, points: Array) -> dict[str, Array]:
        """Alpha and rho at each point; sigma and omega too if they are fitted."""
        factors, assets = self.factors, self.fitted_assets
        rows = self._each(self._problem.constrain, points, 2 * factors + assets * (assets + 1))
        alpha, rho, sigma, omega = np.split(rows, np.cumsum([factors, factors, assets]), axis=-1)
        if not assets:
            return {"alpha": alpha, "rho": rho}
        omega = omega.reshape(*sigma.shape, assets)
        return {"alpha": alpha, "rho": rho, "sigma": sigma, "omega": omega}

    def draw_beta(
        self, points: Array, generator: np.random.Generator, first: int = 0
    ) -> tuple[Array, Array]:
        """For each point a path, (periods - first, factors), and its level, given all returns."""
        seeds = generator.integers(2**64, size=points.shape[:-1], dtype=np.uint64)

        def kernel(rows: Array, workers: int, out: Array) -> None:
            self._problem.draw_beta(rows, seeds, first, workers, out)

        rows = self._each(kernel, points, self.periods - first + 1, self.factors)
        return rows[..., :-1, :], rows[..., -1, :]

    def predict(self, points: Array) -> tuple[Array, Array, Array]:
        """Beta's means and variances, and the returns' log densities, from earlier periods only."""
        rows = self._each(self._problem.predict, points, self.periods, 2 * self.factors + 1)
        return rows[..., : self.factors], rows[..., self.factors : -1], rows[..., -1]

    def _each(
        self, kernel: Callable[[Array, int, Array], None], points: Array, *shape: int
    ) -> Array:
        result = np.empty((*points.shape[:-1], *shape))
        kernel(_dense(points).reshape(-1, self.dimension), self.workers, result)
        return result


def track_betas(assets: Array, market: Array, workers: int) -> Array:
    """(4, assets, periods + 1) from (assets, periods), as cpp/gp/tracker.hpp describes."""
    result = np.empty((4, len(assets), len(market) + 1))
    native.kernels.track_betas(_dense(assets), _dense(market), workers, result)
    return result


def _dense(array: Array) -> Array:
    return np.ascontiguousarray(array, np.float64)
