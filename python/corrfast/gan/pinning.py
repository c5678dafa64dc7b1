"""Moves matrices, or the returns behind them, to a given mean correlation.

The network aims at a level for the whole market, and this removes the luck of the draw of assets.
It stretches each asset's projection on the assets' average, so a matrix stays valid.
"""

from typing import Any

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.nearest import least_eigenvalue
from corrfast.forecasting.layers import Tensor, outer
from corrfast.gan.backend import Backend

TOLERANCE = 1e-5
_ROUNDS, _MOST_PASSES = 5, 30
_LONGEST_STEP = 1.5  # in the logarithm of the stretch


def pin_level(corr: Tensor, levels: Array, on: Backend) -> Tensor:
    xp, n, wanted = on.xp, corr.shape[-1], on.put(levels.copy())
    unit, ridge = on.put(np.eye(n, dtype=bool)), least_eigenvalue(n, np.float32)
    for _ in range(_MOST_PASSES):
        common, stretch = _stretch(xp, xp.asarray(corr, dtype=xp.float64), wanted, ridge)
        variances = (1 + (stretch - 1) * common**2) * (1 + ridge)
        common, extra, scale = (
            xp.asarray(part, dtype=xp.float32) for part in (common, stretch - 1, variances**-0.5)
        )
        corr = on.affine(outer(common), extra[..., None], corr)
        corr *= outer(scale)
        corr = xp.where(unit, 1, corr)
        if not (missed := _missed(corr, levels, on)).size:
            return corr
    raise _out_of_reach(missed[0], n)


def pin_level_of_returns(series: Tensor, levels: Array, on: Backend) -> Tensor:
    """The same change to returns (markets, assets, days), up to each one's scale."""
    xp, wanted, corr = on.xp, on.put(levels.copy()), on.correlate(series)
    for _ in range(_MOST_PASSES):
        common, stretch = _stretch(xp, xp.asarray(corr, dtype=xp.float64), wanted, 0)
        extra = (stretch**0.5 - 1) * common / common.sum(-1)[:, None]
        series /= xp.linalg.vector_norm(series - series.mean(-1)[..., None], axis=-1)[..., None]
        series += xp.asarray(extra, dtype=xp.float32)[..., None] * series.sum(1)[:, None]
        corr = on.correlate(series)
        if not (missed := _missed(corr, levels, on)).size:
            return series
    raise _out_of_reach(missed[0], series.shape[1])


def _stretch(xp: Any, corr: Tensor, levels: Tensor, ridge: float) -> tuple[Tensor, Tensor]:
    """Each asset's correlation with the average, and the factor on that part's variance that
    comes near these levels once the variances get a ridge. It is found by the secant method."""
    n, sums = corr.shape[-1], corr.sum(-1)
    common = sums / sums.sum(-1)[:, None] ** 0.5

    def log_odds(level: Tensor) -> Tensor:  # the logarithm of the stretch, if all assets are alike
        return xp.log(xp.clip((1 + (n - 1) * level) / xp.clip(1 - level, 1e-9, None), 1e-9, None))

    wanted = log_odds(levels * (1 + ridge))
    miss = log_odds((sums.sum(-1) - n) / (n * (n - 1))) - wanted
    log_stretch, slope = xp.zeros_like(miss), xp.ones_like(miss)
    for _ in range(_ROUNDS - 1):
        step = xp.clip(-miss / slope, -_LONGEST_STEP, _LONGEST_STEP)
        log_stretch, extra = log_stretch + step, xp.expm1(log_stretch + step)
        scale = (1 + extra[:, None] * common**2) ** -0.5
        total = (xp.linalg.vecdot(corr, scale[:, None]) * scale).sum(-1)
        total = total + extra * (common * scale).sum(-1) ** 2
        earlier, miss = miss, log_odds((total - n) / (n * (n - 1))) - wanted
        slope = xp.clip((miss - earlier) * step / (step**2 + 1e-30), 0.1, 10)
    step = xp.clip(-miss / slope, -_LONGEST_STEP, _LONGEST_STEP)
    return common, xp.exp(log_stretch + step)[:, None]


def _missed(corr: Tensor, levels: Array, on: Backend) -> Array:
    n = corr.shape[-1]
    means = (on.get(corr.sum(-1).sum(-1, dtype=on.xp.float64)) - n) / (n * (n - 1))
    return levels[~(np.abs(means - levels) <= TOLERANCE)]


def _out_of_reach(level: float, assets: int) -> ValueError:
    return ValueError(
        f"mean_corr={level:g} cannot be reached with {assets} assets of this model; ask for one "
        "nearer the middle of its range"
    )
