"""The numbers of a comparison, from which its tables, figures and page are made."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from corrfast.engine.wording import counted
from corrfast.evaluate.summary import Profile
from corrfast.evaluate.verdicts import (
    COPYING,
    LEAST_NOVELTY,
    both_classifiers,
    headline,
    repeats_real,
)
from corrfast.report.page import Badge


@dataclass(frozen=True, eq=False, repr=False)
class Scorecard:
    scores: dict[str, float]
    ranges: dict[str, tuple[float, float]]
    features: pd.DataFrame
    verdicts: pd.DataFrame
    size: int
    real: Profile
    generated: Profile
    cut_from: int | None = None

    @property
    def window(self) -> int | None:
        return self.real.window or self.generated.window

    @property
    def _invalid_share(self) -> float:
        """Singular matrices are excused if the real side has them too; nothing else ever is."""
        excused = ("ok", "singular") if "singular" in self.real.statuses else ("ok",)
        counts = self.generated.statuses
        return sum(counts[name] for name in counts if name not in excused) / self.generated.count

    @property
    def headline(self) -> Badge:
        verdicts, periods = self.verdicts["verdict"].tolist(), self.period_scores.get("auc_trees")
        return headline(self.scores, self.ranges, verdicts, self._invalid_share, periods)

    @property
    def rank_key(self) -> tuple[bool, float, float]:
        """The lower the better. The distances part generators that both classifiers see through."""
        scores = self.scores
        copies = scores.get("novelty", 1) < COPYING or repeats_real(scores, self.ranges)
        is_unsound = copies or self._invalid_share > 0
        gaps = sum(value for name, value in scores.items() if name.startswith("swd_"))
        return is_unsound, round(max(scores["auc"], scores["auc_trees"]), 2), gaps

    @property
    def period_scores(self) -> dict[str, float]:
        """Those of one real period against another, where the real side's history is known."""
        return (self.real.market or {}).get("period_scores", {})

    @property
    def caveats(self) -> list[str]:
        """What a reader of the scores must be told."""
        notes = [] if self.real.window and self.generated.window else [self.window_note]
        if self.cut_from:
            notes.append(
                f"The generated matrices of {self.cut_from} assets were cut down to {self.real.n} "
                "random ones, a size that the reference has; validity is that of the whole."
            )
        return notes

    @property
    def window_note(self) -> str:
        if self.real.window and self.generated.window:
            return f"Both sides come from windows of {self.window} days."
        warning = "and a different window alone makes matrices differ."
        if self.window is None:
            return f"Neither side records its window of days, {warning}"
        known, unknown = ("real", "generated") if self.real.window else ("generated", "real")
        return (
            f"The {known} side comes from windows of {self.window} days; the {unknown} side does "
            f"not record its window, {warning}"
        )

    @property
    def market_note(self) -> str:
        """What is known of the price history behind the real side; it may be nothing."""
        if not (market := self.real.market):
            return ""
        span = f" from {market['start']} to {market['end']}" if "start" in market else ""
        count = market["separate_windows"]
        note = f"The real history{span} holds {counted(count, 'non-overlapping window')}"
        if not (periods := self.period_scores):
            return f"{note}, too few to compare one period with another."
        return (
            f"{note}. Its alternate blocks of {market['period_days']} days separate from each "
            f"other at {both_classifiers(periods)}."
        )

    def differs(self, score: str) -> bool:
        """Whether a score is worse than sampling noise explains."""
        if score == "novelty":
            return self.scores[score] < LEAST_NOVELTY
        if score == "valid":
            return self._invalid_share > 0
        return self.scores[score] > self.ranges[score][1]

    def to_dict(self) -> dict[str, Any]:
        """Everything as plain JSON values, with the scores at the top level."""
        features = self.features.astype(object).where(self.features.notna(), None)
        sides = {"real": self.real, "generated": self.generated}
        return {
            **self.scores,
            "headline": self.headline.text,
            "ranges": {name: list(bounds) for name, bounds in self.ranges.items()},
            "size": self.size,
            "assets": self.real.n,
            "cut_from": self.cut_from,
            **{
                name: {"count": p.count, "window": p.window, "statuses": p.statuses}
                for name, p in sides.items()
            },
            "market": self.real.market,
            "verdicts": self.verdicts.to_dict("index"),
            "features": features.to_dict("index"),
        }

    def __repr__(self) -> str:
        def row(name: str) -> str:
            floor = (
                "{:.3f} to {:.3f}".format(*self.ranges[name]) if name in self.ranges else "about 1"
            )
            return f"  {name:<14}{self.scores[name]:7.3f}   real against real: {floor}"

        return "\n".join([self.headline.text, *map(row, self.scores), *self.caveats])


def caveats_of(cards: Mapping[str, Scorecard]) -> list[str]:
    """Each once, with the generators that it concerns unless those are all."""
    owners: dict[str, list[str]] = {}
    for name, card in cards.items():
        for note in card.caveats:
            owners.setdefault(note, []).append(str(name))
    return [
        note if len(names) == len(cards) else f"For {', '.join(names)}: {note}"
        for note, names in owners.items()
    ]
