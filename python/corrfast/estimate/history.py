"""Returns on their way to a command or a comparison, with what the user is yet to hear of them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from corrfast.estimate.presence import LONGEST_GAP
from corrfast.estimate.returns import unwrap_returns
from corrfast.estimate.sampler import Sampler
from corrfast.market.notes import tell
from corrfast.market.prices import read_with_notes
from corrfast.market.reading.options import ReadOptions


@dataclass
class History:
    returns: Any
    name: str | None = None
    notes: list[str] = field(default_factory=list)
    max_gap: int = LONGEST_GAP

    @staticmethod
    def read(path: Path, options: ReadOptions) -> History:
        returns, notes = read_with_notes(path, None, options)
        return History(returns, path.absolute().name, notes)

    def sampler(self, assets: int | None, window: int | None) -> Sampler:
        """The notes wait until here, so that a mistake still gets one line."""
        sampler = Sampler(unwrap_returns(self.returns), assets, window, self.max_gap)
        tell(self.notes + sampler.notes())
        return sampler
