"""The result of a comparison."""

import html
import os

from corrfast.evaluate.scorecard import Scorecard
from corrfast.storage.atomic import replacing


class Comparison(Scorecard):
    """The result of `compare`. In a notebook it shows its report.

    Attributes
    ----------
    scores : dict
        `valid`, `swd_structure`, `swd_portfolio`, `swd_network`, `auc` and, given training
        matrices, `novelty`.
    ranges : dict
        The (low, high) that real against real scores 95% of the time, at `size` matrices a side.
    features, verdicts : DataFrame
        The same for every feature, the most distant first, and for every stylized fact.
    real, generated : Profile
    """

    def to_html(self) -> str:
        """The report: one page that needs no network and runs no script."""
        from corrfast.evaluate.comparison_page import comparison_page  # it loads matplotlib

        return comparison_page(self)

    def save_html(self, path: str | os.PathLike[str]) -> None:
        page = self.to_html().encode(errors="replace")
        with replacing(path) as file:
            file.write(page)

    def _repr_html_(self) -> str:
        # A frame keeps the page's style away from the notebook's.
        page = html.escape(self.to_html())
        return f'<iframe sandbox srcdoc="{page}" width="100%" height="900" frameborder=0></iframe>'
