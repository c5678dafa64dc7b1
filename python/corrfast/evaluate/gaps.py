"""How far generated matrices are from real ones, beside how far real ones are from each other."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array
from corrfast.engine.features import GROUPS, SCORED
from corrfast.engine.lapack import blas_threads
from corrfast.evaluate.auc_trees import auc_trees, chance_range
from corrfast.evaluate.scores import DISTANCES, Standardiser, distances, feature_gaps
from corrfast.evaluate.summary import Profile
from corrfast.evaluate.verdicts import STYLIZED_FACTS, verdict

SCORES = ("valid", *DISTANCES, "auc_trees")

# One more draw falls outside the range of 39 others once in 20 times.
_REPLICATES = 39


class Yardstick:
    """The real side and its sampling noise, at the size and on the features that all sides have."""

    def __init__(
        self, real: Profile, others: Sequence[Profile], generator: np.random.Generator, threads: int
    ) -> None:
        self.real, self._generator, self._threads = real, generator, threads
        self.size = min(len(side.sample) for side in (real, *others))
        self.names = min((list(side.means.index) for side in (real, *others)), key=len)
        population = real.sample[self.names].to_numpy()
        self._standardise = Standardiser(population)
        population = self._standardise(population)
        self._members = [
            [self.names.index(name) for name in own] for own in STYLIZED_FACTS.values()
        ]
        resamples = generator.integers(len(population), size=(_REPLICATES, 2, self.size))
        with blas_threads(1), ThreadPoolExecutor(threads) as pool:
            self._noise = np.array(
                list(pool.map(lambda at: self._score(*population[at]), resamples))
            )

    def _score(self, a: Array, b: Array) -> Array:
        gaps = feature_gaps(a, b)
        return np.concatenate([distances(a, b), gaps, [gaps[own].mean() for own in self._members]])

    def gaps(self, generated: Profile) -> pd.DataFrame:
        """A row per score, feature and stylized fact: its value, and its range under resampling."""
        a, b = (
            side.samples["facts"].cut_to(self.size).rows[:, : len(self.names)]
            for side in (self.real, generated)
        )
        with blas_threads(1):
            found = self._score(self._standardise(a), self._standardise(b))
        table = pd.DataFrame(
            {"distance": found, "noise_low": self._noise.min(0), "noise_high": self._noise.max(0)},
            index=[*DISTANCES, *self.names, *STYLIZED_FACTS],
        )
        valid = self._generator.binomial(generated.count, _valid_share(self.real), _REPLICATES)
        table.loc["valid"] = [
            _valid_share(generated),
            *np.array([valid.min(), valid.max()]) / generated.count,
        ]
        table.loc["auc_trees"] = [auc_trees(a, b, self._threads), *chance_range(self.size)]
        return table


def _valid_share(summary: Profile) -> float:
    return summary.statuses.get("ok", 0) / summary.count


def feature_table(gaps: pd.DataFrame, real: Profile, generated: Profile) -> pd.DataFrame:
    groups = [group for group, names in GROUPS.items() for _ in names]
    table = gaps.assign(differs=gaps["distance"] > gaps["noise_high"])
    table.insert(0, "generated_mean", generated.means)
    table.insert(0, "real_mean", real.means)
    table.insert(0, "group", groups + ["extra"] * (len(gaps) - len(SCORED)))
    return table.sort_values("distance", ascending=False, kind="stable").rename_axis("feature")


def verdict_table(gaps: pd.DataFrame, features: pd.DataFrame) -> pd.DataFrame:
    return gaps.assign(
        verdict=list(map(verdict, gaps["distance"], gaps["noise_high"], strict=True)),
        worst_feature=[
            str(features.loc[list(names), "distance"].idxmax()) for names in STYLIZED_FACTS.values()
        ],
    ).rename_axis("fact")
