"""The result of a fit."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array, Seed
from corrfast.gp import predictions
from corrfast.gp.convergence import Convergence
from corrfast.gp.diagnostics import diagnose
from corrfast.gp.model import Model
from corrfast.gp.names import beta_names, hyperparameters
from corrfast.gp.panel import Exposures, Returns, pair
from corrfast.storage.atomic import check_writable, replacing

if TYPE_CHECKING:
    from corrfast.gp.simulation import Simulation

HINDSIGHT = (
    "The fitted beta of a period uses the returns after it, so it cannot be traded; "
    "the one-step-ahead beta uses earlier returns only."
)


class Posterior:
    """Draws from `gp.fit`. The fitted beta uses later returns too: see `one_step_ahead`.

    `draws[name]` is (chain, draw, ...) for `alpha`, `rho`, `beta` and, if Sigma was fitted, `sigma`
    and `omega`. Several factors add a last axis to the first three. `periods`, `assets` and
    `factors` label the axes. `verdict` says in a sentence whether the fit has `converged`.
    """

    def __init__(
        self, model: Model, points: Array, values: dict[str, Array], convergence: Convergence
    ) -> None:
        self.model, self._points, self._convergence = model, points, convergence
        panel = model.panel
        self.periods, self.assets, self.factors = panel.periods, panel.assets, panel.factors
        by_factor = ("alpha", "rho", "beta") if panel.single else ()
        self.draws = {
            name: value[..., 0] if name in by_factor else value for name, value in values.items()
        }
        self.converged, self.verdict = not convergence.faults, convergence.verdict

    def __repr__(self) -> str:
        periods, assets, factors = self.model.panel.x.shape
        return f"<Posterior of {periods=}, {assets=}, {factors=}. {self.verdict}>"

    def summary(self, beta: bool = False) -> pd.DataFrame:
        """Moments, quantiles, ESS and R-hat: a row per hyperparameter, and per beta if asked."""
        names, values = hyperparameters(self.draws, self.model.panel)
        table = _describe(values, self._convergence.table, names)
        if beta:
            paths = self.draws["beta"].reshape(*values.shape[:2], -1)
            table = pd.concat(
                [table, _describe(paths, diagnose(paths), beta_names(self.model.panel))]
            )
        return table

    def forecast(self, x_new: Exposures | None = None, rng: Seed = None) -> predictions.Forecast:
        """Draws of beta and y for the periods after the last, one for each row of `x_new`.

        Row i multiplies the beta of the i-th new period, so after a fit with `lag=1` the first row
        is the exposures of the last fitted date. Those last `lag` rows are the default.
        """
        panel = self.model.panel
        exposures = panel.ahead if x_new is None else panel.future_exposures(x_new)
        if not len(exposures):
            raise ValueError("x_new needs a row of exposures for each period to forecast")
        return predictions.forecast(self.model, self._points, exposures, np.random.default_rng(rng))

    def one_step_ahead(
        self, x: Exposures | None = None, y: Returns | None = None
    ) -> predictions.OneStepAhead:
        """Each period's beta and log score from earlier returns only.

        The hyperparameters have seen all the fitted periods. For a test out of sample, fit the
        early part of the data, and pass the whole of it here.
        """
        panel = self.model.panel
        if x is not None and y is not None:
            panel = pair(x, y, panel.lag, panel.constant)
        elif x is not None or y is not None:
            raise ValueError("pass both x and y, or neither")
        return predictions.one_step_ahead(self.model, self._points, panel)

    def to_arviz(self) -> Any:
        """The labelled draws, the divergences and the data, in ArviZ's own container."""
        import arviz

        panel = self.model.panel
        factor = [] if panel.single else ["factor"]
        groups = {
            "posterior": self.draws,
            "sample_stats": {"diverging": self._convergence.diverging},
            "observed_data": {"y": panel.y},
            "constant_data": {"x": panel.x[..., 0] if panel.single else panel.x},
        }
        build: Any = arviz.from_dict
        old = arviz.__version__.startswith("0.")  # all that Python 3.11 can have
        data = (partial(build, **groups) if old else partial(build, groups))(
            coords={
                "period": self.periods.to_flat_index(),
                "asset": self.assets.to_flat_index(),
                "other_asset": self.assets.to_flat_index(),
                "factor": self.factors.to_flat_index(),
            },
            dims={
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
        truth: "Simulation | None" = None,
        real: Returns | None = None,
    ) -> None:
        """Write a self-contained report. With `truth`, its figures show the true values.

        The correlations of the `real` returns, or else of `y`, are drawn beside the LKJ priors.
        """
        from corrfast.gp.page import posterior_page

        check_writable(Path(path))
        page = posterior_page(
            self, truth, self.model.panel.y if real is None else np.asarray(real, float)
        )
        with replacing(path) as file:
            file.write(page.encode())


def _describe(values: Array, diagnostics: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    low, median, high = np.quantile(values, [0.05, 0.5, 0.95], axis=(0, 1))
    moments = {"mean": values.mean((0, 1)), "sd": values.std((0, 1), ddof=1)}
    table = pd.DataFrame({**moments, "q05": low, "q50": median, "q95": high}, names)
    return pd.concat([table, diagnostics.set_axis(names)], axis=1).rename_axis("parameter")
