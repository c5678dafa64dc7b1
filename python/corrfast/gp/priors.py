"""The priors of the hyperparameters, and how those that are not set follow the data."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array
from corrfast.engine.beta import FactorPriors
from corrfast.gp.settings import number, numbers, one_each

_LEVEL_UNITS = 3
_SHORTEST_RHO = 0.5  # much below it a process is white noise, whatever its rho
_RHO_SHAPE = 5


@dataclass(frozen=True, kw_only=True)
class Priors:
    """The priors of `gp.fit`. A field that is left out follows the data.

    A factor's unit is the beta at which it would be as large as the returns: the root mean square
    of `y` over that of `x`. Settings of the level, alpha and rho may have a value per factor.

    Parameters
    ----------
    level_scale : float or sequence, optional
        Beta drifts around a level that is Normal(0, level_scale). The default is 3 units, and 0
        leaves the level out.
    alpha_location, alpha_scale : float or sequence, optional
        The size of the drift is Normal(alpha_location, alpha_scale), cut at 0. The default scale
        is 1 unit.
    rho_shape, rho_scale : float or sequence, optional
        The length scale, in periods, is InverseGamma(rho_shape, rho_scale). With neither, its log
        is nearly uniform from half a period to the whole series. A scale alone has the shape 5,
        and a shape alone is centred on the square root of the number of periods.
    sigma_scale : float or sequence, optional
        Each asset's noise is half-Cauchy(0, sigma_scale). The default is the root mean square of
        its returns.
    eta : float
        The noise's correlations are LKJ(eta).

    Raises
    ------
    ValueError
        If a setting is not finite, or a scale or shape is not positive.

    Examples
    --------
    A beta that drifts over about 60 periods, and the original model with another eta:

    >>> from dataclasses import replace
    >>> from corrfast import gp
    >>> slow = gp.Priors(rho_shape=5, rho_scale=5 * 60)
    >>> replace(gp.NAYLOR, eta=5).level_scale
    0
    """

    level_scale: ArrayLike | None = None
    alpha_location: ArrayLike = 0.0
    alpha_scale: ArrayLike | None = None
    rho_shape: ArrayLike | None = None
    rho_scale: ArrayLike | None = None
    sigma_scale: ArrayLike | None = None
    eta: float = 3.0

    def __post_init__(self) -> None:
        number("eta", self.eta)
        numbers("alpha_location", self.alpha_location, positive=False)
        for name in ("alpha_scale", "rho_shape", "rho_scale", "sigma_scale"):
            if (value := getattr(self, name)) is not None:
                numbers(name, value)
        level = self.level_scale
        if level is not None and numbers("level_scale", level, positive=False).min() < 0:
            raise ValueError(f"level_scale must be 0 or more, not {level!r}")


NAYLOR = Priors(level_scale=0, alpha_scale=1, rho_shape=5, rho_scale=5, sigma_scale=3)
"""The priors of Charles Naylor's model, whose beta has no level and forgets within a period."""


def factor_priors(priors: Priors, units: Array, periods: int, assets: int) -> FactorPriors:
    """Every setting of every factor, from `priors` or else from the factors' `units`."""

    def setting(name: str, default: ArrayLike) -> Array:
        value = getattr(priors, name)
        return one_each(name, default if value is None else value, len(units), "factor", False)

    if priors.rho_shape is None and priors.rho_scale is None:
        shape, scale, rate = (np.full(len(units), v) for v in (0, _SHORTEST_RHO, 1 / periods))
    else:
        shape = setting("rho_shape", _RHO_SHAPE)
        scale, rate = setting("rho_scale", shape * periods**0.5), np.zeros(len(units))
    location, alpha_scale = setting("alpha_location", 0), setting("alpha_scale", units)
    # An alpha well under a period's standard error of beta is indistinguishable from 0.
    alpha_unit = 1 / np.hypot(5 * assets**0.5 / units, 1 / (np.maximum(location, 0) + alpha_scale))
    level_scale = setting("level_scale", _LEVEL_UNITS * units)
    return FactorPriors(location, alpha_scale, shape, scale, rate, level_scale, alpha_unit)


def sigma_scales(priors: Priors, sizes: Array) -> Array:
    """From `priors`, or else the `sizes` of the assets' returns."""
    if priors.sigma_scale is None:
        return sizes
    return one_each("sigma_scale", priors.sigma_scale, len(sizes), "asset")
