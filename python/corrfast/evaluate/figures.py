"""The report's figures, each drawn on matplotlib axes that you supply.

Most take a `Comparison` and show both sides. Those of a single matrix take the matrix, such as
`comparison.real.examples[0]`, and show its names if it has few enough. Absent assets are left out.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.image import AxesImage
from matplotlib.ticker import MaxNLocator, NullFormatter
from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array
from corrfast.engine.canonical import canonical
from corrfast.engine.defects import absent_assets
from corrfast.engine.features import noise_edge
from corrfast.engine.leaf_order import leaf_order
from corrfast.engine.matrices import Matrices
from corrfast.engine.mst import mst
from corrfast.engine.pack import pack
from corrfast.engine.permute import permute
from corrfast.evaluate.scorecard import Scorecard
from corrfast.evaluate.summary import Profile
from corrfast.evaluate.tree_layout import radial_layout
from corrfast.evaluate.verdicts import PLAIN_NAMES
from corrfast.report.style import BLUE, GREY, ORANGE

_MOST_LABELS = 40
# The real side is broad and pale, so that it shows where the generated one lies on top of it.
_LINES: dict[str, Any] = {
    "real": {"color": BLUE, "linewidth": 3.5, "alpha": 0.55},
    "generated": {"color": ORANGE, "linewidth": 1.3},
}
_DOTS = {"real": 10, "generated": 4}


def sides(comparison: Scorecard) -> Iterator[tuple[str, Profile, str]]:
    """Each side's name, profile and colour."""
    yield "real", comparison.real, BLUE
    yield "generated", comparison.generated, ORANGE


def plot_entries(ax: Axes, comparison: Scorecard, log: bool = False) -> None:
    """The density of all correlations, with each side's mean.

    Parameters
    ----------
    ax : matplotlib.axes.Axes
    comparison : Comparison
    log : bool
        Whether to use logarithmic axes.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> comparison = cf.compare(cf.lkj(9, 5, rng=0), cf.lkj(9, 5, rng=1))
    >>> cf.figures.plot_entries(ax, comparison)
    """
    lowest = 0.0
    for name, side, colour in sides(comparison):
        counts, edges = side.entry_histogram
        mean = side.means["mean"]
        ax.stairs(
            counts / counts.sum() / np.diff(edges),
            edges,
            label=f"{name}, mean {mean:.3f}",
            **_LINES[name],
        )
        ax.axvline(mean, color=colour, linestyle=":", linewidth=1)
        lowest = min(lowest, edges[np.argmax(counts > 0)])
    ax.set(
        xlabel="correlation",
        ylabel="density",
        xlim=(lowest - 0.02, 1.02),
        yscale="log" if log else "linear",
    )
    _legend(ax)


def plot_spectrum(ax: Axes, comparison: Scorecard, log: bool = True) -> None:
    """Mean eigenvalues, largest first, with the Marchenko-Pastur edge if the window is known.

    Parameters
    ----------
    ax : matplotlib.axes.Axes
    comparison : Comparison
    log : bool
        Whether to use logarithmic axes.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> comparison = cf.compare(cf.lkj(9, 5, rng=0), cf.lkj(9, 5, rng=1))
    >>> cf.figures.plot_spectrum(ax, comparison)
    """
    n = comparison.real.n
    for name, side, _colour in sides(comparison):
        ax.plot(
            np.arange(1, n + 1),
            side.mean_spectrum[::-1],
            ".-",
            label=name,
            markersize=_DOTS[name],
            **_LINES[name],
        )
    if comparison.window:
        edge = noise_edge(n, comparison.window)
        ax.axhline(
            edge,
            color=GREY,
            linestyle="--",
            linewidth=1,
            label="Marchenko-Pastur edge",
        )
    if log:
        ax.set_xscale("log")
        ax.xaxis.set_major_formatter("{x:g}")
        if min(side.mean_spectrum[0] for _, side, _ in sides(comparison)) > 1e-4:
            ax.set_yscale("log")
        else:
            ax.set_yscale("symlog", linthresh=0.1)
    else:  # the bulk, where repair and invalid output show
        ax.axhline(0, color=GREY, linewidth=0.6)
        ax.set_ylim(top=1.3 * noise_edge(n, comparison.window or 252))
        ax.set_ylim(
            bottom=min(0, *(side.mean_spectrum[0] for _, side, _ in sides(comparison))) - 0.1
        )
    ax.set(xlabel="rank", ylabel="mean eigenvalue")
    _legend(ax)


