"""The sizes and windows at which a factor model is trained, and their real matrices."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.estimate.returns import unwrap_returns
from corrfast.estimate.sampler import Sampler, TooFewAssetsError
from corrfast.gan.calibration import SHARES, Calibration
from corrfast.gan.mirrors import mirrored_shares, turned_back
from corrfast.gan.training_data import TrainingData, definite_part

# (assets, days), in the order of their turns. The model's own shape has a turn after every third.
_LADDER = (
    *((50, 63), (300, 756), (20, 252), (50, 126), (200, 252), (10, 21)),
    *((50, 63), (150, 504), (50, 252), (300, 756), (90, 170), (25, 42)),
    *((50, 126), (400, 1000), (30, 504), (200, 252), (50, 63), (60, 1000)),
)
_WINDOWS = (21, 42, 63, 90, 126, 170, 252, 378, 504, 756, 1000)  # at which levels are measured
_LEAST_PERIODS = 3  # separate windows; fewer show no market, only its one history
_LEVEL_ASSETS = 200  # enough for a matrix's mean to be its market's
_ENTRIES_PER_DRAW, _ENTRIES_AT_ONCE = 10_000, 500_000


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
        self.cycle, self.level_assets = [self.own], self.own.assets
        if data.history is None:
            return
        self._returns = unwrap_returns(data.history.returns)
        self._max_gap = data.history.max_gap
        rungs = [shape for rung in _LADDER if (shape := self._fitted(Shape(*rung)))]
        for start in range(0, len(rungs), 3):
            self.cycle += [*rungs[start : start + 3], self.own]
        self.cycle = self.cycle[:-1] or self.cycle
        wide = self.own._replace(assets=max(_LEVEL_ASSETS, self.own.assets))
        if self._periods(wide) >= self._periods(self.own):
            self.level_assets = wide.assets

    def __str__(self) -> str:
        if len(set(self.cycle)) == 1:
            return f"{len(self.data.matrices):,} matrices"
        sizes, windows = zip(*self.cycle, strict=True)
        return f"{min(sizes)} to {max(sizes)} assets over {min(windows)} to {max(windows):,} rows"

    def turn(self, step: int) -> tuple[Shape, int]:
        """The shape of a step, and how many earlier steps had it."""
        rounds, place = divmod(step, len(self.cycle))
        shape = self.cycle[place]
        return shape, rounds * self.cycle.count(shape) + self.cycle[:place].count(shape)

    def real(self, shape: Shape) -> Iterator[Array]:
        """Positive definite matrices, in parts, with their mirrored assets turned back."""
        share = min(1, max(0.1, _ENTRIES_PER_DRAW / shape.assets**2))
        for part in self._parts(shape, max(200, int(share * self.draws))):
            if len(part := definite_part(part)):
                yield self._upright(part)

    def calibration(self) -> Calibration:
        shapes = {self.own.window: self.own._replace(assets=self.level_assets)}
        if self.data.history is not None:
            shortest, longest = (end(shape.window for shape in self.cycle) for end in (min, max))
            for window in _WINDOWS:
                shape = Shape(self.level_assets, window)
                if shortest <= window <= longest and self._periods(shape):
                    shapes[window] = shape
        windows, levels, ranges = sorted(shapes), [], []
        for window in windows:
            parts = self._parts(shapes[window], max(200, self.draws // 5))
            found = np.hstack([(_means(self._upright(part)), _means(part)) for part in parts])
            levels.append(np.quantile(found[0], SHARES))
            means = _means(self.data.matrices) if window == self.own.window else found[1]
            ranges.append([means.min(), means.max()])
        span = levels[windows.index(self.own.window)][[0, -1]]
        most_assets = [max(shape.assets for shape in self.cycle)]
        return Calibration(
            *map(np.array, (windows, levels, ranges, self.mirrored, span, most_assets))
        )

    def _parts(self, shape: Shape, count: int) -> Iterator[Array]:
        size = max(1, _ENTRIES_AT_ONCE // shape.assets**2)
        if self.data.history is None:
            given = self.data.matrices
            yield from (given[start : start + size] for start in range(0, len(given), size))
            return
        sampler, rng = self._sampler(shape), np.random.default_rng(shape)
        for start in range(0, count, size):
            yield sampler.draw(min(size, count - start), rng).astype(np.float32)

    def _upright(self, corr: Array) -> Array:
        return turned_back(corr) if self.mirrored.any() else corr

    def _sampler(self, shape: Shape) -> Sampler:
        return Sampler(self._returns, shape.assets, shape.window, self._max_gap)

    def _periods(self, shape: Shape) -> int:
        if shape.window > self._returns.days:
            return 0
        try:
            sampler = self._sampler(shape)
            sampler.draw(1, 0)  # duplicates may leave every window short
            return sampler.separate_windows()
        except TooFewAssetsError:
            return 0

    def _fitted(self, rung: Shape) -> Shape | None:
        """The rung, or the same window with the model's own size if the market is too small."""
        for shape in (rung, rung._replace(assets=min(rung.assets, self.own.assets))):
            if self._periods(shape) >= max(_LEAST_PERIODS, self._periods(self._small(shape)) / 2):
                return shape
        return None

    def _small(self, shape: Shape) -> Shape:
        return shape._replace(assets=min(shape.assets, self.own.assets))


def _means(corr: Array) -> Array:
    n = corr.shape[-1]
    return (corr.sum((1, 2), dtype=np.float64) - n) / (n * (n - 1))
