"""The HTML report of correlations through time."""

from typing import Any

import pandas as pd
import xarray as xr

from corrfast.engine.wording import counted, when
from corrfast.evaluate import figures
from corrfast.report.page import Badge, Section, render_page
from corrfast.report.style import render

_SECTIONS = (
    (
        "Level",
        "Correlations rise together in a crisis, and stay high until it has left the window.",
        ("mean", "std"),
    ),
    (
        "Diversification",
        "The effective rank counts independent sources of risk. Minimum variance here is that of "
        "assets with unit volatility; it falls to zero with more assets than days.",
        ("effective_rank", "volatility"),
    ),
    (
        "Network",
        "The spanning tree joins each asset to its nearest. It contracts around hubs under stress.",
        ("mst_mean_corr", "mst_mean_hops"),
    ),
    (
        "Universe",
        "Each window has the assets that traded in it. Most facts change with their number.",
        ("assets", "mp_count"),
    ),
)


def rolling_page(stack: xr.DataArray, facts: pd.DataFrame, name: str) -> str:
    """`facts` has a row for each matrix of the stack, and the column `assets`."""
    levels = facts["mean"].dropna()
    if levels.empty:
        raise ValueError("no window has two assets, so there is no correlation to show")
    shown = {"lowest": levels.idxmin(), "highest": levels.idxmax(), "latest": levels.index[-1]}

    def through_time(features: tuple[str, str]) -> str:
        def draw(axes: Any) -> None:
            for ax, feature in zip(axes, features, strict=True):
                figures.plot_facts(ax, facts, feature)

        return render(draw, 2, 2.8)

    def heatmaps(axes: Any) -> None:
        for ax, (title, date) in zip(axes, shown.items(), strict=True):
            image = figures.plot_heatmap(ax, stack.sel(date=date))
            ax.set_title(f"{title}: {levels[date]:.2f} on {when(date)}")
        axes[0].figure.colorbar(image, ax=axes, shrink=0.8, label="correlation")

    sections = [
        Section(title, text, images=[through_time(pair)]) for title, text, pair in _SECTIONS
    ]
    image = render(heatmaps, 3, 3.3)
    sections.insert(1, Section("Three windows", "Each in its own Ward order.", images=[image]))
    return render_page(
        f"Correlations of {name} through time",
        f"{counted(len(facts), 'window')} of {stack.window} rows, ending from "
        f"{when(facts.index[0])} to {when(facts.index[-1])}.",
        Badge(
            f"The mean correlation is {levels.iloc[-1]:.2f} on {when(levels.index[-1])}, which is "
            f"higher than in {(levels < levels.iloc[-1]).mean():.0%} of the windows.",
            "neutral",
        ),
        sections,
    )