def plot_perron(ax: Axes, comparison: Scorecard) -> None:
    """The mean Perron-Frobenius vector in canonical order, scaled so that equal entries are 1.

    Parameters
    ----------
    ax : matplotlib.axes.Axes
    comparison : Comparison

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> comparison = cf.compare(cf.lkj(9, 5, rng=0), cf.lkj(9, 5, rng=1))
    >>> cf.figures.plot_perron(ax, comparison)
    """
    n = comparison.real.n
    for name, side, _colour in sides(comparison):
        ax.plot(np.arange(1, n + 1), side.mean_perron * n**0.5, label=name, **_LINES[name])
    ax.axhline(0, color=GREY, linewidth=0.6)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel="assets, from the least correlated to the most", ylabel="mean market loading")
    _legend(ax)


def plot_distribution(ax: Axes, comparison: Scorecard, feature: str) -> None:
    """The share of each side's matrices in which a column of `facts` is below each value.

    Parameters
    ----------
    ax : matplotlib.axes.Axes
    comparison : Comparison
    feature : str
        A column of `facts`.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> comparison = cf.compare(cf.lkj(9, 5, rng=0), cf.lkj(9, 5, rng=1))
    >>> cf.figures.plot_distribution(ax, comparison, "eigen_max")
    """
    shares = np.linspace(0.005, 0.995, 199)
    for name, side, _colour in sides(comparison):
        ax.plot(side.sample[feature].quantile(shares), shares, label=name, **_LINES[name])
    ax.set(xlabel=PLAIN_NAMES[feature], ylabel="share of matrices below")
    _legend(ax)


def degree_slope(side: Profile) -> tuple[float, float]:
    """Slope and intercept of log frequency on log degree, weighted by the counts behind each."""
    frequencies = side.degree_frequencies
    degrees = np.flatnonzero(frequencies)
    if len(degrees) < 2:
        return np.nan, np.nan
    slope, intercept = np.polyfit(
        np.log(degrees), np.log(frequencies[degrees]), 1, w=frequencies[degrees] ** 0.5
    )
    return float(slope), float(intercept)


def plot_degrees(ax: Axes, comparison: Scorecard, log: bool = False) -> None:
    """Frequencies of degrees in the spanning trees; on log axes, with a fitted power law.

    Parameters
    ----------
    ax : matplotlib.axes.Axes
    comparison : Comparison
    log : bool
        Whether to use logarithmic axes.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> comparison = cf.compare(cf.lkj(9, 5, rng=0), cf.lkj(9, 5, rng=1))
    >>> cf.figures.plot_degrees(ax, comparison)
    """
    for name, side, colour in sides(comparison):
        degrees = np.flatnonzero(side.degree_frequencies)
        slope, intercept = degree_slope(side)
        label = f"{name}, slope {slope:.2f}" if log and np.isfinite(slope) else name
        ax.plot(
            degrees,
            side.degree_frequencies[degrees],
            "." if log else ".-",
            label=label,
            markersize=_DOTS[name],
            **_LINES[name],
        )
        if log:
            ax.plot(degrees, np.exp(intercept) * degrees**slope, color=colour, linewidth=1)
    if log:
        ax.set(xscale="log", yscale="log")
        ax.xaxis.set(major_formatter="{x:g}", minor_formatter=NullFormatter())
    else:
        ax.set_xlim(0.5, min(comparison.real.n, 15) + 0.5)
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel="edges at an asset", ylabel="frequency")
    _legend(ax)


def plot_features(ax: Axes, comparison: Scorecard, count: int = 12) -> None:
    """The most distant features, beside what sampling noise gives.

    Parameters
    ----------
    ax : matplotlib.axes.Axes
    comparison : Comparison
    count : int
        How many features to show.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> comparison = cf.compare(cf.lkj(9, 5, rng=0), cf.lkj(9, 5, rng=1))
    >>> cf.figures.plot_features(ax, comparison)
    """
    worst = comparison.features.head(count)[::-1]
    names = [PLAIN_NAMES[name] for name in worst.index]
    ax.barh(names, worst["distance"], color=ORANGE, height=0.65, label="generated against real")
    ax.barh(names, worst["noise_high"], color=BLUE, height=0.25, label="real against real, at most")
    ax.set_xlabel("distance, in real standard deviations")
    _legend(ax)


