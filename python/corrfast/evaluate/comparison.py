"""The result of a comparison."""

from corrfast.evaluate.scorecard import Scorecard
from corrfast.report.page import Report


class Comparison(Scorecard, Report):
    """The result of `compare`. In a notebook it shows its report.

    Attributes
    ----------
    scores : dict
        `valid`, `swd_structure`, `swd_portfolio`, `swd_network`, `auc`, `auc_trees` and, given
        training matrices, `novelty`.
    ranges : dict
        The (low, high) that real against real scores 95% of the time, at `size` matrices a side.
    features, verdicts : DataFrame
        The same for every feature, the most distant first, and for every stylized fact.
    real, generated : Profile
    cut_from : int or None
        The size of the generated matrices, if they were cut down to one of the bundled reference's.
    """

    def to_html(self) -> str:
        """The report: one page that needs no network and runs no script."""
        from corrfast.evaluate.comparison_page import comparison_page  # it loads matplotlib

        return comparison_page(self)
