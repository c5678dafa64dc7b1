"""The HTML report of a posterior."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array
from corrfast.gp import figures
from corrfast.gp.convergence import Convergence
from corrfast.gp.model import Model
from corrfast.gp.names import hyperparameters
from corrfast.gp.one_step_ahead import HINDSIGHT, OneStepAhead
from corrfast.gp.simulation import Simulation
from corrfast.report.page import Badge, Section, Table, render_page
from corrfast.report.style import render

_KINDS = ("level", "alpha", "rho", "sigma", "omega")
_MOST_TRACES, _TRACES_PER_ROW, _MOST_INTERVALS = 16, 4, 16
_COLUMNS = {
    "mean": ("Mean", ".3g"),
    "sd": ("SD", ".2g"),
    "q05": ("5%", ".3g"),
    "q50": ("Median", ".3g"),
    "q95": ("95%", ".3g"),
    "ess_bulk": ("Bulk ESS", ",.0f"),
    "ess_tail": ("Tail ESS", ",.0f"),
    "r_hat": ("R-hat", ".3f"),
}


@dataclass(frozen=True)
class Results:
    """What the page shows of a fit."""

    model: Model
    draws: dict[str, Array]
    convergence: Convergence
    summary: pd.DataFrame
    ahead: OneStepAhead


def posterior_page(results: Results, truth: Simulation | None, returns: Array) -> str:
    panel = results.model.panel
    names, draws = hyperparameters(results.draws, panel)
    truths = true_beta = None
    if truth is not None:
        true_beta = truth.beta.reshape(len(truth.beta), -1)[panel.lag :]
        if (len(true_beta), len(truth.sigma), true_beta.shape[1]) != panel.x.shape:
            raise ValueError("truth must have the periods, assets and factors that were fitted")
        fitted = {kind: getattr(truth, kind) for kind in results.draws}
        truths = hyperparameters(fitted, panel, leading=0)[1]
    sections = [
        _beta(results, true_beta),
        _intervals(names, draws, truths),
        _traces(names, draws, truths),
    ]
    if len(panel.assets) > 1 and "omega" in results.draws:
        sections.append(_prior(results.model, returns))
    sections.append(_table(results.summary))
    convergence = results.convergence
    headline = Badge(convergence.verdict, "bad" if convergence.faults else "good")
    title = "Time-varying beta" if truth is None else "Time-varying beta of simulated returns"
    return render_page(title, results.model.description, headline, sections)


def _beta(results: Results, truth: Array | None) -> Section:
    panel, ahead = results.model.panel, results.ahead
    shape = len(panel.periods), len(panel.factors)
    draws = results.draws["beta"].reshape(*results.draws["beta"].shape[:2], *shape)
    means = ahead.beta.to_numpy().reshape(shape)

    def draw(factor: int, row: Any) -> None:
        name = "beta" if panel.single else f"beta[{panel.factors[factor]}]"
        path = None if truth is None else truth[:, factor]
        figures.beta_path(row[0], name, panel.periods, draws[..., factor], means[:, factor], path)

    text = f"{HINDSIGHT} {ahead.note} The mean log score is {ahead.log_score.mean():.3f} a period."
    if truth is not None:
        low, high = np.quantile(draws, [0.05, 0.95], axis=(0, 1))
        text += (
            f" The 90% band holds {((low <= truth) & (truth <= high)).mean():.0%} of the true path."
        )
    height = 3.4 if shape[1] == 1 else 2.3
    return Section(
        "Beta", text, images=[render(partial(draw, b), 1, height) for b in range(shape[1])]
    )


def _intervals(names: list[str], draws: Array, truths: Array | None) -> Section:
    by_kind = [[i for i, name in enumerate(names) if name.startswith(kind)] for kind in _KINDS]
    groups = [group[:_MOST_INTERVALS] for group in by_kind if group]

    def draw(row: Any) -> None:
        for axes, group in zip(row, groups, strict=True):
            values = None if truths is None else truths[group]
            figures.intervals(axes, [names[i] for i in group], draws[..., group], values)

    text = "Medians, with 68% and 90% intervals."
    if truths is not None:
        text += " A cross marks the truth."
    if sum(map(len, groups)) < len(names):
        text += f" These are the first {_MOST_INTERVALS} of each kind; the table has the rest."
    return Section(
        "Hyperparameters",
        text,
        images=[render(draw, len(groups), 1 + 0.22 * max(map(len, groups)))],
    )


def _traces(names: list[str], draws: Array, truths: Array | None) -> Section:
    shown = min(len(names), _MOST_TRACES)

    def draw(first: int, row: Any) -> None:
        for i, axes in enumerate(row, first):
            if i < shown:
                figures.trace(axes, names[i], draws[..., i], None if truths is None else truths[i])
            else:
                axes.set_axis_off()

    text = "A colour per chain. Chains that have converged overlap and do not drift."
    if truths is not None:
        text += " The dashed line is the truth."
    images = [
        render(partial(draw, i), _TRACES_PER_ROW, 1.8) for i in range(0, shown, _TRACES_PER_ROW)
    ]
    return Section("Traces", text, images=images)


def _prior(model: Model, returns: Array) -> Section:
    eta = model.priors.eta

    def draw(row: Any) -> None:
        figures.lkj_violins(row[0], len(model.panel.assets), eta)
        figures.correlation_density(row[1], returns)

    text = f"Choose an eta whose violin covers the returns' correlations. This fit used {eta:g}."
    return Section("The prior on correlations", text, images=[render(draw, 2, 3.2)])


def _table(summary: pd.DataFrame) -> Section:
    rows = [
        [str(name), *(format(row[column], style) for column, (_, style) in _COLUMNS.items())]
        for name, row in summary.iterrows()
    ]
    columns = ["Parameter", *(title for title, _ in _COLUMNS.values())]
    return Section("Summary", table=Table(columns, rows, numeric=range(1, len(columns))))
