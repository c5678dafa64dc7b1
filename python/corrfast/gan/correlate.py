"""From simulated returns to valid float32 correlation matrices."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from corrfast.engine.nearest import least_eigenvalue
from corrfast.engine.simulation import correlate_series

_PIN_ROUNDS = 5


def correlations(returns: Tensor) -> Tensor:
    """Of (markets, assets, days). A ridge of the size of float32's rounding keeps them definite."""
    count, assets, _ = returns.shape
    ridge = least_eigenvalue(assets, np.float32)
    if returns.device.type == "cpu":
        out = torch.empty((count, assets, assets), dtype=torch.float32, device="cpu")
        correlate_series(returns.detach().numpy(), ridge, out.numpy(), torch.get_num_threads())
        return out
    # In float64, which TensorFloat-32 never replaces.
    unit = F.normalize(returns.double() - returns.mean(-1, keepdim=True), dim=-1)
    return _tidy(unit @ unit.mT / (1 + ridge))


def _tidy(corr: Tensor) -> Tensor:
    corr = ((corr + corr.mT) / 2).float()
    corr.diagonal(0, 1, 2).fill_(1)
    return corr


class Correlations(torch.autograd.Function):
    """`correlations` with a gradient that costs one matrix product."""

    @staticmethod
    def forward(ctx: Any, returns: Tensor) -> Tensor:
        corr = correlations(returns)
        ctx.save_for_backward(returns, corr)
        return corr

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> Tensor:
        returns, corr = ctx.saved_tensors
        centred = returns - returns.mean(-1, keepdim=True)
        scale = 1 / torch.linalg.vector_norm(centred, dim=-1, keepdim=True)
        both = gradients[0] + gradients[0].mT
        both.diagonal(0, 1, 2).sub_((both * corr).sum(2))
        return (both * (scale * scale.mT)) @ centred


def mean_correlation(corr: Tensor) -> Tensor:
    n = corr.shape[-1]
    return (corr.sum((1, 2)) - n) / (n * (n - 1))


def pin_level(corr: Tensor, levels: Tensor) -> Tensor:
    """Moves each matrix to this mean correlation by scaling its assets' common part.

    The generator aims at a level for the whole market; this removes the luck of the draw of assets.
    The common part is an asset's projection on their average, so the result stays valid.
    """
    rest, common, stretch = _split_for_level(corr, levels)
    ridge = least_eigenvalue(corr.shape[-1], np.float32)
    scale = ((rest.diagonal(0, 1, 2)[..., None] + stretch * common * common) * (1 + ridge)).rsqrt()
    return _tidy(rest.baddbmm_(stretch * common, common.mT).mul_(scale).mul_(scale.mT))


def pin_level_of_returns(returns: Tensor, levels: Tensor) -> Tensor:
    """The same change to the returns (markets, assets, days) themselves, up to each one's scale."""
    _, common, stretch = _split_for_level(correlations(returns), levels)
    unit = returns / torch.linalg.vector_norm(
        returns - returns.mean(-1, keepdim=True), dim=-1, keepdim=True
    )
    extra = (stretch.sqrt() - 1) * common / common.sum(1, keepdim=True)
    return unit.addcmul_(extra.float(), unit.sum(1, keepdim=True))


def _split_for_level(corr: Tensor, levels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """corr = rest + common common', and the stretch of the second term that gives these levels."""
    n = corr.shape[-1]
    rest = corr.double()
    sums = rest.sum(2, keepdim=True)
    common = sums * sums.sum(1, keepdim=True).rsqrt()
    rest.baddbmm_(common, common.mT, alpha=-1)
    own = rest.diagonal(0, 1, 2)[..., None]

    def level_of(stretch: Tensor) -> Tensor:
        scale = (own + stretch * common * common).rsqrt()
        total = scale.mT @ rest @ scale + stretch * (scale.mT @ common) ** 2
        return (total - n) / (n * (n - 1))

    def odds(level: Tensor) -> Tensor:  # proportional to the stretch if all assets are alike
        return (1 + (n - 1) * level).clamp(min=1e-3) / (1 - level).clamp(min=1e-3)

    wanted = odds(levels.double()[:, None, None])
    stretch = torch.ones_like(wanted)
    for _ in range(_PIN_ROUNDS):
        stretch = stretch * wanted / odds(level_of(stretch))
    return rest, common, stretch
