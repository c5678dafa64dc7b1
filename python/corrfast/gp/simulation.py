"""Data drawn from the model."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array, Seed, whole_number
from corrfast.engine.beta import BetaKernels, FactorPriors
from corrfast.engine.lkj import lkj
from corrfast.gp.panel import check_size
from corrfast.gp.settings import one_each


@dataclass(frozen=True)
class Simulation:
    """Exposures `x`, returns `y`, and the true values behind them, shaped as one posterior draw."""

    x: Array
    y: Array
    alpha: float | Array
    rho: float | Array
    sigma: Array
    omega: Array
    beta: Array
    level: float | Array = 0.0


def simulate(
    periods: int = 100,
    assets: int = 3,
    alpha: ArrayLike = 0.25,
    rho: ArrayLike = 1.0,
    sigma: ArrayLike | None = None,
    rng: Seed = None,
    *,
    eta: float = 3.0,
    level: ArrayLike = 0.0,
) -> Simulation:
    """Draw one data set from the model of `gp.fit`, with standard normal exposures.

    Parameters
    ----------
    periods, assets : int
    alpha, rho : float or sequence
        The size of beta's drift, and its length scale in periods. A sequence for these or for
        `level` gives several factors, and `x` the shape (periods, assets, factors).
    sigma : float or sequence, optional
        The standard deviation of each asset's noise. By default the variances run evenly from
        0.05 to 0.15.
    rng : int or numpy.random.Generator, optional
    eta : float
        The noise's correlations are drawn from LKJ(eta).
    level : float or sequence
        The value around which beta drifts.

    Returns
    -------
    Simulation
        The exposures `x`, the returns `y`, and the true values behind them.

    Raises
    ------
    ValueError
        If a setting is out of range, or sequences differ in length.

    Examples
    --------
    >>> from corrfast import gp
    >>> data = gp.simulate(periods=50, assets=2, level=1, rng=0)
    >>> data.y.shape, data.beta.shape
    ((50, 2), (50,))
    """
    periods, assets = whole_number("periods", periods, 1), whole_number("assets", assets, 1)
    factors = max(1, *(np.size(setting) for setting in (alpha, rho, level)))
    check_size(periods, assets, factors)
    alphas = one_each("alpha", alpha, factors, "factor")
    rhos = one_each("rho", rho, factors, "factor")
    levels = one_each("level", level, factors, "factor", positive=False)
    sigmas = (
        np.linspace(0.05, 0.15, assets) ** 0.5
        if sigma is None
        else one_each("sigma", sigma, assets, "asset")
    )

    generator = np.random.default_rng(rng)
    root = lkj(1, assets, eta, generator, cholesky=True)[0]
    omega = root @ root.T
    np.fill_diagonal(omega, 1)
    beta = levels + _prior_paths(periods, alphas, rhos, generator)
    x = generator.standard_normal((periods, assets, factors))
    y = np.einsum("tab,tb->ta", x, beta) + sigmas * (
        generator.standard_normal((periods, assets)) @ root.T
    )
    if any(np.ndim(setting) for setting in (alpha, rho, level)):
        return Simulation(x, y, alphas, rhos, sigmas, omega, beta, levels)
    return Simulation(
        x[..., 0], y, alphas.item(), rhos.item(), sigmas, omega, beta[:, 0], levels.item()
    )


def _prior_paths(periods: int, alpha: Array, rho: Array, generator: np.random.Generator) -> Array:
    """With no return observed, the posterior is the prior."""
    nothing = np.full((periods, 1, len(alpha) + 1), np.nan)
    zeros, ones = np.zeros_like(alpha), np.ones_like(alpha)
    unit = alpha / np.log(2)  # so that alpha's coordinate is 0
    priors = FactorPriors(zeros, alpha, ones, ones, zeros, level_scale=zeros, alpha_unit=unit)
    kernels = BetaKernels(nothing, np.zeros(periods), priors, np.ones(1), 1.0, workers=1)
    return kernels.draw_beta(np.concatenate([zeros, np.log(rho)]), generator)[0]
