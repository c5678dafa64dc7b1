"""Real periods, and the few numbers that say what kind of market each had."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.features import FEATURES, measure
from corrfast.engine.matrices import Matrices
from corrfast.estimate.sampler import Sampler
from corrfast.gan.share_classes import class_rates, find_classes

ENTRIES_AT_ONCE = 500_000
_DRAWS_PER_PERIOD = 4
_RIDGE = 0.1

# With its place in time, these give a period's latent vector. A singular matrix has them too.
_TRAITS = [
    FEATURES.index(name)
    for name in (
        *("std", "entry_q1", "entry_q5", "entry_q75", "entry_q95", "entry_q99"),
        *("eigen_second", "eigen_top5", "participation", "perron_std", "perron_min"),
        *("mst_mean_corr", "cophenetic_ward", "cophenetic_single", "cophenetic_average"),
    )
]


class PeriodSampler(Sampler):
    """Draws random assets in windows that the caller chooses."""

    def usual_universe(self) -> int:
        """How many assets there are to draw from."""
        return round(self._available[self._candidates()].mean())

    def even_starts(self, count: int) -> Array:
        starts = self._candidates()
        return starts[((np.arange(count) + 0.5) * len(starts) / count).astype(int)]

    def draw_at(self, starts: Array, rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
        """Parts of (float32 matrices, their places in `starts`). Windows with too few assets are
        left out."""
        places = np.flatnonzero(self._available[starts] >= self.assets)
        size = max(1, ENTRIES_AT_ONCE // self.assets**2)
        for first in range(0, len(places), size):
            part = places[first : first + size]
            drawn = np.empty((len(part), self.assets, self.assets), np.float32)
            seeds = rng.integers(2**64, size=len(part), dtype=np.uint64)
            full = self._correlate(starts[part], seeds, drawn, None) >= self.assets
            if full.any():
                yield drawn[full], part[full]


class Periods(NamedTuple):
    """In the order of their levels."""

    starts: Array
    levels: Array
    latents: Array
    classes: Array
    extremes: Array  # of the mean correlation of the matrices as they were drawn


def survey(sampler: PeriodSampler, count: int, upright: Callable[[Array], Array]) -> Periods:
    """Describes `count` windows, spread evenly through the history, by their average facts."""
    starts, rng = sampler.even_starts(count), np.random.default_rng(sampler.window)
    sums, seen, means = np.zeros((count, len(FEATURES) + 2)), np.zeros(count), []
    for corr, places in sampler.draw_at(starts.repeat(_DRAWS_PER_PERIOD), rng):
        turned = upright(corr)
        facts = np.hstack(
            [measure(Matrices(turned), sampler.window, None)[0], find_classes(turned)]
        )
        np.add.at(sums, places // _DRAWS_PER_PERIOD, np.nan_to_num(facts))
        np.add.at(seen, places // _DRAWS_PER_PERIOD, 1)
        means.append(mean_correlations(corr))
    found = np.flatnonzero(seen)  # duplicate series leave some windows short
    found = found[np.arange(count) * len(found) // count]
    facts = sums[found] / seen[found, None]
    levels = facts[:, FEATURES.index("mean")]
    traits = np.column_stack([facts[:, _TRAITS], starts[found]])
    latents, order = _latents(traits, levels), levels.argsort(kind="stable")
    classes = class_rates(facts[:, -2:], sampler.assets)
    extremes = np.quantile(np.concatenate(means), [0, 1])
    return Periods(starts[found][order], levels[order], latents[order], classes[order], extremes)


def mean_correlations(corr: Array) -> Array:
    n = corr.shape[-1]
    return (corr.sum((1, 2), dtype=np.float64) - n) / (n * (n - 1))


def _latents(traits: Array, levels: Array) -> Array:
    """What the level leaves unexplained, whitened so that each number keeps to its own trait."""
    powers = np.vander(levels - levels.mean(), 4)
    rest = traits - powers @ np.linalg.lstsq(powers, traits)[0]
    rest /= rest.std(0) + 1e-4
    values, vectors = np.linalg.eigh(rest.T @ rest / len(rest))
    white = rest @ (vectors * (values + _RIDGE) ** -0.5) @ vectors.T
    return 2 * np.tanh(white / 3)
