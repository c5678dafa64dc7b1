"""The real side of a comparison, drawn from a price history."""

import dataclasses
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Seed, thread_count
from corrfast.estimate.history import History
from corrfast.estimate.sampler import Sampler, TooFewAssetsError
from corrfast.evaluate.auc_trees import auc_trees
from corrfast.evaluate.scores import DISTANCES, Standardiser, distances
from corrfast.evaluate.summarise import summarise
from corrfast.evaluate.summary import Profile
from corrfast.storage.sources import Source

USUAL_DRAWS = 2000
_ENTRIES_AT_ONCE = 10_000_000
_PERIOD_MATRICES = 1000


def profile_history(
    history: History,
    assets: int | None,
    window: int | None,
    count: int,
    rng: Seed,
    workers: int | None,
) -> Profile:
    """A profile of matrices drawn from the history, with `market` filled in."""
    sampler = history.sampler(assets, window)
    # A stream of its own: with one seed, these must not be the matrices that a model learnt from.
    generator = np.random.default_rng(np.random.default_rng(rng).integers(2**63, size=2))
    window, dates = sampler.window, sampler.returns.dates

    def drawn(source: Sampler, total: int) -> Profile:
        size = max(1, _ENTRIES_AT_ONCE // source.assets**2)
        batches = (
            source.draw(min(size, total - start), generator, workers)
            for start in range(0, total, size)
        )
        return summarise(Source(batches, window=window), 0, workers)

    summary = drawn(sampler, count)
    market: dict[str, Any] = {"days": len(dates), "separate_windows": sampler.separate_windows()}
    if isinstance(dates, pd.DatetimeIndex):
        market |= {"start": f"{dates[0]:%Y-%m-%d}", "end": f"{dates[-1]:%Y-%m-%d}"}
    block = min(2 * window, sampler.days // 2)
    with suppress(TooFewAssetsError):  # only one of the two sets of blocks has enough assets
        if block >= window:
            first, second = (
                drawn(side, _PERIOD_MATRICES).sample.to_numpy()
                for side in sampler.alternate_blocks(block)
            )
            standardise = Standardiser(first)
            found = distances(standardise(first), standardise(second)).tolist()
            trees = auc_trees(first, second, thread_count(workers))
            market |= {
                "period_days": block,
                "period_scores": dict(zip(DISTANCES, found, strict=True)) | {"auc_trees": trees},
            }
    return dataclasses.replace(summary, market=market, name=history.name)
