"""The HTML report of several generators."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from corrfast.evaluate.comparison_page import SCORE_NAMES, range_text
from corrfast.evaluate.diagnoses import diagnoses
from corrfast.evaluate.scorecard import Scorecard, caveats_of
from corrfast.evaluate.verdicts import PLAIN_NAMES, STYLIZED_FACTS, TONES
from corrfast.report.page import Badge, Section, Table, render_page
from corrfast.report.style import BLUE, CYCLE, render

_SHOWN = (("mean", "eigen_second", "eigen_q5"), ("perron_std", "mst_leaf_share", "leverage"))


def ranking_page(cards: Mapping[str, Scorecard]) -> str:
    """The cards are in order of rank."""
    cards = {str(name): card for name, card in cards.items()}
    name, best = next(iter(cards.items()))
    return render_page(
        f"Generators against {best.real.name or 'real matrices'}",
        " ".join([f"{best.size:,} matrices of {best.real.n} assets a side.", *caveats_of(cards)]),
        Badge(f"{name} ranks first. {best.headline.text}", best.headline.tone),
        [_scores(cards), _verdicts(cards), _first_fixes(cards), _distributions(cards)],
    )


def _scores(cards: Mapping[str, Scorecard]) -> Section:
    best = next(iter(cards.values()))
    names = list(dict.fromkeys(name for card in cards.values() for name in card.scores))

    def cells(scores: Mapping[str, float]) -> list[str]:
        return [f"{scores[name]:.3f}" if name in scores else "" for name in names]

    rows = [
        [f"{rank}. {name}", *cells(card.scores)]
        for rank, (name, card) in enumerate(cards.items(), 1)
    ]
    rows.append(["Real against real", *(range_text(best.ranges.get(name)) for name in names)])
    if best.period_scores:
        rows.append(["One period against another", *cells(best.period_scores)])
    text = (
        "Generators that copy or give invalid matrices come last. The others go by their higher "
        f"AUC, and then by their distances. {best.market_note}"
    )
    columns = ["Generator", *(SCORE_NAMES[name] for name in names)]
    return Section("Scores", text, Table(columns, rows, numeric=range(1, len(columns))))


def _verdicts(cards: Mapping[str, Scorecard]) -> Section:
    def badge(card: Scorecard, fact: str) -> Badge:
        word, gap = str(card.verdicts.at[fact, "verdict"]), card.verdicts["distance"][fact]
        return Badge(f"{word} {gap:.2f}", TONES[word])

    rows: list[list[str | Badge]] = [
        [fact, *(badge(card, fact) for card in cards.values())] for fact in STYLIZED_FACTS
    ]
    text = "Each gap is in real standard deviations."
    return Section("Verdicts", text, Table(["Stylized fact", *cards], rows))


def _first_fixes(cards: Mapping[str, Scorecard]) -> Section:
    rows = [
        [name, fact, sentence]
        for name, card in cards.items()
        for fact, _, sentence in diagnoses(card)[:1] or [("none differs", 0.0, "")]
    ]
    return Section(
        "The widest gaps", table=Table(["Generator", "Fact", "What it usually means"], rows)
    )


def _distributions(cards: Mapping[str, Scorecard]) -> Section:
    shares = np.linspace(0.01, 0.99, 99)
    real = next(iter(cards.values())).real

    def row(features: tuple[str, ...]) -> str:
        def draw(axes: Any) -> None:
            for ax, feature in zip(axes, features, strict=True):
                lines = ax.plot(
                    real.sample[feature].quantile(shares),
                    shares,
                    color=BLUE,
                    linewidth=4,
                    alpha=0.5,
                )
                for card, colour in zip(cards.values(), CYCLE, strict=False):
                    lines += ax.plot(
                        card.generated.sample[feature].quantile(shares), shares, color=colour
                    )
                ax.set_xlabel(PLAIN_NAMES[feature])
            axes[0].set_ylabel("share of matrices below")
            names = ["real", *(name[:30] for name in cards)][: len(lines)]
            legend = axes[0].figure.legend(
                lines, names, loc="outside upper left", ncols=4, frameon=False
            )
            for text in legend.get_texts():
                text.set_parse_math(False)

        return render(draw, len(features), 3)

    text = f"Six features over all matrices, for up to {len(CYCLE)} generators."
    return Section("Distributions", text, images=[row(features) for features in _SHOWN])
