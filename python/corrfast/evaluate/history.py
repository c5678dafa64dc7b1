"""The real side of a comparison, drawn from a price history."""

import dataclasses
import os
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array, Seed
from corrfast.engine.features import SCORED
from corrfast.engine.matrices import is_instance, is_square, triangle_size
from corrfast.evaluate.profiles import Profile
from corrfast.evaluate.scores import DISTANCES, Standardiser, distances
from corrfast.evaluate.summarise import profile
from corrfast.market.prices import PRICE_SUFFIXES, read_returns
from corrfast.market.windows import TooFewAssetsError, count_separate_windows, sample_correlations

_ENTRIES_AT_ONCE = 10_000_000
_PERIOD_MATRICES = 1000


def as_returns(source: Any) -> Any:
    """The returns that `source` is or names, or None if it holds matrices."""
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        return (
            read_returns(path)
            if path.suffix.lower() in PRICE_SUFFIXES and not path.is_dir()
            else None
        )
    if isinstance(source, pd.DataFrame):
        return None if set(source.index) == set(source.columns) else source
    if (
        isinstance(source, np.ndarray) or is_instance(source, "torch", "Tensor")
    ) and source.ndim == 2:
        # A width that triangles could have is read as triangles; a DataFrame is never ambiguous.
        return None if is_square(source.shape) or triangle_size(source.shape[1]) else source
    return None


def profile_history(
    returns: Any, count: int, assets: int, window: int, rng: Seed, workers: int | None
) -> Profile:
    """A profile of matrices drawn from these returns, with `market` filled in."""
    # A stream of its own: with one seed, these must not be the matrices that a model learnt from.
    generator = np.random.default_rng(np.random.default_rng(rng).integers(2**63, size=2))

    def drawn(table: Any, total: int) -> Profile:
        size = max(1, _ENTRIES_AT_ONCE // assets**2)
        batches = (
            sample_correlations(
                table, min(size, total - start), assets, window, rng=generator, workers=workers
            )
            for start in range(0, total, size)
        )
        return profile(batches, window=window, workers=workers)

    summary = drawn(returns, count)
    market: dict[str, Any] = {
        "days": len(returns),
        "separate_windows": count_separate_windows(returns, assets, window),
    }
    if isinstance(getattr(returns, "index", None), pd.DatetimeIndex):
        market |= {"start": f"{returns.index[0]:%Y-%m-%d}", "end": f"{returns.index[-1]:%Y-%m-%d}"}
    block = min(2 * window, len(returns) // 2)
    try:
        if block >= window:
            sides = (
                drawn(part, _PERIOD_MATRICES).sample[list(SCORED)].to_numpy()
                for part in _alternate(returns, block)
            )
            first, second = sides
            standardise = Standardiser(first)
            found = distances(standardise(first), standardise(second))
            market |= {
                "period_days": block,
                "period_scores": dict(zip(DISTANCES, found.tolist(), strict=True)),
            }
    except TooFewAssetsError:
        pass  # only one of the two sets of blocks has enough assets
    return dataclasses.replace(summary, market=market)


def _alternate(returns: Any, block: int) -> list[Array]:
    """The odd and the even blocks of days, with the others blanked so that no window spans two."""
    table = pd.DataFrame(returns).to_numpy(np.float64, na_value=np.nan)
    odd = (np.arange(len(table)) // block % 2 == 1)[:, None]
    return [np.where(odd, np.nan, table), np.where(odd, table, np.nan)]
