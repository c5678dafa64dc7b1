"""What the factor network draws, and a simulation turns into returns."""

from typing import NamedTuple

from corrfast.engine.layers import Tensor


class Markets(NamedTuple):
    """All but the daily shocks. Each day has one for every factor, asset and industry."""

    volatility: Tensor  # (markets, 3, days): of the market factor, the other factors and the rest
    loadings: Tensor  # (markets, assets, factors); factor 0 is the market
    residuals: Tensor  # (markets, assets, 4): length, and weights of z, z^3 and the industry's z
    industries: Tensor  # (markets, assets); each market numbers those that it has from 0
    twins: Tensor  # (2, pairs): places among all markets' assets, market by market
    pulls: Tensor  # (pairs,): how far the second twin moves towards the first


INDUSTRIES = 72
