"""What a factor model takes from its training data without learning it."""

from typing import NamedTuple

import numpy as np

from corrfast.engine.arguments import Array

SHARES = np.linspace(0, 1, 257)  # at which quantiles are kept
LATENT = 16
_JITTER = 0.08  # around a real period's latent vector, whose entries have a spread of about 0.5
_LUCK = 0.1  # about how far n random assets' mean correlation strays, times the root of n


class Regimes(NamedTuple):
    """What the network is told of each market."""

    levels: Array  # the mean correlation, once mirrored assets are turned back
    latents: Array  # (markets, LATENT)
    classes: Array  # (markets, 2): the rate of share classes among pairs, and their gap


class Calibration(NamedTuple):
    """A model that learnt from returns knows the regimes of real periods at several windows. One
    that learnt from matrices knows their levels, and its latent vectors are noise."""

    windows: Array  # (windows,), ascending
    levels: Array  # (windows, periods), ascending; or quantiles, if there are no periods
    latents: Array  # (windows, periods, LATENT); or with a last axis of 0
    classes: Array  # (windows, periods, 2); or zeros
    ranges: Array  # (windows, 2): the least and greatest mean correlation, mirrors included
    mirrored: Array  # quantiles of the share of assets that move against their peers
    span: Array  # (2,): the levels that the network sees as -1 and 1
    most_assets: Array  # (1,)
    universe: Array  # (1,): the assets of a market that its matrices nearly exhaust; or else 0

    def range_at(self, window: int) -> Array:
        return np.array(
            [np.interp(np.log(window), np.log(self.windows), end) for end in self.ranges.T]
        )

    def regimes(self, window: int, shares: Array, rng: np.random.Generator) -> Regimes:
        """Those at these quantiles of the level."""
        tables, last = self._tables(window, len(shares), rng), self.levels.shape[1] - 1
        if not self.latents.size:
            levels = np.interp(shares * last, np.arange(last + 1), self.levels[0])
            return _of_levels(levels, rng)
        return self._of_periods(tables, (shares * (last + 1)).astype(int).clip(0, last), rng)

    def regimes_near(
        self, window: int, means: Array, assets: int, rng: np.random.Generator
    ) -> Regimes:
        """Regimes in which so many random assets would be likely to have these means."""
        if not self.latents.size:
            return _of_levels(means, rng)
        tables = self._tables(window, len(means), rng)
        misses = (self.levels[tables] - means[:, None]) ** 2 * (assets / (2 * _LUCK**2))
        odds = np.exp(np.maximum(misses.min(1, keepdims=True) - misses, -50)).cumsum(1)
        periods = (odds < odds[:, -1:] * rng.random((len(means), 1))).sum(1)
        return self._of_periods(tables, periods, rng)

    def _tables(self, window: int, count: int, rng: np.random.Generator) -> Array:
        """One of the two known windows around this one, the nearer more often."""
        place = np.interp(np.log(window), np.log(self.windows), np.arange(len(self.windows)))
        return int(place) + (rng.random(count) < place % 1)

    def _of_periods(self, tables: Array, periods: Array, rng: np.random.Generator) -> Regimes:
        latents = rng.normal(self.latents[tables, periods], _JITTER)
        return Regimes(self.levels[tables, periods], latents, self.classes[tables, periods])


def _of_levels(levels: Array, rng: np.random.Generator) -> Regimes:
    return Regimes(levels, rng.normal(0, 0.5, (len(levels), LATENT)), np.zeros((len(levels), 2)))
