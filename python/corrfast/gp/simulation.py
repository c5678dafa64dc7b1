"""Data drawn from the model."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array, Seed, whole_number
from corrfast.engine.beta import BetaKernels
from corrfast.engine.lkj import lkj
from corrfast.gp.panel import check_size
from corrfast.gp.settings import numbers, one_each


@dataclass(frozen=True)
class Simulation:
    """Exposures `x`, returns `y`, and the true values behind them, shaped as one posterior draw."""

    x: Array
    y: Array
    alpha: "float | Array"
    rho: "float | Array"
    sigma: Array
    omega: Array
    beta: Array


def simulate(
    periods: int = 100,
    assets: int = 3,
    alpha: ArrayLike = 0.25,
    rho: ArrayLike = 1.0,
    sigma: ArrayLike | None = None,
    rng: Seed = None,
    *,
    eta: float = 3.0,
) -> Simulation:
    """One draw of the returns, with standard normal exposures and Omega from LKJ(eta).

    `sigma` holds standard deviations; by default the variances run evenly from 0.05 to 0.15.
    A sequence for `alpha` or `rho` gives several factors, and `x` the shape (periods, assets,
    factors).
    """
    periods, assets = whole_number("periods", periods, 1), whole_number("assets", assets, 1)
    factors = max(numbers("alpha", alpha).size, numbers("rho", rho).size)
    check_size(periods, assets, factors)
    alphas, rhos = (
        one_each("alpha", alpha, factors, "factor"),
        one_each("rho", rho, factors, "factor"),
    )
    sigmas = (
        np.linspace(0.05, 0.15, assets) ** 0.5
        if sigma is None
        else one_each("sigma", sigma, assets, "asset")
    )

    generator = np.random.default_rng(rng)
    root = lkj(1, assets, eta, generator, cholesky=True)[0]
    omega = root @ root.T
    np.fill_diagonal(omega, 1)
    beta = _prior_paths(periods, alphas, rhos, generator)
    x = generator.standard_normal((periods, assets, factors))
    y = np.einsum("tab,tb->ta", x, beta) + sigmas * (
        generator.standard_normal((periods, assets)) @ root.T
    )
    if np.ndim(alpha) or np.ndim(rho):
        return Simulation(x, y, alphas, rhos, sigmas, omega, beta)
    return Simulation(x[..., 0], y, float(alphas[0]), float(rhos[0]), sigmas, omega, beta[:, 0])


def _prior_paths(periods: int, alpha: Array, rho: Array, generator: np.random.Generator) -> Array:
    """With no return observed, the posterior is the prior."""
    nothing = np.full((periods, 1, len(alpha) + 1), np.nan)
    units = np.tile(alpha[:, None] / np.log(2), 5)  # so that alpha's coordinate is 0
    kernels = BetaKernels(nothing, np.zeros(periods), units, np.ones(1), 1.0, workers=1)
    return kernels.draw_beta(np.concatenate([np.zeros_like(alpha), np.log(rho)]), generator)
