"""The result of comparing several generators."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from corrfast.evaluate.comparison import Comparison
from corrfast.evaluate.scorecard import caveats_of
from corrfast.report.page import Report


@dataclass(frozen=True, eq=False, repr=False)
class Ranking(Report):
    """Several generators against one real side, at one sample size. A notebook shows its report.

    Attributes
    ----------
    comparisons : dict of Comparison
        By name, the best first; `ranking[name]` gives one. Generators that copy or give invalid
        matrices come last. The others go by their higher AUC, to two decimals, and then by the sum
        of their distances.
    """

    comparisons: dict[str, Comparison]

    def __getitem__(self, name: str) -> Comparison:
        return self.comparisons[name]

    @property
    def scores(self) -> pd.DataFrame:
        """A row for each generator, the best first."""
        rows = {name: one.scores for name, one in self.comparisons.items()}
        return pd.DataFrame.from_dict(rows, "index").rename_axis("generator")

    @property
    def ranges(self) -> dict[str, tuple[float, float]]:
        """What real against real scores 95% of the time."""
        return next(iter(self.comparisons.values())).ranges

    def to_dict(self) -> dict[str, Any]:
        """That of each comparison, by name."""
        return {name: one.to_dict() for name, one in self.comparisons.items()}

    def to_html(self) -> str:
        """The report: one page that needs no network and runs no script."""
        from corrfast.evaluate.ranking_page import ranking_page  # it loads matplotlib

        return ranking_page(self.comparisons)

    def __repr__(self) -> str:
        notes = caveats_of(self.comparisons)
        return "\n".join([self.scores.to_string(float_format="{:.3f}".format), *notes])
