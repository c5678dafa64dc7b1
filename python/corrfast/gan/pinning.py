"""Moves matrices, or the returns behind them, to a given mean correlation.

The network aims at a level for the whole market, and this removes the luck of the draw of assets.
It changes each asset's projection on the assets' average, so a matrix stays valid.
"""

from typing import Any

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.layers import Tensor, outer
from corrfast.engine.nearest import least_eigenvalue
from corrfast.gan.backend import Backend

TOLERANCE = 1e-5
_SECANTS, _MOST_PASSES = 4, 30
_LONGEST_STEP = 1.5  # in the logarithm of the average's variance


def pin_level(corr: Tensor, levels: Array, on: Backend) -> Tensor:
    xp, n, wanted = on.xp, corr.shape[-1], on.put(levels.copy())
    unit, ridge = on.put(np.eye(n, dtype=bool)), least_eigenvalue(n, np.float32)
    for _ in range(_MOST_PASSES):
        old, new = _projections(xp, xp.asarray(corr, dtype=xp.float64), wanted, ridge)
        scale = ((1 - old**2 + new**2) * (1 + ridge)) ** -0.5
        old, new, scale = (xp.asarray(part, dtype=xp.float32) for part in (old, new, scale))
        corr -= outer(old)
        corr += outer(new)
        corr *= outer(scale)
        corr = xp.where(unit, 1, corr)
        if not (missed := _missed(corr, levels, on)).size:
            return corr
    raise _out_of_reach(missed[0], n)


def pin_level_of_returns(series: Tensor, levels: Array, on: Backend) -> Tensor:
    """The same change to returns (markets, assets, days), up to each one's scale."""
    xp, wanted, corr = on.xp, on.put(levels.copy()), on.correlate(series)
    for _ in range(_MOST_PASSES):
        old, new = _projections(xp, xp.asarray(corr, dtype=xp.float64), wanted, 0)
        extra = (new - old) / old.sum(-1)[:, None]
        series /= xp.linalg.vector_norm(series - series.mean(-1)[..., None], axis=-1)[..., None]
        series += xp.asarray(extra, dtype=xp.float32)[..., None] * series.sum(1)[:, None]
        corr = on.correlate(series)
        if not (missed := _missed(corr, levels, on)).size:
            return series
    raise _out_of_reach(missed[0], series.shape[1])


def _projections(xp: Any, corr: Tensor, levels: Tensor, ridge: float) -> tuple[Tensor, Tensor]:
    """Each asset's projection on the average, and one that comes near these levels once the
    variances get a ridge. The secant method finds it.

    Projections move in proportion to their size. All move the same way, since a negative one that
    grew with the others could undo their effect.
    """
    n, sums = corr.shape[-1], corr.sum(-1)
    old = sums / sums.sum(-1)[:, None] ** 0.5
    moves = xp.abs(old) * (old.sum(-1) / xp.abs(old).sum(-1))[:, None]

    def log_odds(total: Tensor) -> Tensor:  # it has a slope of 1, if all assets are alike
        return xp.log(xp.clip(total / xp.clip(n * n - total, 1e-9, None), 1e-12, None))

    wanted = log_odds(n + n * (n - 1) * levels * (1 + ridge))
    miss = log_odds(sums.sum(-1)) - wanted
    step = stretch = xp.clip(-miss, -_LONGEST_STEP, _LONGEST_STEP)
    for _ in range(_SECANTS):
        new = old + xp.expm1(stretch / 2)[:, None] * moves
        scale = (1 - old**2 + new**2) ** -0.5
        total = (xp.linalg.vecdot(corr, scale[:, None]) * scale).sum(-1)
        total += (new * scale).sum(-1) ** 2 - (old * scale).sum(-1) ** 2
        earlier, miss = miss, log_odds(total) - wanted
        slope = xp.clip((miss - earlier) * step / (step**2 + 1e-30), 0.1, 10)
        step = xp.clip(-miss / slope, -_LONGEST_STEP, _LONGEST_STEP)
        stretch = stretch + step
    return old, old + xp.expm1(stretch / 2)[:, None] * moves


def _missed(corr: Tensor, levels: Array, on: Backend) -> Array:
    n = corr.shape[-1]
    means = (on.get(corr.sum(-1).sum(-1, dtype=on.xp.float64)) - n) / (n * (n - 1))
    return levels[~(np.abs(means - levels) <= TOLERANCE)]


def _out_of_reach(level: float, assets: int) -> ValueError:
    return ValueError(
        f"mean_corr={level:g} cannot be reached with {assets} assets of this model; ask for one "
        "nearer the middle of its range"
    )