def plot_heatmap(ax: Axes, corr: ArrayLike, labels: Sequence[str] | None = None) -> AxesImage:
    """One matrix in Ward order on 1 - c, leaves optimally ordered, on a scale from -1 to 1.

    Parameters
    ----------
    ax : matplotlib.axes.Axes
    corr : (n, n) array, tensor, DataFrame or DataArray
    labels : list of str, optional
        The names of the assets, if the matrix has none.

    Returns
    -------
    matplotlib.image.AxesImage
        For a colour bar.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> image = cf.figures.plot_heatmap(ax, cf.lkj(1, 5, rng=0)[0])
    """
    matrix, labels = _present(corr, labels)
    matrix = np.clip(matrix, -1, 1)
    order = np.asarray(leaf_order(matrix))
    names = _readable(labels, order)
    ax.set_xticks(range(len(names)), names, rotation=90, fontsize=7, parse_math=False)
    ax.set_yticks(range(len(names)), names, fontsize=7, parse_math=False)
    return ax.imshow(permute(matrix, order), cmap="RdBu_r", vmin=-1, vmax=1)


def plot_tree(
    ax: Axes, corr: ArrayLike, labels: Sequence[str] | None = None, color: str = BLUE
) -> None:
    """One matrix's minimum spanning tree; an asset's area grows with its degree.

    Parameters
    ----------
    ax : matplotlib.axes.Axes
    corr : (n, n) array, tensor, DataFrame or DataArray
    labels : list of str, optional
        The names of the assets, if the matrix has none.
    color : str

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> cf.figures.plot_tree(ax, cf.lkj(1, 5, rng=0)[0])
    """
    matrix, labels = _present(corr, labels)
    edges = np.asarray(mst(matrix))
    places, degrees = radial_layout(edges), np.bincount(edges.ravel(), minlength=1)
    ax.add_collection(LineCollection(list(places[edges]), colors=GREY, linewidths=0.7, zorder=1))
    ax.scatter(
        places[:, 0],
        places[:, 1],
        s=9 * degrees,
        color=color,
        linewidths=0,
        zorder=2,
    )
    for name, place in zip(_readable(labels, np.arange(len(places))), places, strict=False):
        ax.annotate(name, place, (3, 3), textcoords="offset points", fontsize=7, parse_math=False)
    ax.set_aspect("equal", "datalim")
    ax.set_axis_off()


def plot_triangle(ax: Axes, corr: ArrayLike, color: str = BLUE) -> None:
    """One matrix's packed upper triangle in canonical order, as the MLP GAN sees it.

    Parameters
    ----------
    ax : matplotlib.axes.Axes
    corr : (n, n) array, tensor, DataFrame or DataArray
    color : str

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> cf.figures.plot_triangle(ax, cf.lkj(1, 5, rng=0)[0])
    """
    ax.plot(pack(canonical(_present(corr, None)[0])), color=color, linewidth=0.4)
    ax.set(xlabel="place in the packed triangle", ylabel="correlation")


def plot_facts(ax: Axes, facts: pd.DataFrame, feature: str = "mean") -> None:
    """One column of `facts` against its index, such as the dates of a labelled stack.

    Parameters
    ----------
    ax : matplotlib.axes.Axes
    facts : DataFrame
    feature : str
        A column of `facts`.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> cf.figures.plot_facts(ax, cf.facts(cf.lkj(9, 5, rng=0)), "eigen_max")
    """
    index = facts.index
    ax.plot(
        index.to_timestamp() if isinstance(index, pd.PeriodIndex) else index,
        facts[feature],
        color=BLUE,
        linewidth=1.3,
    )
    if isinstance(locator := ax.xaxis.get_major_locator(), AutoDateLocator):
        ax.xaxis.set_major_formatter(ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    if (facts[feature].dropna() % 1 == 0).all():
        ax.yaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    name = PLAIN_NAMES.get(feature, feature)
    ax.set_title(name[:1].upper() + name[1:])


def _present(corr: ArrayLike, labels: Sequence[str] | None) -> tuple[Array, Sequence[str] | None]:
    """One matrix without its absent assets, and the names of the others."""
    matrices = Matrices(corr)
    if matrices.count != 1:
        raise ValueError(
            f"expected one matrix, got {matrices.count}; pick one, such as by its date"
        )
    matrix = matrices.first_matrix()
    kept = np.flatnonzero(~absent_assets(matrix[None])[0])
    names = matrices.names if labels is None else list(labels)
    return matrix[np.ix_(kept, kept)], None if names is None else [
        str(names[i]) for i in kept.tolist()
    ]


def _legend(ax: Axes) -> None:
    ax.legend(
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=3,
        frameon=False,
        fontsize=9,
        columnspacing=1,
        borderaxespad=0,
    )


def _readable(labels: Sequence[str] | None, order: Array) -> list[str]:
    if labels is None or len(labels) > _MOST_LABELS:
        return []
    return [str(labels[i])[:16] for i in order]
