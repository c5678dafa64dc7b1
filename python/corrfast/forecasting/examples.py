"""Batches of histories and their futures, drawn at random from tables of returns."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corrfast.engine.arguments import USUAL_WINDOW, Array
from corrfast.forecasting.features import Features, measure, prepare
from corrfast.forecasting.inputs import LEAST_DAYS, LEAST_MOVES, LONGEST_HORIZON
from corrfast.forecasting.weighting import MOST_DAYS

_HORIZONS = np.array([1, 3, 5, 10, *[21] * 6, 42, 63, 63, 63, 126, 189, LONGEST_HORIZON])
_LARGEST_MOVE = 25  # scales; a bad tick must not outweigh a batch
_ATTEMPTS = 200


class Batch(NamedTuple):
    """Examples with the same number of assets and horizon."""

    features: Features
    futures: Array  # (examples, horizon, n), over the scales
    scales: Array  # (examples, n), over their mean
    hedges: Array  # (examples, n): the last year's minimum-variance portfolios, times the scales


class Market:
    """A table of log returns, with running counts that say quickly which assets can be drawn."""

    def __init__(self, returns: Array) -> None:
        self.returns = np.ascontiguousarray(returns, np.float64)
        padded = np.pad(self.returns, ((1, 0), (0, 0)))
        self._moves = (np.abs(padded) > 0).cumsum(0, dtype=np.int32)
        self._gaps = np.isnan(padded).cumsum(0, dtype=np.int32)

    def usable(self, origin: int, horizon: int) -> Array:
        """The assets that trade before the origin, and all through the horizon."""
        moves, end = self._moves, origin + horizon
        trading = moves[origin] - moves[origin - LEAST_DAYS] >= LEAST_DAYS // 2
        trading &= moves[origin] > moves[origin - 5]
        trading &= moves[end] - moves[origin] >= horizon // 2
        return np.flatnonzero(trading & (self._gaps[end] - self._gaps[origin] <= horizon // 12))


def draw_batch(
    markets: Sequence[Market],
    rng: np.random.Generator,
    most_assets: int,
    entries: int,
) -> Batch:
    """About `entries` assets in all, from one market. Wider markets are drawn more often."""
    odds = np.sqrt([market.returns.shape[1] for market in markets])
    for _ in range(_ATTEMPTS):
        market = markets[rng.choice(len(markets), p=odds / odds.sum())]
        days, width = market.returns.shape
        horizon = int(rng.choice(_HORIZONS[(days - LEAST_DAYS) // 3 >= _HORIZONS]))
        widest = min(width, most_assets)
        n = round(widest ** (rng.random() ** 0.5))
        if rng.random() < 0.15:  # a market factor means something else among so few
            n = min(int(rng.choice([1, 1, 2, 2, 3])), width)
        wanted, examples = int(np.clip(entries // n, 2, 24)), []
        for _ in range(4 * wanted):
            # Recent years are more like the coming ones.
            origin = round(LEAST_DAYS + (days - horizon - LEAST_DAYS) * rng.random() ** 0.6)
            if len(usable := market.usable(origin, horizon)) >= n:
                examples.append(_example(market, origin, horizon, usable, n, rng))
            if len(examples) == wanted:
                features, *rest = zip(*examples, strict=True)
                stacked = Features(*map(np.stack, zip(*features, strict=True)))
                return Batch(stacked, *map(np.stack, rest))
    raise ValueError(
        f"the tables hold too few stretches in which an asset trades for {LEAST_DAYS} rows and on"
    )


def _example(
    market: Market, origin: int, horizon: int, usable: Array, n: int, rng: np.random.Generator
) -> tuple[Features, Array, Array, Array]:
    days = int(rng.integers(500, MOST_DAYS + 1))
    if rng.random() < 0.3:
        days = round(LEAST_DAYS * (500 / LEAST_DAYS) ** rng.random())
    rows = market.returns[max(origin - days, 0) : origin + horizon]
    block = rows[:, rng.choice(usable, n, replace=False)]
    # Users bring what the tables lack, so some examples are altered to look like it.
    if rng.random() < 0.2 and n <= 40:
        block = _with_funds(block, rows[:, rng.permutation(usable)[:60]], horizon, rng)
    if rng.random() < 0.06:
        block = _steady(len(block), n, rng)
    if rng.random() < 0.15 and n > 1:
        _make_twins(block, rng)
    if rng.random() < 0.05:
        past = block[: -horizon - 1]
        past[rng.random(past.shape) < rng.uniform(0, 0.3)] = np.nan
    if rng.random() < 0.15:
        _make_young(block[:-horizon], rng)
    history = prepare(block[:-horizon])
    scales = np.maximum(history.scales, 1e-300)
    future = np.nan_to_num(block[-horizon:, history.order] / scales)
    scales = (scales / scales.mean()).astype(np.float32)
    year = history.scaled[-USUAL_WINDOW:] * scales
    gram = year.T @ year
    gram += np.diag(0.05 * gram.diagonal() + 0.05 * gram.diagonal().mean())
    return (
        measure(history, horizon, 1),
        future.clip(-_LARGEST_MOVE, _LARGEST_MOVE).astype(np.float32),
        scales,
        np.linalg.solve(gram, np.ones_like(scales)) * scales,
    )


def _with_funds(block: Array, others: Array, horizon: int, rng: np.random.Generator) -> Array:
    """Mixes some assets with baskets of others, since books hold funds that overlap closely."""
    n, others = block.shape[1], np.nan_to_num(others)
    past, past_others = np.nan_to_num(block[:-horizon]), others[:-horizon]
    closeness = past.T @ past_others / (np.linalg.norm(past_others, axis=0) + 1e-300)
    members = (-closeness).argsort(1).argsort(1) < rng.integers(2, 20, (n, 1))
    baskets = others @ (members / members.sum(1, keepdims=True)).T
    own = np.where(rng.random(n) < rng.uniform(0.2, 1.5), rng.uniform(0.03, 0.4, n), 1)
    return own * block + (1 - own) * baskets


def _steady(days: int, n: int, rng: np.random.Generator) -> Array:
    """A market that never changes, with any factors or none. The tables show nothing like it."""
    factors, groups = rng.integers(4), rng.integers(1, 12)
    loadings = rng.normal(0, rng.uniform(0, 0.8), (factors, n))
    loadings[:1] += rng.exponential(0.8)
    returns = rng.standard_normal((days, factors)) @ loadings
    industries = rng.standard_normal((days, groups))[:, rng.integers(groups, size=n)]
    returns += industries * max(rng.uniform(-1, 1.5), 0)
    returns += rng.standard_t(rng.choice([4, 6, 100, 100]), (days, n))
    return returns * rng.lognormal(0, rng.uniform(0, 0.6), n)


def _make_twins(block: Array, rng: np.random.Generator) -> None:
    """A few assets become close trackers of others, as share classes are."""
    n = block.shape[1]
    for first in range(0, 2 * int(rng.integers(1, 2 + min(n // 8, 4))), 2):
        own = 0.5 * 20 ** -rng.random()
        block[:, first] = own * block[:, first] + (1 - own) * block[:, first + 1]


def _make_young(past: Array, rng: np.random.Generator) -> None:
    for asset in np.flatnonzero(rng.random(past.shape[1]) < rng.uniform(0, 0.4)):
        past[: -round(LEAST_MOVES * 30 ** rng.random()), asset] = np.nan
