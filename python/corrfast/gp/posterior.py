"""The result of a fit."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import xarray as xr

from corrfast.engine.arguments import Array, Seed
from corrfast.gp.convergence import Convergence, diagnose
from corrfast.gp.forecast import Forecast, forecast
from corrfast.gp.inputs import Exposures, Returns, read_input
from corrfast.gp.model import Model
from corrfast.gp.names import beta_names, hyperparameters
from corrfast.gp.one_step_ahead import HINDSIGHT, OneStepAhead, one_step_ahead
from corrfast.gp.panel import pair
from corrfast.gp.simulation import Simulation
from corrfast.report.page import save_page
from corrfast.storage.atomic import check_writable


class Posterior:
    """Draws from `gp.fit`. The fitted beta uses later returns too: see `one_step_ahead`.

    Attributes
    ----------
    draws : dict of (chain, draw, ...) arrays
        `alpha`, `rho` and `beta`; `level`, unless the priors leave it out; `sigma` and `omega`, if
        Sigma was fitted. Several factors add a last axis to the first four.
    periods, assets, factors : Index
        The labels of those axes.
    converged : bool
    verdict : str
        Whether the fit can be trusted, and why.
    """

    def __init__(
        self, model: Model, points: Array, values: dict[str, Array], convergence: Convergence
    ) -> None:
        self.model, self._points, self._convergence = model, points, convergence
        panel = model.panel
        self.periods, self.assets, self.factors = panel.periods, panel.assets, panel.factors
        by_factor = ("level", "alpha", "rho", "beta") if panel.single else ()
        self.draws = {
            name: value[..., 0] if name in by_factor else value for name, value in values.items()
        }
        self.converged, self.verdict = not convergence.faults, convergence.verdict

    def __repr__(self) -> str:
        periods, assets, factors = self.model.panel.x.shape
        return f"<Posterior of {periods=}, {assets=}, {factors=}. {self.verdict}>"

    def summary(self, beta: bool = False) -> pd.DataFrame:
        """Tabulate the moments, quantiles, ESS and R-hat of the draws.

        Parameters
        ----------
        beta : bool
            Whether to add a row for each period's beta.

        Returns
        -------
        DataFrame
            A row per level and hyperparameter.
        """
        names, values = hyperparameters(self.draws, self.model.panel)
        diagnostics = self._convergence.table
        if self.model.has_level:  # the levels come first, and were no part of the chains
            diagnostics = pd.concat([diagnose(values[..., : len(self.factors)]), diagnostics])
        table = _describe(values, diagnostics, names)
        if beta:
            paths = self.draws["beta"].reshape(*values.shape[:2], -1)
            table = pd.concat(
                [table, _describe(paths, diagnose(paths), beta_names(self.model.panel))]
            )
        return table

    def forecast(self, x_new: Exposures | None = None, rng: Seed = None) -> Forecast:
        """Draw beta and y for the periods after the last.

        Parameters
        ----------
        x_new : exposures in any form that `gp.fit` takes, or one row of them, optional
            Row i multiplies the beta of the i-th new period, so after a fit with `lag=1` the first
            row is the exposures of the last fitted date. Those last `lag` rows are the default.
        rng : int or numpy.random.Generator, optional

        Returns
        -------
        Forecast

        Raises
        ------
        ValueError
            If there are no exposures, or they lack an asset or a factor.
        """
        panel = self.model.panel
        exposures = panel.ahead if x_new is None else panel.future_exposures(x_new)
        if not len(exposures):
            raise ValueError("x_new needs a row of exposures for each period to forecast")
        return forecast(self.model, self._points, exposures, np.random.default_rng(rng))

    def one_step_ahead(self, x: Exposures | None = None, y: Returns | None = None) -> OneStepAhead:
        """Predict each period's beta, and score its returns, from earlier returns only.

        The hyperparameters have seen all the fitted periods. For a test out of sample, fit the
        early part of the data, and pass the whole of it here.

        Parameters
        ----------
        x, y : as in `gp.fit`, optional
            Data that begin with the fitted data and may go on.

        Returns
        -------
        OneStepAhead

        Raises
        ------
        ValueError
            If only one of `x` and `y` is given, or they begin differently.
        """
        panel = self.model.panel
        if x is not None and y is not None:
            panel = pair(x, y, panel.lag, panel.constant)
        elif x is not None or y is not None:
            raise ValueError("pass both x and y, or neither")
        return one_step_ahead(self.model, self._points, panel)

    def to_arviz(self) -> xr.DataTree:
        """Put the labelled draws, the divergences and the data in ArviZ's own container.

        Returns
        -------
        xarray.DataTree
        """
        import arviz

        panel = self.model.panel
        factor = [] if panel.single else ["factor"]
        groups = {
            "posterior": self.draws,
            "sample_stats": {"diverging": self._convergence.diverging},
            "observed_data": {"y": panel.y},
            "constant_data": {"x": panel.x[..., 0] if panel.single else panel.x},
        }
        data = arviz.from_dict(
            groups,
            coords={
                "period": self.periods.to_flat_index(),
                "asset": self.assets.to_flat_index(),
                "other_asset": self.assets.to_flat_index(),
                "factor": self.factors.to_flat_index(),
            },
            dims={
                "level": factor,
                "alpha": factor,
                "rho": factor,
                "beta": ["period", *factor],
                "sigma": ["asset"],
                "omega": ["asset", "other_asset"],
                "y": ["period", "asset"],
                "x": ["period", "asset", *factor],
            },
        )
        data.posterior.attrs.update(verdict=self.verdict, beta=HINDSIGHT)
        return data

    def save_html(
        self,
        path: str | os.PathLike[str],
        truth: Simulation | None = None,
        real: Returns | None = None,
    ) -> None:
        """Write a self-contained report: beta's bands, intervals, traces and a summary.

        Parameters
        ----------
        path : str or path
        truth : Simulation, optional
            True values for the figures to show.
        real : table or array, optional
            Returns whose correlations are drawn beside the LKJ priors; by default `y`.
        """
        from corrfast.gp.page import Results, posterior_page  # Matplotlib is slow to import

        check_writable(Path(path))
        results = Results(
            self.model, self.draws, self._convergence, self.summary(), self.one_step_ahead()
        )
        returns = self.model.panel.y if real is None else read_input("real", real).frame.to_numpy()
        save_page(path, posterior_page(results, truth, returns))


def _describe(values: Array, diagnostics: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    low, median, high = np.quantile(values, [0.05, 0.5, 0.95], axis=(0, 1))
    moments = {"mean": values.mean((0, 1)), "sd": values.std((0, 1), ddof=1)}
    table = pd.DataFrame({**moments, "q05": low, "q50": median, "q95": high}, names)
    return pd.concat([table, diagnostics.set_axis(names)], axis=1).rename_axis("parameter")
