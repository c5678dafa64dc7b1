"""The sizes and windows at which a factor model is trained, and their real matrices."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.estimate.returns import unwrap_returns
from corrfast.estimate.sampler import TooFewAssetsError
from corrfast.gan.calibration import SHARES, Calibration
from corrfast.gan.mirrors import mirrored_shares, turned_back
from corrfast.gan.periods import (
    ENTRIES_AT_ONCE,
    Periods,
    PeriodSampler,
    mean_correlations,
    survey,
)
from corrfast.gan.training_data import TrainingData, is_definite

# (assets, days), in the order of their turns. The model's own shape has every third turn.
_LADDER = (
    *((50, 63), (300, 756), (50, 126), (200, 252), (20, 252), (150, 504), (10, 21), (300, 756)),
    *((50, 63), (90, 170), (250, 378), (400, 1000), (50, 126), (200, 252), (25, 42), (30, 1000)),
)
# Periods are described at these windows, which include the ladder's.
_WINDOWS = (21, 30, 42, 63, 90, 126, 170, 210, 252, 300, 378, 504, 630, 756, 1000)
_LEAST_SEPARATE = 3  # windows; fewer show no market, only its one history
_SURVEYED_ASSETS = 200  # enough for a matrix's facts to be its market's
_MOST_PERIODS, _DRAWS_PER_PERIOD = 512, 10
_ENTRIES_PER_DRAW = 10_000


class Shape(NamedTuple):
    assets: int
    window: int

    def __str__(self) -> str:
        return f"{self.assets}x{self.window}"


class Curriculum:
    """Matrices give one shape. Returns give every shape of the ladder that they can fill.

    `draws` is the number of real matrices behind a small shape. They are the same each time, so
    that a run can be resumed.
    """

    def __init__(self, data: TrainingData, draws: int) -> None:
        self.data, self.draws = data, draws
        self.own = Shape(data.matrices.shape[-1], data.window)
        self.mirrored = mirrored_shares(data.matrices)
        self.cycle = [self.own]
        self.periods: dict[int, Periods] = {}
        if data.history is None:
            return
        self._returns = unwrap_returns(data.history.returns)
        self._max_gap = data.history.max_gap
        rungs = [shape for rung in _LADDER if (shape := self._fitted(Shape(*rung)))]
        for start in range(0, len(rungs), 2):
            self.cycle += [*rungs[start : start + 2], self.own]
        self.cycle = self.cycle[:-1] or self.cycle

        taught = {shape.window for shape in self.cycle}
        count = min(max(draws // _DRAWS_PER_PERIOD, 32), _MOST_PERIODS)
        for window in sorted({*_WINDOWS, *taught}):
            shape = self._surveyed(window) if min(taught) <= window <= max(taught) else None
            if shape:
                self.periods[window] = survey(self._sampler(shape), count, self._upright)

    def __str__(self) -> str:
        if len(set(self.cycle)) == 1:
            return f"{len(self.data.matrices):,} matrices"
        sizes, windows = map(_extent, zip(*self.cycle, strict=True))
        return f"{sizes} assets over {windows} rows"

    def turn(self, step: int) -> tuple[Shape, int]:
        """The shape of a step, and how many earlier steps had it."""
        rounds, place = divmod(step, len(self.cycle))
        shape = self.cycle[place]
        return shape, rounds * self.cycle.count(shape) + self.cycle[:place].count(shape)

    def real(self, shape: Shape) -> Iterator[tuple[Array, Array]]:
        """Parts of (positive definite matrices with their mirrors turned back, their periods)."""
        if not self.periods:
            yield from ((self._upright(part), np.zeros(len(part), int)) for part in self._given())
            return
        starts = self.periods[shape.window].starts
        count = max(200, self.draws * min(1, max(0.1, _ENTRIES_PER_DRAW / shape.assets**2)))
        each, rng = math.ceil(count / len(starts)), np.random.default_rng(shape)
        for corr, places in self._sampler(shape).draw_at(starts.repeat(each), rng):
            if (kept := is_definite(corr)).any():
                yield self._upright(corr[kept]), places[kept] // each

    def calibration(self) -> Calibration:
        own_range = np.quantile(mean_correlations(self.data.matrices), [0, 1])
        if self.periods:
            windows = list(self.periods)
            _, levels, latents, classes, ranges = map(
                np.array, zip(*self.periods.values(), strict=True)
            )
            ranges[windows.index(self.own.window)] = own_range
        else:
            means = np.hstack([mean_correlations(self._upright(part)) for part in self._given()])
            windows, levels = [self.own.window], np.quantile(means, SHARES)[None]
            latents, classes = np.empty((*levels.shape, 0)), np.zeros((*levels.shape, 2))
            ranges = own_range[None]
        span = levels[windows.index(self.own.window), [0, -1]]
        most_assets = np.array([max(shape.assets for shape in self.cycle)])
        if universe := self._universe():  # its close pairs are always there, and so are learnt
            classes[:] = 0
        tables = (
            np.array(windows),
            levels,
            latents.astype(np.float16),
            classes.astype(np.float32),
            ranges,
        )
        return Calibration(*tables, self.mirrored, span, most_assets, np.array([universe]))

    def _universe(self) -> int:
        found = self._sampler(self.own).usual_universe() if self.periods else 0
        return found if found < 2 * self.own.assets else 0

    def _given(self) -> Iterator[Array]:
        given, size = self.data.matrices, max(1, ENTRIES_AT_ONCE // self.own.assets**2)
        return (given[start : start + size] for start in range(0, len(given), size))

    def _upright(self, corr: Array) -> Array:
        return turned_back(corr) if self.mirrored.any() else corr

    def _sampler(self, shape: Shape) -> PeriodSampler:
        return PeriodSampler(self._returns, shape.assets, shape.window, self._max_gap)

    def _separate_windows(self, shape: Shape) -> int:
        if shape.window > self._returns.days:
            return 0
        try:
            sampler = self._sampler(shape)
            sampler.draw(2, 0)  # duplicates may leave every window short
            return sampler.separate_windows()
        except TooFewAssetsError:
            return 0

    def _fitted(self, rung: Shape) -> Shape | None:
        """The rung, or its window at the model's own size if the market is too small."""
        own = rung._replace(assets=self.own.assets)
        if (separate := self._separate_windows(own)) < _LEAST_SEPARATE:
            return None
        if rung.assets > own.assets and 2 * self._separate_windows(rung) < separate:
            rung = own
        # Assets that are combinations of others make large matrices singular.
        return rung if is_definite(self._sampler(rung).draw(8, 0)).mean() >= 0.5 else None

    def _surveyed(self, window: int) -> Shape | None:
        """Large matrices describe a period best, if every period has them."""
        own, wide = Shape(self.own.assets, window), Shape(_SURVEYED_ASSETS, window)
        if not (separate := self._separate_windows(own)):
            return None
        return max(own, wide) if self._separate_windows(wide) >= separate else own


def _extent(numbers: tuple[int, ...]) -> str:
    return " to ".join(f"{end:,}" for end in sorted({min(numbers), max(numbers)}))
