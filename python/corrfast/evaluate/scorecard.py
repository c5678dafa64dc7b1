"""The numbers of a comparison, from which its tables, figures and page are made."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from corrfast.engine.wording import counted
from corrfast.evaluate.summary import Profile
from corrfast.evaluate.verdicts import LEAST_NOVELTY, headline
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
        return headline(
            self.scores, self.ranges, self.verdicts["verdict"].tolist(), self._invalid_share
        )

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
        if "period_scores" not in market:
            return f"{note}, too few to compare one period with another."
        return (
            f"{note}. Its alternate blocks of {market['period_days']} days separate from each "
            "other at "
            f"AUC {market['period_scores']['auc']:.2f}."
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

        notes = [] if self.real.window and self.generated.window else [self.window_note]
        return "\n".join([self.headline.text, *map(row, self.scores), *notes])
