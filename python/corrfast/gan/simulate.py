"""From markets to their returns and correlations, in PyTorch. cpp/matrix/simulate.cpp is its twin.

The largest steps have their gradients written out, which saves most of their operations.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from corrfast.engine.nearest import least_eigenvalue
from corrfast.engine.simulation import correlate_series
from corrfast.gan.markets import Markets


def unit_factors(shocks: Tensor, volatility: Tensor) -> Tensor:
    """Of unit length, so that a loading means what it says. None follows the market, the first."""
    return _Factors.apply(shocks, volatility)  # type: ignore[no-untyped-call]


def simulate_returns(markets: Markets, factors: Tensor, own: Tensor, industrial: Tensor) -> Tensor:
    """(markets, assets, days), from normal shocks for each asset and each industry."""
    count, present, days = industrial.shape
    firsts = torch.arange(0, count * present, present, device=own.device)
    rows = (markets.industries + firsts[:, None]).ravel()
    shared = industrial.reshape(-1, days).index_select(0, rows).view_as(own)
    learnt = markets.volatility[:, 2:], markets.residuals, markets.loadings, factors, markets.pulls
    return _Returns.apply(*learnt, own, shared, markets.twins)  # type: ignore[no-untyped-call]


def _lengths(rows: Tensor) -> Tensor:
    return torch.linalg.vector_norm(rows, dim=-1, keepdim=True)


def _across(slope: Tensor, unit: Tensor) -> Tensor:
    """What is left of a slope without its part along a unit vector."""
    return torch.addcmul(slope, unit, (slope * unit).sum(-1, keepdim=True), value=-1)


class _Factors(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, shocks: Tensor, volatility: Tensor) -> Tensor:
        market = shocks[:, :1] * volatility[:, :1]
        market_length = _lengths(market)
        market /= market_length
        others = shocks[:, 1:] * volatility[:, 1:2]
        overlaps = others @ market.mT
        rest = torch.addcmul(others, overlaps, market, value=-1)
        lengths = _lengths(rest)
        factors = torch.cat([market, rest.div_(lengths)], 1)
        ctx.save_for_backward(shocks, factors, others, overlaps, lengths, market_length)
        return factors

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[None, Tensor]:
        shocks, factors, others, overlaps, lengths, market_length = ctx.saved_tensors
        market = factors[:, :1]
        by_rest = _across(gradients[0][:, 1:], factors[:, 1:]).div_(lengths)
        along = by_rest @ market.mT
        by_market = gradients[0][:, :1].baddbmm(overlaps.mT, by_rest, alpha=-1)
        by_market = _across(by_market.baddbmm_(along.mT, others, alpha=-1), market)
        by_market = by_market.div_(market_length).mul_(shocks[:, :1])
        by_others = by_rest.addcmul_(along, market, value=-1).mul_(shocks[:, 1:]).sum(1, True)
        return None, torch.cat([by_market, by_others, torch.zeros_like(by_market)], 1)


class _Returns(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Tensor) -> Tensor:
        volatility, residuals, loadings, factors, pulls, own, shared, twins = inputs
        length, linear, cubic, share = residuals.chunk(4, -1)
        cubes = own**3
        raw = (own * linear).addcmul_(cubes, cubic).addcmul_(shared, share).mul_(volatility)
        norms = _lengths(raw)
        returns = (raw * (length / norms)).baddbmm_(loadings, factors)
        rows = returns.flatten(0, 1)
        gaps = rows.index_select(0, twins[0]).sub_(rows.index_select(0, twins[1]))
        rows.index_add_(0, twins[1], pulls[:, None] * gaps)
        ctx.save_for_backward(*inputs, cubes, raw, norms, gaps)
        return returns

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        volatility, residuals, loadings, factors, pulls, own, shared, twins = ctx.saved_tensors[:8]
        cubes, raw, norms, gaps = ctx.saved_tensors[8:]
        slope = gradients[0].clone(memory_format=torch.contiguous_format)
        rows = slope.flatten(0, 1)
        pulled = rows.index_select(0, twins[1])
        by_pulls = (pulled * gaps).sum(1)
        rows.index_add_(0, twins[0], pulled.mul_(pulls[:, None]))
        rows.index_add_(0, twins[1], pulled, alpha=-1)
        by_loadings, by_factors = slope @ factors.mT, loadings.mT @ slope

        scratch = slope * raw
        by_length = scratch.sum(-1, keepdim=True).div_(norms)
        scale = residuals[..., :1] / norms
        slope.addcmul_(raw, by_length / norms, value=-1)  # times `scale`, it is the slope of `raw`
        by_volatility = (scale.mT @ torch.mul(slope, raw, out=scratch)).div_(volatility)
        slope *= volatility
        by_weights = [torch.mul(slope, z, out=scratch).sum(-1) for z in (own, cubes, shared)]
        by_residuals = torch.cat([by_length, torch.stack(by_weights, -1).mul_(scale)], -1)
        return by_volatility, by_residuals, by_loadings, by_factors, by_pulls, None, None, None


class Correlations(torch.autograd.Function):
    """Of (markets, assets, days), with a gradient that costs one matrix product."""

    @staticmethod
    def forward(ctx: Any, returns: Tensor) -> Tensor:
        count, assets, days = returns.shape
        ridge = least_eigenvalue(assets, np.float32)
        if returns.device.type == "cpu":
            corr = returns.new_empty((count, assets, assets))
            correlate_series(returns.detach().numpy(), ridge, corr.numpy(), torch.get_num_threads())
        else:  # in float64, which TensorFloat-32 never replaces
            unit = F.layer_norm(returns.double(), (days,), eps=0)
            products = unit @ unit.mT
            corr = (products + products.mT).div_(2 * days * (1 + ridge)).float()
            corr.diagonal(0, 1, 2).fill_(1)
        ctx.save_for_backward(returns, corr)
        return corr

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> Tensor:
        returns, corr = ctx.saved_tensors
        centred = returns - returns.mean(-1, keepdim=True)
        lengths = _lengths(centred)
        both = gradients[0] + gradients[0].mT
        both.diagonal(0, 1, 2).sub_((both * corr).sum(2))
        return both.div_(lengths * lengths.mT) @ centred
