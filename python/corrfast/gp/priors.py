"""The priors of the hyperparameters."""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array
from corrfast.gp.settings import number, numbers, one_each

_BY_FACTOR = ("alpha_location", "alpha_scale", "rho_shape", "rho_scale")


@dataclass(frozen=True, kw_only=True)
class Priors:
    """Settings of alpha and rho may have a value per factor, and `sigma_scale` one per asset.

    alpha ~ Normal(alpha_location, alpha_scale), cut at 0
    rho   ~ InverseGamma(rho_shape, rho_scale), in periods
    sigma ~ half-Cauchy(0, sigma_scale)
    Omega ~ LKJ(eta)
    """

    alpha_location: ArrayLike = 0.0
    alpha_scale: ArrayLike = 1.0
    rho_shape: ArrayLike = 5.0
    rho_scale: ArrayLike = 5.0
    sigma_scale: ArrayLike = 3.0
    eta: float = 3.0

    def __post_init__(self) -> None:
        number("eta", self.eta)
        for field in fields(self):
            numbers(field.name, getattr(self, field.name), field.name != "alpha_location")

    def by_factor(self, factors: int) -> Array:
        """(factors, 4): alpha's location and scale, then rho's shape and scale."""
        return np.column_stack(
            [one_each(name, getattr(self, name), factors, "factor", False) for name in _BY_FACTOR]
        )

    def by_asset(self, assets: int) -> Array:
        return one_each("sigma_scale", self.sigma_scale, assets, "asset")
