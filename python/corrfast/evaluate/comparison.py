"""How far generated matrices are from real ones, beside how far real ones are from each other."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array, Seed, thread_count
from corrfast.engine.features import GROUPS, SCORED
from corrfast.engine.lapack import blas_threads
from corrfast.evaluate.profiles import Profile, check_alike, profile
from corrfast.evaluate.scores import DISTANCES, FOLDS, Standardiser, distances, feature_gaps

# One more draw falls outside the range of 39 others once in 20 times.
_REPLICATES = 39


@dataclass(frozen=True, eq=False)
class Comparison:
    """The result of `compare`.

    `scores` has `valid`, `swd_structure`, `swd_portfolio`, `swd_network` and `auc`. `ranges` has,
    for each, the (low, high) that real against real gives 95% of the time with `size` matrices a
    side. `features` has the same for every feature, the most distant first.
    """

    scores: dict[str, float]
    ranges: dict[str, tuple[float, float]]
    features: pd.DataFrame
    size: int
    real: Profile
    generated: Profile

    def differs(self, score: str) -> bool:
        """Whether a score is worse than sampling noise explains."""
        low, high = self.ranges[score]
        return self.scores[score] < low if score == "valid" else self.scores[score] > high

    def to_dict(self) -> dict[str, Any]:
        """Everything as plain JSON values, with the scores at the top level."""
        features = self.features.astype(object).where(self.features.notna(), None)
        sides = {"real": self.real, "generated": self.generated}
        return {
            **self.scores,
            "ranges": {name: list(bounds) for name, bounds in self.ranges.items()},
            "size": self.size,
            "assets": self.real.n,
            **{name: {"count": p.count, "statuses": p.statuses} for name, p in sides.items()},
            "features": features.to_dict("index"),
        }

    def __repr__(self) -> str:
        rows = (
            f"  {name:<14}{value:7.3f}   real against real: {self.ranges[name][0]:.3f} to "
            f"{self.ranges[name][1]:.3f}"
            for name, value in self.scores.items()
        )
        return "\n".join([f"Comparison of {self.size} matrices a side", *rows])


def compare(real: Any, generated: Any, *, rng: Seed = 0, workers: int | None = None) -> Comparison:
    """Score `generated` against `real`; each is a `Profile` or anything that `profile` takes.

    The larger side is sampled down to the smaller, and both to 5,000. The real-against-real ranges
    come from pairs of bootstrap samples of that size from the real side.
    """
    threads = thread_count(workers)
    real, generated = (
        _profile_side("real", real, workers),
        _profile_side("generated", generated, workers),
    )
    check_alike(real, generated)
    size = min(len(real.sample), len(generated.sample))
    names = [name for name in real.means.index if name in generated.means.index]
    population = real.sample[names].to_numpy()
    standardise = Standardiser(population)
    population = standardise(population)

    def score(a: Array, b: Array) -> Array:
        return np.concatenate([distances(a, b), feature_gaps(a, b)])

    generator = np.random.default_rng(rng)
    resamples = generator.integers(len(population), size=(_REPLICATES, 2, size))
    with blas_threads(1), ThreadPoolExecutor(threads) as pool:
        found = score(*(standardise(p.subsample(size)[:, : len(names)]) for p in (real, generated)))
        noise = np.array(list(pool.map(lambda rows: score(*population[rows]), resamples)))
    table = pd.DataFrame(
        {"distance": found, "noise_low": noise.min(0), "noise_high": noise.max(0)},
        index=[*DISTANCES, *names],
    )
    valid_noise = (
        generator.binomial(generated.count, _valid_share(real), _REPLICATES) / generated.count
    )
    table.loc["valid"] = [_valid_share(generated), valid_noise.min(), valid_noise.max()]
    scored = {name: table.loc[[name]].to_numpy()[0].tolist() for name in ("valid", *DISTANCES)}
    return Comparison(
        scores={name: value for name, (value, _, _) in scored.items()},
        ranges={name: (low, high) for name, (_, low, high) in scored.items()},
        features=_feature_table(table.loc[names], real, generated),
        size=size,
        real=real,
        generated=generated,
    )


def _profile_side(side: str, source: Any, workers: int | None) -> Profile:
    try:
        summary = profile(source, workers=workers)
    except ValueError as error:
        raise ValueError(f"on the {side} side, {error}") from None
    if len(summary.sample) < FOLDS:
        raise ValueError(
            f"a comparison needs at least {FOLDS} measurable matrices a side, and the {side} side "
            f"has {len(summary.sample)}"
        )
    return summary


def _valid_share(summary: Profile) -> float:
    return summary.statuses.get("ok", 0) / summary.count


def _feature_table(gaps: pd.DataFrame, real: Profile, generated: Profile) -> pd.DataFrame:
    groups = [group for group, names in GROUPS.items() for _ in names]
    table = gaps.assign(differs=gaps["distance"] > gaps["noise_high"])
    table.insert(0, "generated_mean", generated.means)
    table.insert(0, "real_mean", real.means)
    table.insert(0, "group", groups + ["extra"] * (len(gaps) - len(SCORED)))
    return table.sort_values("distance", ascending=False, kind="stable").rename_axis("feature")
