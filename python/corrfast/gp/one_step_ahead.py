"""Each period's beta and score from the returns before it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import logsumexp

from corrfast.engine.arguments import Array
from corrfast.gp.model import Model
from corrfast.gp.panel import Panel

HINDSIGHT = (
    "The fitted beta of a period uses the returns after it, so it cannot be traded; "
    "the one-step-ahead beta uses earlier returns only."
)

_DRAWS = 500  # of the hyperparameters, for a step ahead: each gives exact moments, so few will do
_VALUES_PER_BLOCK = 1 << 22


@dataclass(frozen=True)
class OneStepAhead:
    """Each period's prediction from the returns before it, averaged over the hyperparameters.

    Attributes
    ----------
    beta, beta_sd : DataFrame or Series
        A column per factor, or a Series for a lone one.
    log_score : Series
        The log density of the period's returns, and NaN where there are none to score.
    held_out : Series
        The hyperparameters and their priors have seen every period in which this is false.
    note : str
        The same in words.
    """

    beta: pd.Series[float] | pd.DataFrame
    beta_sd: pd.Series[float] | pd.DataFrame
    log_score: pd.Series[float]
    held_out: pd.Series[bool]
    note: str


def one_step_ahead(model: Model, points: Array, panel: Panel) -> OneStepAhead:
    fitted = len(model.panel.y)
    _check_continues(model.panel, panel)
    model = model.on(panel)
    kernels = model.kernels()
    points = points.reshape(-1, kernels.dimension)
    points = points[:: max(1, len(points) // _DRAWS)]
    step = max(1, _VALUES_PER_BLOCK // (kernels.periods * (2 * kernels.factors + 1)))
    first, second = np.zeros((2, kernels.periods, kernels.factors))
    scores = np.full(kernels.periods, -np.inf)
    for begin in range(0, len(points), step):
        means, variances, densities = kernels.predict(points[begin : begin + step])
        first += means.sum(0) / len(points)
        second += (variances + means**2).sum(0) / len(points)
        scores = np.logaddexp(scores, logsumexp(densities, 0) - np.log(len(points)))
    scores[np.isnan(model.observations()[0][..., -1]).all(1)] = np.nan

    def by_factor(values: Array, name: str) -> pd.Series[float] | pd.DataFrame:
        if panel.single:
            return pd.Series(values[:, 0], panel.periods, name=name)
        return pd.DataFrame(values, panel.periods, panel.factors)

    return OneStepAhead(
        by_factor(first, "beta"),
        by_factor(np.sqrt(np.maximum(second - first**2, 0)), "beta_sd"),
        pd.Series(scores, panel.periods, name="log_score"),
        pd.Series(np.arange(kernels.periods) >= fitted, panel.periods, name="held_out"),
        _note(model, fitted),
    )


def _check_continues(fitted: Panel, longer: Panel) -> None:
    if longer.x.shape[1:] != fitted.x.shape[1:] or not all(
        np.array_equal(old, new[: len(old)], equal_nan=True)
        for old, new in ((fitted.x, longer.x), (fitted.y, longer.y))
    ):
        raise ValueError(
            "x and y must begin with the fitted data, in the same order, and may go on"
        )


def _note(model: Model, fitted: int) -> str:
    later = len(model.panel.y) - fitted
    names = "alpha, rho and Sigma" if model.half_life is None else "alpha and rho"
    seen = (
        f"the first {fitted:,} periods, so only the last {later:,} are out of sample"
        if later
        else f"all {fitted:,} periods, so these predictions are not strictly out of sample"
    )
    note = f"The hyperparameters ({names}) have seen {seen}."
    if not model.panel.lag:
        note += " With lag=0, each score uses its own period's exposures."
    return note
