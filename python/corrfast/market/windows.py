"""Correlation matrices of windows of returns."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array, Seed, whole_number
from corrfast.engine.estimate import correlate_draws, correlate_rolling
from corrfast.engine.matrices import is_instance
from corrfast.market.quality import MAX_STALE_SHARE, SAME_SERIES, looks_like_prices, usable_assets


class TooFewAssetsError(ValueError):
    """No window has as many usable assets as were asked for."""


def sample_correlations(
    returns: ArrayLike,
    count: int,
    assets: int = 100,
    window: int = 252,
    *,
    rng: Seed = None,
    workers: int | None = None,
) -> Array:
    """Correlation matrices (count, assets, assets) of random windows and random assets.

    `returns` has a row per day and a column per asset. Each matrix takes a uniform window among
    those with enough usable assets, then a uniform choice of these. An asset is unusable in a
    window where it is incomplete, constant or stale (over 20% of its returns exactly zero). Of two
    that correlate at 0.999 or more, one gives its place to another.
    """
    count, assets = whole_number("count", count, 0), whole_number("assets", assets, 1)
    series, dtype = _series_of(returns, window)
    usable = usable_assets(series, window)
    available = usable.sum(1)
    generator = np.random.default_rng(rng)

    def draw(size: int) -> tuple[Array, Array]:
        candidates = np.flatnonzero(available >= assets)
        if not candidates.size:
            raise _too_few(series, window, usable, int(available.argmax()), assets)
        starts = generator.choice(candidates, size)
        seeds = generator.integers(2**64, size=size, dtype=np.uint64)
        drawn = np.empty((size, assets, assets), dtype)
        found = correlate_draws(series, window, usable, starts, seeds, SAME_SERIES, drawn, workers)
        # Duplicates show only once a window is drawn; one that they leave short is not drawn again.
        short = found < assets
        available[starts[short]] = found[short]
        return drawn, short

    out, short = draw(count)
    pending = np.flatnonzero(short)
    while pending.size:
        out[pending], short = draw(pending.size)
        pending = pending[short]
    return out


def _too_few(series: Array, window: int, usable: Array, best: int, assets: int) -> ValueError:
    size = int(usable[best].sum())
    if size > 1:  # only correlating them all shows the duplicates
        starts, seeds, out = np.array([best]), np.zeros(1, np.uint64), np.empty((1, size, size))
        size = correlate_draws(series, window, usable, starts, seeds, SAME_SERIES, out, 1)[0]
    return TooFewAssetsError(
        f"{assets} assets were asked for, but the best window of {window} days has only {size} "
        f"usable ones among the {len(series)} given (complete, not constant, at most "
        f"{MAX_STALE_SHARE:.0%} zero returns, no duplicate series); lower `assets` or `window`"
    )


def count_separate_windows(returns: ArrayLike, assets: int, window: int) -> int:
    """How many windows with enough usable assets fit into the history without overlapping."""
    count = free_from = 0
    for start in np.flatnonzero(
        usable_assets(_series_of(returns, window)[0], window).sum(1) >= assets
    ):
        if start >= free_from:
            count, free_from = count + 1, int(start) + window
    return count


def rolling_correlations(
    returns: ArrayLike, window: int = 252, step: int = 1, *, workers: int | None = None
) -> Array:
    """Correlation matrices (windows, assets, assets); window i starts at row i * step.

    Every asset keeps its place. One that is incomplete or constant in a window has no correlation
    there, and its row and column are NaN.
    """
    series, dtype = _series_of(returns, window)
    return correlate_rolling(series, window, whole_number("step", step, 1), dtype, workers)


def _series_of(returns: Any, window: int) -> tuple[Array, np.dtype[np.floating]]:
    """The returns as the kernels read them, and the dtype of the result."""
    window = whole_number("window", window, 2)
    if is_instance(returns, "torch", "Tensor"):
        returns = returns.detach().cpu()
        returns = (returns.float() if returns.element_size() < 4 else returns).numpy()
    if is_instance(returns, "pandas", "DataFrame"):
        for name, dtype in returns.dtypes.items():
            if dtype.kind not in "fiu":
                raise TypeError(
                    f"column {name!r} holds {dtype}, not returns; dates go in the index"
                )
        single = all(dtype == np.float32 for dtype in returns.dtypes)
        returns = returns.to_numpy(np.float32 if single else np.float64, na_value=np.nan)
    table = np.asanyarray(returns)
    if table.dtype.kind not in "fiu":
        raise TypeError(f"returns must be real numbers, got dtype {table.dtype}")
    if table.ndim != 2 or table.shape[1] == 0:
        raise ValueError(f"returns must have shape (days, assets), got {table.shape}")
    if len(table) < window:
        raise ValueError(f"window={window} is longer than the {len(table)} days of returns")
    single = table.dtype.kind == "f" and table.dtype.itemsize <= 4
    series = np.ma.filled(table.astype(np.float64, copy=False), np.nan).T
    if looks_like_prices(series):
        raise ValueError(
            "this table holds prices, not returns; `read_returns` converts a file of them"
        )
    return np.require(series, None, ["C", "A", "E"]), np.dtype(np.float32 if single else np.float64)
