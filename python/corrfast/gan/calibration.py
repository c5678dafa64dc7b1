"""What a factor model takes from its training data without learning it."""

from typing import NamedTuple

import numpy as np

from corrfast.engine.arguments import Array

SHARES = np.linspace(0, 1, 257)  # at which quantiles are kept


class Calibration(NamedTuple):
    """A level is a market's mean correlation once its mirrored assets are turned back."""

    windows: Array  # (windows,), ascending
    levels: Array  # (windows, shares): their quantiles
    ranges: Array  # (windows, 2): the least and greatest mean correlation, mirrors included
    mirrored: Array  # (shares,): quantiles of the share of assets that move against their peers
    span: Array  # (2,): the levels that the network sees as -1 and 1
    most_assets: Array  # (1,)

    def levels_at(self, window: int) -> Array:
        return self._at(self.levels, window)

    def range_at(self, window: int) -> Array:
        return self._at(self.ranges, window)

    def _at(self, table: Array, window: int) -> Array:
        """Between the known windows by their logarithms; beyond them, as at the nearest."""
        place = np.interp(np.log(window), np.log(self.windows), np.arange(len(table)))
        return np.maximum(1 - np.abs(np.arange(len(table)) - place), 0) @ table
