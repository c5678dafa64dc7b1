"""Steps of the critic's statistics whose gradients are written out, for speed or to tame them."""

from typing import Any

import torch
from torch import Tensor


class Spectrum(torch.autograd.Function):
    """Eigenvalues, eigenvectors and inverse from a known decomposition, with their gradients."""

    @staticmethod
    def forward(
        ctx: Any, corr: Tensor, values: Tensor, vectors: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        scaled = vectors / values[:, None]
        ctx.save_for_backward(values, vectors, scaled)
        return values.view_as(values), vectors.view_as(vectors), scaled @ vectors.mT

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        values, vectors, scaled = ctx.saved_tensors
        by_value, by_vector, by_inverse = gradients
        rows, columns = values[:, :, None], values[:, None]
        # 1 / gap is softened: near-equal eigenvalues swap their vectors with a huge, useless slope.
        gaps = columns - rows
        inner = (vectors.mT @ by_vector).mul_(gaps)
        inner /= gaps.mul_(gaps).addcmul_(rows, columns, value=0.01)
        inner.diagonal(0, 1, 2).add_(by_value)
        inner.baddbmm_(scaled.mT, by_inverse @ scaled, alpha=-1)
        return vectors @ inner @ vectors.mT, None, None


class Moments(torch.autograd.Function):
    """Mean, log variance, skewness and kurtosis along the last axis."""

    @staticmethod
    def forward(ctx: Any, values: Tensor) -> Tensor:
        mean = values.mean(-1, keepdim=True)
        scores = values - mean
        variance = (scores * scores).mean(-1, keepdim=True).add_(1e-8)
        spread = variance.sqrt()
        cubes = scores.div_(spread) ** 3
        skewness = cubes.mean(-1, keepdim=True)
        kurtosis = cubes.mul_(scores).mean(-1, keepdim=True)
        ctx.save_for_backward(scores, spread, skewness, kurtosis)
        return torch.cat([mean, variance.log(), skewness, kurtosis], -1)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> Tensor:
        """A cubic in each value's standard score."""
        scores, spread, skewness, kurtosis = ctx.saved_tensors
        by_mean, by_log, by_skewness, by_kurtosis = (gradients[0] / spread).chunk(4, -1)
        square, cube = 3 * by_skewness, 4 * by_kurtosis
        constant = (by_mean * spread).sub_(square).addcmul_(cube, skewness, value=-1)
        linear = (2 * by_log).addcmul_(square, skewness, value=-1)
        linear.addcmul_(cube, kurtosis, value=-1)
        slope = torch.addcmul(square, cube, scores)
        torch.addcmul(linear, slope, scores, out=slope)
        return torch.addcmul(constant, slope, scores, out=slope).div_(scores.shape[-1])


class Tame(torch.autograd.Function):
    """4 asinh(x / 4): deviations as they are, unless they are huge."""

    @staticmethod
    def forward(ctx: Any, deviations: Tensor) -> Tensor:
        angles = (deviations / 4).asinh_()
        ctx.save_for_backward(angles)
        return 4 * angles

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> Tensor:
        return gradients[0] / ctx.saved_tensors[0].cosh()
