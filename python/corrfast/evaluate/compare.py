"""How far generated matrices are from real ones, beside how far real ones are from each other."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array, Seed, agreed_window, thread_count
from corrfast.engine.features import GROUPS, SCORED
from corrfast.engine.lapack import blas_threads
from corrfast.estimate.history import History
from corrfast.evaluate.comparison import Comparison
from corrfast.evaluate.novelty import novelty
from corrfast.evaluate.open_source import Batches, open_matrices, open_side
from corrfast.evaluate.profile_history import USUAL_DRAWS, profile_history
from corrfast.evaluate.scores import DISTANCES, FOLDS, Standardiser, distances, feature_gaps
from corrfast.evaluate.summarise import summarise
from corrfast.evaluate.summary import Profile, check_alike
from corrfast.evaluate.verdicts import STYLIZED_FACTS, verdict

# One more draw falls outside the range of 39 others once in 20 times.
_REPLICATES = 39


def compare(
    real: Any,
    generated: Any,
    *,
    train: Any = None,
    window: int | None = None,
    packed: bool | None = None,
    rng: Seed = 0,
    workers: int | None = None,
) -> Comparison:
    """Score generated matrices against real ones, beside what sampling noise alone gives.

    The larger side is sampled down to the smaller, and both to 5,000. The real-against-real ranges
    come from pairs of bootstrap samples of that size from the real side.

    Parameters
    ----------
    real : Profile, or anything that `profile` takes
        From a table of returns or a price file, matrices of the generated size are drawn, over the
        generated side's window, or `window`, or 252 days.
    generated : Profile, or any source of matrices
    train : any source of matrices, optional
        The generator's training matrices, which add the novelty score.
    window : int, optional
        The number of days behind each matrix, if the sources do not record it.
    packed : bool, optional
        Whether an array with two axes holds upper triangles, or else returns.
    rng : int or numpy.random.Generator
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    Comparison

    Raises
    ------
    ValueError
        If the sides differ in size or window, or either has under five measurable matrices.

    Examples
    --------
    >>> comparison = cf.compare(cf.lkj(200, 5, eta=1, rng=0), cf.lkj(200, 5, eta=50, rng=1))
    >>> comparison.scores["auc"] > 0.9
    True
    """
    generator = np.random.default_rng(rng)
    with _on_side("real"):
        real = open_side(real, window, packed)
        if not isinstance(real, History):
            real = _scorable(real, workers)
    with _on_side("generated"):
        generated = _scorable(open_side(generated, window, packed), workers)
    if isinstance(real, History):
        count, days = (
            max(USUAL_DRAWS, len(generated.sample)),
            agreed_window(generated.window, window),
        )
        with _on_side("real"):
            real = profile_history(real, generated.n, days, count, generator, workers)
    check_alike(real, generated)
    extra = {}
    if train is not None:
        with _on_side("training"):
            known = open_matrices(train, real.window or generated.window, None, bool(packed))
        extra["novelty"] = novelty(real, generated, known)

    size = min(len(real.sample), len(generated.sample))
    names = [name for name in real.means.index if name in generated.means.index]
    table = _gaps_and_noise(real, generated, names, size, generator, thread_count(workers))
    scored = {name: table.loc[[name]].to_numpy()[0].tolist() for name in ("valid", *DISTANCES)}
    features = _feature_table(table.loc[names], real, generated)
    return Comparison(
        scores={name: value for name, (value, _, _) in scored.items()} | extra,
        ranges={name: (low, high) for name, (_, low, high) in scored.items()},
        features=features,
        verdicts=_verdict_table(table.loc[list(STYLIZED_FACTS)], features),
        size=size,
        real=real,
        generated=generated,
    )


@contextmanager
def _on_side(side: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"on the {side} side, {error}") from error


def _scorable(side: Profile | History | Batches, workers: int | None) -> Profile:
    if isinstance(side, History):
        raise ValueError("expected matrices, got returns; `sample_correlations` makes matrices")
    summary = side if isinstance(side, Profile) else summarise(side, 0, workers)
    if summary.measured < FOLDS:
        raise ValueError(
            f"a comparison needs at least {FOLDS} measurable matrices, and there are "
            f"{summary.measured}"
        )
    if summary.n < 2:
        raise ValueError("matrices of one asset have nothing to compare")
    return summary


def _gaps_and_noise(
    real: Profile,
    generated: Profile,
    names: list[str],
    size: int,
    generator: np.random.Generator,
    threads: int,
) -> pd.DataFrame:
    """A row per score, feature and stylized fact: its value, and its range under resampling."""
    population = real.sample[names].to_numpy()
    standardise = Standardiser(population)
    population = standardise(population)
    members = [[names.index(name) for name in features] for features in STYLIZED_FACTS.values()]

    def score(a: Array, b: Array) -> Array:
        gaps = feature_gaps(a, b)
        return np.concatenate(
            [distances(a, b), gaps, [gaps[columns].mean() for columns in members]]
        )

    samples = (
        side.samples["facts"].cut_to(size).rows[:, : len(names)] for side in (real, generated)
    )
    resamples = generator.integers(len(population), size=(_REPLICATES, 2, size))
    with blas_threads(1), ThreadPoolExecutor(threads) as pool:
        found = score(*map(standardise, samples))
        noise = np.array(list(pool.map(lambda rows: score(*population[rows]), resamples)))
    table = pd.DataFrame(
        {"distance": found, "noise_low": noise.min(0), "noise_high": noise.max(0)},
        index=[*DISTANCES, *names, *STYLIZED_FACTS],
    )
    valid = generator.binomial(generated.count, _valid_share(real), _REPLICATES) / generated.count
    table.loc["valid"] = [_valid_share(generated), valid.min(), valid.max()]
    return table


def _valid_share(summary: Profile) -> float:
    return summary.statuses.get("ok", 0) / summary.count


def _feature_table(gaps: pd.DataFrame, real: Profile, generated: Profile) -> pd.DataFrame:
    groups = [group for group, names in GROUPS.items() for _ in names]
    table = gaps.assign(differs=gaps["distance"] > gaps["noise_high"])
    table.insert(0, "generated_mean", generated.means)
    table.insert(0, "real_mean", real.means)
    table.insert(0, "group", groups + ["extra"] * (len(gaps) - len(SCORED)))
    return table.sort_values("distance", ascending=False, kind="stable").rename_axis("feature")


def _verdict_table(gaps: pd.DataFrame, features: pd.DataFrame) -> pd.DataFrame:
    return gaps.assign(
        verdict=list(map(verdict, gaps["distance"], gaps["noise_high"])),
        worst_feature=[
            str(features.loc[list(names), "distance"].idxmax()) for names in STYLIZED_FACTS.values()
        ],
    ).rename_axis("fact")
