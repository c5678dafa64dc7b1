"""From drawn markets to their returns and correlation matrices."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from corrfast.engine.arguments import Array
from corrfast.engine.nearest import least_eigenvalue
from corrfast.engine.simulation import simulate_correlations, simulate_series
from corrfast.gan.correlate import correlations
from corrfast.gan.noise import Noise

INDUSTRIES = 72


class Markets(NamedTuple):
    """All but the daily shocks of assets and industries. Each tensor has a leading market axis."""

    factors: Tensor  # (factors, days)
    volatility: Tensor  # (1, days), of the residuals
    loadings: Tensor  # (assets, factors)
    residuals: Tensor  # (assets, 4): length, and the weights of z, z^3 and the industry's shock
    industries: Tensor  # (assets,)
    twins: Tensor  # (pairs, 2): the second asset is pulled towards the first
    pulls: Tensor  # (pairs,)


def flat_rows(rows: Tensor, rows_per_market: int) -> Tensor:
    """Each market's row numbers, in a table that stacks all markets."""
    return (rows + rows_per_market * torch.arange(len(rows), device=rows.device)[:, None]).ravel()


def simulate_returns(markets: Markets, own: Tensor, industrial: Tensor) -> Tensor:
    """(markets, assets, days), from normal shocks for each asset and each industry."""
    _, assets, days = own.shape
    length, linear, cubic, share = markets.residuals.chunk(4, -1)
    shared = industrial.reshape(-1, days).index_select(0, flat_rows(markets.industries, INDUSTRIES))
    residuals = (own * linear).addcmul_(own**3, cubic).addcmul_(shared.view_as(own), share)
    residuals = residuals * markets.volatility
    residuals = residuals * (length / torch.linalg.vector_norm(residuals, dim=-1, keepdim=True))
    rows = residuals.baddbmm_(markets.loadings, markets.factors).view(-1, days)

    leaders, followers = (flat_rows(side, assets) for side in markets.twins.unbind(-1))
    gaps = rows.index_select(0, leaders) - rows.index_select(0, followers)
    return rows.index_add(0, followers, markets.pulls.reshape(-1, 1) * gaps).view_as(own)


def draw_returns(markets: Markets, noise: Noise) -> Tensor:
    (count, assets), days = markets.industries.shape, markets.factors.shape[-1]
    return simulate_returns(
        markets, noise.normal(count, assets, days), noise.normal(count, INDUSTRIES, days)
    )


def draw_correlations(markets: Markets, noise: Noise) -> Tensor:
    """Without gradients. On a CPU the engine does the same sums, three times as fast."""
    if noise.device.type != "cpu":
        return correlations(draw_returns(markets, noise))
    count, assets = markets.industries.shape
    out = torch.empty((count, assets, assets), dtype=torch.float32, device="cpu")
    ridge = least_eigenvalue(assets, np.float32)
    simulate_correlations(_arrays(markets), INDUSTRIES, noise.seeds(count), ridge, out.numpy())
    return out


def draw_series(markets: Markets, noise: Noise) -> Tensor:
    """The returns behind `draw_correlations`, from the same noise."""
    if noise.device.type != "cpu":
        return draw_returns(markets, noise)
    shape = (*markets.industries.shape, markets.factors.shape[-1])
    out = torch.empty(shape, dtype=torch.float32, device="cpu")
    simulate_series(_arrays(markets), INDUSTRIES, noise.seeds(len(out)), out.numpy())
    return out


def _arrays(markets: Markets) -> list[Array]:
    return [tensor.contiguous().numpy() for tensor in markets]
