"""A panel with its priors and its kind of covariance: everything that the density depends on."""

from dataclasses import dataclass, replace

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.beta import BetaKernels, FactorPriors
from corrfast.engine.wording import counted
from corrfast.gp import ewma
from corrfast.gp.panel import Panel
from corrfast.gp.priors import Priors, factor_priors, sigma_scales

MOST_FITTED_ASSETS = 40  # 820 hyperparameters in Sigma
_RHO_GUESSES = 5


@dataclass(frozen=True)
class Model:
    panel: Panel
    priors: Priors
    half_life: float | None  # None if Sigma is fitted
    workers: int
    # These follow the fitted data, and stay when the panel is replaced by a longer one.
    by_factor: FactorPriors
    sigma_scales: Array

    @classmethod
    def build(cls, panel: Panel, priors: Priors, half_life: float | None, workers: int) -> Model:
        _check_returns(panel, half_life)
        periods, assets = panel.y.shape
        sizes = np.sqrt(np.nanmean(panel.y**2, 0))
        shares = np.sqrt(((panel.x / sizes[:, None])[~np.isnan(panel.y)] ** 2).mean(0))
        units = 1 / np.where(shares > 0, shares, 1)  # any unit suits a factor with no exposures
        by_factor = factor_priors(priors, units, periods, assets)
        return cls(panel, priors, half_life, workers, by_factor, sigma_scales(priors, sizes))

    @property
    def has_level(self) -> bool:
        return bool(self.by_factor.level_scale.any())

    @property
    def description(self) -> str:
        panel = self.panel
        sizes = zip(panel.x.shape, ("period", "asset", "factor"), strict=True)
        counts = ", ".join(counted(size, unit) for size, unit in sizes)
        first, last = panel.periods[[0, -1]].to_flat_index().astype(str)
        missing = np.isnan(panel.y).sum()
        pairing = f"a lag of {panel.lag}" if panel.lag else "no lag"
        sigma = (
            "fitted"
            if self.half_life is None
            else f"weighted with a half-life of {self.half_life:g}"
        )
        return (
            f"{counts}; periods {first} to {last}, with {missing:,} returns missing. "
            f"Exposures have {pairing}, and Sigma is {sigma}."
        )

    def on(self, panel: Panel) -> Model:
        return replace(self, panel=panel)

    def observations(self) -> tuple[Array, Array | None]:
        """Exposures beside returns; whitened, with log determinants, if Sigma is given."""
        x, y = self.panel.x, self.panel.y
        values = np.concatenate([x, y[..., None]], axis=2)
        if self.half_life is None:
            return values, None
        covariances, ready = ewma.lagged_covariances(y, self.half_life, self.workers)
        return ewma.whiten(values, covariances[:-1], ready[:-1] & ~np.isnan(y))

    def kernels(self, ahead: int = 0) -> BetaKernels:
        """`ahead` adds periods without returns at the end."""
        values, log_determinants = self.observations()
        values = np.concatenate([values, np.full((ahead, *values.shape[1:]), np.nan)])
        return BetaKernels(
            values,
            None if log_determinants is None else np.pad(log_determinants, (0, ahead)),
            self.by_factor,
            self.sigma_scales,
            self.priors.eta,
            self.workers,
        )

    def rough_points(self) -> tuple[Array, Array]:
        """Guesses at the mode, from short rho to long, and the rough width of each coordinate."""
        periods, assets, factors = self.panel.x.shape
        shape, scale = self.by_factor.rho_shape, self.by_factor.rho_scale
        if shape.all():
            rhos = np.outer([1, 16], scale / shape)
        else:  # the prior spans the whole series
            rhos = np.geomspace(scale, periods, _RHO_GUESSES)
        rest = np.empty(0)
        if self.half_life is None:
            sigma = np.sqrt(np.nanmean(self.panel.y**2, 0))
            scores = np.nan_to_num(self.panel.y / sigma)
            root = np.linalg.cholesky(scores.T @ scores + assets * np.eye(assets))
            rest = np.r_[
                np.log(sigma), (root / np.diag(root)[:, None])[np.tril_indices(assets, -1)]
            ]
        points = [np.r_[np.full(factors, 3.0), np.log(rho), rest] for rho in rhos]
        widths = np.r_[
            np.full(factors, 0.5), np.full(factors, 0.2), np.full(rest.size, periods**-0.5)
        ]
        return np.array(points), widths


def _check_noise(panel: Panel) -> None:
    """An asset that a constant beta explains entirely would leave the posterior no mode."""
    for asset, x, y in zip(panel.assets, panel.x.swapaxes(0, 1), panel.y.T, strict=True):
        x, y = x[~np.isnan(y)], y[~np.isnan(y)]
        sizes = np.linalg.norm(x, axis=0)
        x = x[:, sizes > 0] / sizes[sizes > 0]
        residuals = y - x @ np.linalg.lstsq(x, y)[0]
        if len(y) > x.shape[1] and residuals @ residuals < 1e-13 * (y @ y):
            raise ValueError(f"x explains asset {asset} exactly, so there is no noise to fit")


def _check_returns(panel: Panel, half_life: float | None) -> None:
    y, assets = panel.y, len(panel.assets)
    needed = 2 if half_life is None else ewma.warm_up(half_life, assets) + 1
    counts = (~np.isnan(y)).sum(0)
    for asset, count, size in zip(panel.assets, counts, np.nansum(y**2, 0), strict=True):
        if count < needed:
            advice = "" if half_life is None else ", or shorten half_life"
            raise ValueError(
                f"asset {asset} has {count} returns and needs {needed}; leave it out{advice}"
            )
        if size < 1e-60:
            raise ValueError(f"every return of asset {asset} is 0; leave it out")
    if half_life is not None:
        return
    if assets > MOST_FITTED_ASSETS:
        raise ValueError(
            f"Sigma can be fitted for at most {MOST_FITTED_ASSETS} assets, not {assets}; "
            "use the 'ewma' covariance"
        )
    _check_noise(panel)
    # Such a combination would have no noise, and the posterior no mode.
    complete = y[~np.isnan(y).any(1)] / np.sqrt(np.nanmean(y**2, 0))
    if len(complete) > assets and (np.abs(complete).max(0) > 0).all():
        values, vectors = np.linalg.eigh(complete.T @ complete)
        if values[0] < 1e-13 * values[-1]:
            tied = ", ".join(map(str, panel.assets[np.abs(vectors[:, 0]) > 1e-4]))
            raise ValueError(f"the returns of assets {tied} determine each other; leave one out")
