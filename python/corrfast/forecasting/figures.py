"""The figures of a forecast's page, and what the backtest's share with them."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

from corrfast.engine.arguments import Array
from corrfast.engine.leaf_order import leaf_order
from corrfast.forecasting.risk import Risk
from corrfast.forecasting.units import as_times, percent
from corrfast.report.style import BLUE, GREY, ORANGE, render

BAND: dict[str, Any] = {"color": BLUE, "alpha": 0.25, "linewidth": 0}
MOST_NAMES = 60
_MOST_NUMBERS = 20  # assets whose correlations are written into the cells
_LONGEST_NAME = 22


def image(plot: Callable[[Axes], object], height: float) -> str:
    return render(lambda axes: plot(axes[0]), 1, height)


def places(labels: pd.Index[Any]) -> Array:
    """Where rows stand on a time axis: at their dates or numbers, or else one after another."""
    if (times := as_times(labels)) is not None:
        return times.to_numpy()
    return labels.to_numpy() if labels.dtype.kind in "iu" else np.arange(len(labels))


def finish(ax: Axes, title: str) -> None:
    """The title, a legend beside it, and dates that do not collide."""
    ax.set_title(title)
    if isinstance(locator := ax.xaxis.get_major_locator(), AutoDateLocator):
        ax.xaxis.set_major_formatter(ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    place: Any = {"loc": "lower right", "bbox_to_anchor": (1, 1), "borderaxespad": 0.1}
    ax.legend(ncols=3, frameon=False, fontsize=9, columnspacing=1, handlelength=1.5, **place)


def plot_outlook(ax: Axes, past: pd.Series[float], reach: float, draws: Array, title: str) -> None:
    """A measure's history, and the bands of its coming value over `reach` times as long."""
    times = places(past.index)
    # Over a few days, the band would be too thin to see.
    coming = [times[-1], times[-1] + (times[-1] - times[0]) * np.clip(reach, 0.04, 0.5)]
    low, lower, middle, upper, high = np.quantile(draws, [0.05, 0.25, 0.5, 0.75, 0.95])
    ax.plot(times, past.to_numpy(), color=GREY, linewidth=1.1, label="realised")
    ax.fill_between(coming, low, high, label="coming: 90% and 50% bands", **BAND)
    ax.fill_between(coming, lower, upper, **BAND)
    ax.plot(coming, [middle] * 2, color=BLUE, linewidth=2, solid_capstyle="butt")
    for side in (low, high):
        ax.axhline(side, color=BLUE, linewidth=0.6, linestyle=":")
    ax.margins(x=0.01)
    ax.set_ylim(bottom=0 if min(low, past.min()) >= 0 else None)
    finish(ax, title)


def plot_profits(ax: Axes, risk: Risk) -> None:
    low, high = np.quantile(risk.profits, [0.001, 0.999])
    edges = np.linspace(min(low, -1.1 * risk.expected_shortfall), high, 70)
    counts = np.histogram(risk.profits, edges)[0]
    ax.stairs(counts, edges, fill=True, color=BLUE, alpha=0.55)
    ax.axvline(-risk.value_at_risk, color=ORANGE, label=f"{percent(risk.level)} value at risk")
    ax.axvline(-risk.expected_shortfall, color=ORANGE, linestyle="--", label="expected shortfall")
    ax.xaxis.set_major_formatter(risk.money.tick)
    ax.set_yticks([])
    ax.spines["left"].set_visible(False)
    finish(ax, f"Profit after {risk.pace.span(risk.horizon)}")


def plot_shares(ax: Axes, shares: pd.DataFrame) -> None:
    """Bars for each asset's share of the book's gross size, and of its expected shortfall."""
    rows = np.arange(len(shares))
    ax.barh(rows - 0.2, shares["weight"], 0.4, color=GREY, alpha=0.5, label="of the gross weight")
    ax.barh(rows + 0.2, shares["expected_shortfall"], 0.4, color=BLUE, label="of the shortfall")
    ax.set_yticks(rows, _short(shares.index), fontsize=9, parse_math=False)
    ax.set_ylim(len(rows) - 0.4, -0.6)
    ax.axvline(0, color=GREY, linewidth=0.6)
    ax.xaxis.set_major_formatter(lambda share, _: percent(share))
    finish(ax, "Share")


def plot_matrix(ax: Axes, corr: pd.DataFrame) -> None:
    """With similar assets side by side, and with names and numbers where they fit."""
    order, n = np.asarray(leaf_order(corr.to_numpy())), len(corr)
    values = corr.to_numpy()[np.ix_(order, order)]
    colors = ax.imshow(values, cmap="RdBu_r", vmin=-1, vmax=1, interpolation_stage="data")
    names, size = _short(corr.index[order]) if n <= MOST_NAMES else [], min(9, 430 / n)
    ax.set_xticks(range(len(names)), names, rotation=90, fontsize=size, parse_math=False)
    ax.set_yticks(range(len(names)), names, fontsize=size, parse_math=False)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    if n <= _MOST_NUMBERS:
        for (row, column), value in np.ndenumerate(values):
            look: Any = {"color": "white" if abs(value) > 0.6 else "black", "in_layout": False}
            ax.text(column, row, f"{value:z.2f}", ha="center", va="center", fontsize=8, **look)
    bar = ax.inset_axes((1.03, 0.2, 0.025, 0.6))
    ax.figure.colorbar(colors, cax=bar, label="correlation", ticks=[-1, -0.5, 0, 0.5, 1])


def _short(names: pd.Index[Any]) -> list[str]:
    texts = (" ".join(str(name).split()) for name in names)
    return [
        t if len(t) <= _LONGEST_NAME else f"{t[: _LONGEST_NAME - 8]}\u2026{t[-7:]}" for t in texts
    ]
