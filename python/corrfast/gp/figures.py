"""The figures of a posterior. Each draws on Matplotlib axes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array
from corrfast.engine.lkj import lkj
from corrfast.report.style import BLUE, GREY, ORANGE

_SHAPES = range(1, 11)
_BANDS = ((0.05, 0.95), (0.16, 0.84))


def trace(axes: Any, name: str, draws: Array, truth: float | None) -> None:
    for chain in draws:
        axes.plot(chain, linewidth=0.3, alpha=0.7)
    if truth is not None:
        axes.axhline(truth, color="black", linewidth=1, linestyle="--")
    axes.set_title(name, parse_math=False)
    axes.set_xlabel("draw")


def intervals(axes: Any, names: Sequence[str], draws: Array, truths: Array | None) -> None:
    """`draws` is (chain, draw, name)."""
    rows = np.arange(len(names))
    for band, width in zip(_BANDS, (1, 3.5), strict=True):
        axes.hlines(rows, *np.quantile(draws, band, axis=(0, 1)), color=BLUE, linewidth=width)
    axes.plot(np.median(draws, (0, 1)), rows, "o", color=BLUE, markerfacecolor="white")
    if truths is not None:
        axes.plot(truths, rows, "x", color=ORANGE, markersize=8, markeredgewidth=2)
    axes.set_yticks(rows, names, parse_math=False, fontsize=8)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.locator_params(axis="x", nbins=3)


def beta_path(
    axes: Any, name: str, periods: pd.Index, draws: Array, ahead: Array, truth: Array | None
) -> None:
    """`draws` is (chain, draw, period); `ahead` is the one-step-ahead mean."""
    dated = isinstance(periods, pd.DatetimeIndex)
    times = periods if dated or periods.dtype.kind in "iuf" else np.arange(len(periods))
    for (low, high), opacity in zip(_BANDS, (0.15, 0.3), strict=True):
        band = np.quantile(draws, (low, high), axis=(0, 1))
        axes.fill_between(
            times, *band, color=BLUE, alpha=opacity, linewidth=0, label=f"{high - low:.0%}"
        )
    axes.plot(
        times, np.median(draws, (0, 1)), color=BLUE, linewidth=1, label="median, with hindsight"
    )
    if truth is not None:
        axes.plot(times, truth, color=ORANGE, linewidth=1.2, label="truth")
    # The first steps ahead rest on a return or two, so they do not set the scale.
    axes.set_ylim(axes.get_ylim())
    axes.plot(times, ahead, color="black", linewidth=0.7, label="one step ahead")
    axes.margins(x=0)
    axes.set_title(name, parse_math=False)
    axes.legend(
        ncols=5,
        loc="lower right",
        bbox_to_anchor=(1, 1),
        frameon=False,
        fontsize=8,
        borderaxespad=0,
    )


def lkj_violins(axes: Any, assets: int, eta: float) -> None:
    # A correlation's law depends on eta + assets / 2 alone, so 2 x 2 draws stand for any size.
    samples = [lkj(4000, 2, shape + assets / 2 - 1, rng=0)[:, 1, 0] for shape in _SHAPES]
    bodies = axes.violinplot(samples, _SHAPES, widths=0.85, showextrema=False)["bodies"]
    for shape, body in zip(_SHAPES, bodies, strict=True):
        body.set(facecolor=BLUE if shape == eta else GREY, alpha=0.6)
    axes.set(xticks=_SHAPES, ylim=(-1, 1), xlabel="eta", ylabel="correlation")
    axes.set_title(f"LKJ priors for {assets} assets")


def correlation_density(axes: Any, y: Array) -> None:
    pairs = pd.DataFrame(y).corr().to_numpy()[np.tril_indices(y.shape[1], -1)]
    pairs = pairs[np.isfinite(pairs)]
    if pairs.size:
        axes.hist(
            pairs,
            20,
            range=(-1, 1),
            density=True,
            orientation="horizontal",
            color=ORANGE,
            alpha=0.7,
        )
    axes.set(ylim=(-1, 1), xlabel="density")
    axes.set_title(f"The returns' {pairs.size:,} correlations")
