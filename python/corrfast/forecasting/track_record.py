"""What `cf.backtest` returns."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from corrfast.forecasting.backtest_scores import Setting, as_text, scores_of, verdict
from corrfast.report.page import Report


@dataclass(frozen=True, eq=False, repr=False)
class Backtest(Report):
    """How forecasts would have fared. Printing it shows the scores, the verdict and the notes.

    Attributes
    ----------
    records : DataFrame
        A row for each date and method, with what it said and what then happened. Volatilities are
        of one day.
    notes : list of str
        What limits the evidence, such as dates that the model was trained on.
    name : str or None
        What the page's title calls the assets.
    """

    records: pd.DataFrame
    notes: list[str]
    setting: Setting
    name: str | None = None

    @property
    def dates(self) -> pd.Index[Any]:
        """The last row that each forecast saw."""
        return self.records.index.unique("date")

    @cached_property
    def scores(self) -> pd.DataFrame:
        """A row for each method. docs/forecasting.md defines the columns."""
        return scores_of(self.records, self.setting)

    def to_html(self) -> str:
        """The scores and their history, as one self-contained page."""
        from corrfast.forecasting.backtest_page import backtest_page

        return backtest_page(self.records, self.scores, self.notes, self.setting, self.name)

    def __repr__(self) -> str:
        table = as_text(self.scores).rename_axis(index=None, columns=None).to_string()
        opening, closing = self.setting.describe(self.records), verdict(self.records, self.scores)
        return "\n".join([opening, "", table, "", closing.text, *self.notes])
