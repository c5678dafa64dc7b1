"""Correlation matrices of windows of returns."""

from functools import partial

from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array, Seed
from corrfast.engine.estimate import correlate_rolling
from corrfast.market.cleaning import WINDOW, clean_returns
from corrfast.market.gaps import LONGEST_GAP
from corrfast.market.notes import tell
from corrfast.market.sampler import ASSETS, Sampler


def sample_correlations(
    returns: ArrayLike,
    count: int,
    assets: int = ASSETS,
    window: int = WINDOW,
    *,
    rng: Seed = None,
    keep_splits: bool = False,
    max_gap: int = LONGEST_GAP,
    quiet: bool = False,
    workers: int | None = None,
) -> Array:
    """Correlation matrices (count, assets, assets) of random windows and random assets.

    `returns` has a row per day and a column per asset. Each matrix takes a uniform window among
    those with enough usable assets, then a uniform choice of these. An asset is unusable in a
    window where it is incomplete, constant or stale (over 20% of its returns exactly zero). Of two
    that correlate at 0.999 or more, one gives its place to another.

    Jumps that look like unadjusted splits are left out, unless `keep_splits`. So are holidays:
    gaps of up to `max_gap` returns. Left at their defaults, `assets` and `window` shrink to fit a
    small table. Unless `quiet`, a few lines on standard error say what was left out.
    """
    sampler = Sampler(
        clean_returns(returns, window, keep_splits, max_gap, workers), assets, workers
    )
    matrices = sampler.draw(count, rng, workers)
    if not quiet:
        tell(sampler.notes())
    return matrices


def rolling_correlations(
    returns: ArrayLike,
    window: int = WINDOW,
    step: int = 1,
    *,
    keep_splits: bool = False,
    max_gap: int = LONGEST_GAP,
    quiet: bool = False,
    workers: int | None = None,
) -> Array:
    """Correlation matrices (windows, assets, assets); window i starts at row i * step.

    Every asset keeps its place. One that is constant in a window, or has a gap of more than
    `max_gap` returns there, has no correlation, and its row and column are NaN. Splits, holidays
    and the default window are treated as in `sample_correlations`.
    """
    clean = clean_returns(returns, window, keep_splits, max_gap, workers)
    matrices = clean.rolling(step, partial(correlate_rolling, dtype=clean.dtype, workers=workers))
    if not quiet:
        tell(clean.notes)
    return matrices
