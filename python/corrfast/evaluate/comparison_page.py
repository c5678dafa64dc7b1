"""The HTML report of a comparison."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from corrfast.engine.arguments import Array
from corrfast.evaluate import figures
from corrfast.evaluate.diagnoses import diagnoses
from corrfast.evaluate.facts import facts
from corrfast.evaluate.scorecard import Scorecard
from corrfast.evaluate.summary import Profile
from corrfast.evaluate.verdicts import PLAIN_NAMES, SMALL_GAP, TONES
from corrfast.report.page import Badge, Section, Table, render_page
from corrfast.report.style import render

SCORE_NAMES = {
    "valid": "Share of valid matrices",
    "swd_structure": "Distance in entries and spectrum",
    "swd_portfolio": "Distance in portfolio facts",
    "swd_network": "Distance in network facts",
    "auc": "AUC of a regression",
    "auc_trees": "AUC of boosted trees",
    "novelty": "Novelty",
}
_TREE_SHAPE = ["mst_leaf_share", "mst_max_degree", "mst_mean_hops"]
_STATUSES = {
    "ok": "a valid correlation matrix",
    "singular": "an eigenvalue is zero; scored",
    "indefinite": "an eigenvalue is negative; scored",
    "non_finite": "holds NaN or infinity; left out",
    "asymmetric": "not symmetric; left out",
    "non_unit_diagonal": "a covariance or distance matrix; left out",
    "out_of_range": "entries far outside [-1, 1]; left out",
}


def comparison_page(comparison: Scorecard) -> str:
    real, generated = comparison.real, comparison.generated
    sections = [
        *_diagnoses(comparison),
        _verdicts(comparison),
        _scores(comparison),
        *_views(comparison),
        _features(comparison),
        _statuses(comparison),
    ]
    notes = dict.fromkeys([comparison.window_note, *comparison.caveats])
    return render_page(
        f"{generated.name or 'Generated matrices'} against {real.name or 'real ones'}",
        f"{generated.count:,} generated and {real.count:,} real matrices of {real.n} assets. "
        f"{' '.join(notes)}",
        comparison.headline,
        sections,
    )


def range_text(limits: tuple[float, float] | None) -> str:
    """Only novelty has none."""
    return "about 1" if limits is None else "{:.2f} to {:.2f}".format(*limits)


def _diagnoses(comparison: Scorecard) -> list[Section]:
    rows = [[fact, f"{gap:.2f}", sentence] for fact, gap, sentence in diagnoses(comparison)]
    table = Table(["Stylized fact", "Gap", "What it usually means"], rows, numeric=(1,))
    text = "The facts that differ, the widest gap first. One cause often shows in several."
    return [Section("What to fix", text, table)] if rows else []


def _verdicts(comparison: Scorecard) -> Section:
    rows: list[list[str | Badge]] = []
    for fact, row in comparison.verdicts.iterrows():
        worst = comparison.features.loc[row["worst_feature"]]
        detail = (
            f"{PLAIN_NAMES[row['worst_feature']]}: {worst['generated_mean']:.3g} on average, "
            f"against {worst['real_mean']:.3g} real"
        )
        badge = Badge(row["verdict"], TONES[row["verdict"]])
        rows.append(
            [
                str(fact),
                badge,
                f"{row['distance']:.2f}",
                range_text((row["noise_low"], row["noise_high"])),
                detail,
            ]
        )
    text = (
        "A gap is the mean distance between the distributions of a fact's features, in real "
        "standard "
        f"deviations. It matches if sampling noise at {comparison.size:,} matrices a side "
        "explains it, and "
        f"is close up to {SMALL_GAP}."
    )
    columns = ["Stylized fact", "Verdict", "Gap", "Real against real", "Most distant feature"]
    return Section("Verdicts", text, Table(columns, rows, numeric=(2, 3)))


def _scores(comparison: Scorecard) -> Section:
    periods = comparison.period_scores
    columns = ["Score", "Generated", "Real against real", "One period against another"][
        : 3 + bool(periods)
    ]
    rows = [
        [
            SCORE_NAMES[name],
            f"{value:.3f}",
            range_text(comparison.ranges.get(name)),
            f"{periods[name]:.2f}" if name in periods else "",
        ][: len(columns)]
        for name, value in comparison.scores.items()
    ]
    text = (
        f"{comparison.market_note} On a short history, trees tell apart any generator that does "
        "not copy it. A good score says that a generator has learnt this history, not that it "
        "predicts another."
    )
    return Section("Scores", text, Table(columns, rows, numeric=(1, 2, 3)))


def _views(comparison: Scorecard) -> list[Section]:
    def both_scales(plot: Callable[..., object]) -> str:
        return render(
            lambda axes: [
                plot(ax, comparison, log) for ax, log in zip(axes, (False, True), strict=True)
            ],
            2,
            3.2,
        )

    def each_side(axes: Any) -> list[tuple[Any, Any, Any, str]]:
        found = []
        for ax, (name, side, colour) in zip(axes, figures.sides(comparison), strict=True):
            ax.set_title(name)
            found.append((ax, side.typical_example, side.labels, colour))
        return found

    def heatmaps(axes: Any) -> None:
        images = [figures.plot_heatmap(ax, corr, labels) for ax, corr, labels, _ in each_side(axes)]
        axes[0].figure.colorbar(images[0], ax=axes, shrink=0.8, label="correlation")

    def trees(axes: Any) -> None:
        for ax, (name, side, colour) in zip(axes, figures.sides(comparison), strict=True):
            corr, shape = _typical_tree(side)
            figures.plot_tree(ax, corr, side.labels, colour)
            ax.set_title(
                f"{name}: {shape['mst_leaf_share']:.0%} leaves, a hub of "
                f"{shape['mst_max_degree']:.0f}, {shape['mst_mean_hops']:.1f} hops on average"
            )
        # One scale for both, or a chain would shrink to the size of a star.
        width, height = (
            1.1 * max(getattr(ax.dataLim, side) for ax in axes) for side in ("width", "height")
        )
        for ax in axes:
            x, y = ax.dataLim.get_points().mean(0)
            ax.set_aspect("equal", "box")
            ax.set(
                xlim=(x - width / 2 - 0.5, x + width / 2 + 0.5),
                ylim=(y - height / 2 - 0.5, y + height / 2 + 0.5),
            )

    def shapes(axes: Any) -> None:
        for ax, feature in zip(axes, _TREE_SHAPE, strict=True):
            figures.plot_distribution(ax, comparison, feature)

    def triangles(axes: Any) -> None:
        axes[1].sharey(axes[0])
        for ax, corr, _, colour in each_side(axes):
            figures.plot_triangle(ax, corr, colour)

    return [
        Section(
            "Correlations",
            "Every entry of every matrix, on a linear and a log scale. Stock markets have a long "
            "right tail and little below zero.",
            images=[both_scales(figures.plot_entries)],
        ),
        Section(
            "Spectrum",
            "The bulk, then all of it. A market has one large eigenvalue, a few for sectors "
            "above the edge of pure noise, and none at or below zero.",
            images=[both_scales(figures.plot_spectrum)],
        ),
        Section(
            "Perron-Frobenius vector",
            "The first eigenvector, averaged over the matrices with their assets in order of mean "
            "correlation. In a stock market it is positive, and a few assets trail the rest.",
            images=[render(lambda axes: figures.plot_perron(axes[0], comparison), 1, 2.8)],
        ),
        Section(
            "Hierarchy",
            "One matrix from each side, in Ward order. Sectors show as blocks on the diagonal. "
            "Single matrices differ a lot, so look at the texture.",
            images=[render(heatmaps, 2, 4.4)],
        ),
        Section(
            "Minimum spanning tree",
            "The shapes of all trees; their degrees, which lie near a power law in real markets; "
            "and a typical tree of each side, on one scale. Stars are compact and chains sprawl.",
            images=[
                render(shapes, 3, 2.6),
                both_scales(figures.plot_degrees),
                render(trees, 2, 4.2),
            ],
        ),
        Section(
            "Packed triangle",
            "The two matrices of the heat maps, entry by entry in canonical order.",
            images=[render(triangles, 2, 2.8)],
        ),
    ]


def _typical_tree(side: Profile) -> tuple[Array, pd.Series[float]]:
    """The example whose tree is nearest the mean in shape, and its facts."""
    table = facts(side.examples)[_TREE_SHAPE]
    spreads = side.sample[_TREE_SHAPE].std() + 1e-9
    place = int((((table - side.means[_TREE_SHAPE]) / spreads) ** 2).sum(axis=1).argmin())
    return side.examples[place], table.iloc[place]


def _features(comparison: Scorecard) -> Section:
    image = render(lambda axes: figures.plot_features(axes[0], comparison), 1, 4)
    return Section("Worst features", images=[image])


def _statuses(comparison: Scorecard) -> Section:
    counts = comparison.real.statuses, comparison.generated.statuses
    rows = [
        [status, *(f"{side.get(status, 0):,}" for side in counts), meaning]
        for status, meaning in _STATUSES.items()
    ]
    return Section(
        "Statuses", table=Table(["Status", "Real", "Generated", "Meaning"], rows, numeric=(1, 2))
    )
