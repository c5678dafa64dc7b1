"""The risk of a book, from a forecast's scenarios."""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array, Seed, whole_number
from corrfast.engine.wording import counted
from corrfast.forecasting import realised
from corrfast.forecasting.book import asset_names, check_fractions
from corrfast.forecasting.inputs import LogReturns
from corrfast.forecasting.scenarios import Scenarios
from corrfast.forecasting.units import Money, Pace, percent
from corrfast.storage.limits import check_memory

_USUAL_PATHS, _USUAL_TAIL, _MOST_UNASKED_PATHS = 10_000, 100, 1_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Risk:
    """What a book may lose over a forecast's horizon. Printing it shows a summary.

    Every figure is in the unit of the weights: a share of today's capital, or money. Losses are
    positive.

    Attributes
    ----------
    volatility : float
        Of one day, at today's weights: the root of `w @ covariance @ w`.
    volatility_band : (float, float)
        What the coming days realise lies between these in 90% of the scenarios.
    value_at_risk : float
        The least loss among the worst `1 - level` of the scenarios, at the end of the horizon.
    expected_shortfall : float
        The mean loss among them.
    drawdown : float
        The fall from a peak, within the horizon, that `1 - level` of the scenarios reach.
    contributions : DataFrame
        A row per asset, with its `weight` and its parts of the `volatility` and of the
        `expected_shortfall`. The parts sum to the book's figure, and a hedge's are negative.
    profits, drawdowns, volatilities : (count,) arrays
        Those of each scenario.
    level : float
    horizon : int
    """

    volatility: float
    volatility_band: tuple[float, float]
    value_at_risk: float
    expected_shortfall: float
    drawdown: float
    contributions: pd.DataFrame
    profits: Array
    drawdowns: Array
    volatilities: Array
    level: float
    horizon: int
    pace: Pace

    @property
    def yearly_volatility(self) -> float:
        """For 252 rows a year, or as many as the table's dates show."""
        return float(self.pace.yearly(self.volatility))

    @property
    def money(self) -> Money:
        return Money.of(self.contributions["weight"].to_numpy())

    def exposure(self) -> str:
        """The book's long and short sums in words, which show the unit of its weights."""
        weights = self.contributions["weight"].to_numpy()
        sums = {"long": weights.clip(min=0).sum(), "short": -weights.clip(max=0).sum()}
        sides = " and ".join(f"{self.money(size)} {side}" for side, size in sums.items() if size)
        return f"{counted(int(np.count_nonzero(weights)), 'asset')}: {sides}"

    def summary(self) -> list[tuple[str, str, str]]:
        """Each figure's name, its value as text, and what it means."""
        money, level, worst = self.money, percent(self.level), percent(1 - self.level)
        low, high = (money(self.pace.yearly(side)) for side in self.volatility_band)
        span = self.pace.span(self.horizon)
        return [
            (
                "yearly volatility",
                money(self.yearly_volatility),
                f"90% of scenarios realise {low} to {high}",
            ),
            (
                f"{level} value at risk",
                money(self.value_at_risk),
                f"{worst} of scenarios lose this or more in {span}",
            ),
            ("expected shortfall", money(self.expected_shortfall), "the mean loss in those"),
            (
                f"{level} drawdown",
                money(self.drawdown),
                f"{worst} fall this far from a peak on the way",
            ),
        ]

    def __repr__(self) -> str:
        lines = self.summary()
        left, right = (max(len(line[side]) for line in lines) for side in (0, 1))
        return "\n".join(f"{name:<{left}}  {value:>{right}}  {note}" for name, value, note in lines)


def measure_risk(
    history: LogReturns,
    scenarios: Scenarios,
    weights: Array,
    level: float,
    count: int | None,
    rng: Seed,
) -> Risk:
    """`weights` has one for each column of the table, and 0 for absent assets."""
    count, tail = _path_counts(level, count)
    check_fractions(history)
    held = np.flatnonzero(weights)
    check_memory(32 * count + 48 * tail * len(held), f"{count:,} scenarios", "lower count=")
    # At a gross size of 1, neither billions nor tiny weights strain float32.
    gross = np.abs(weights).sum()
    shares, worst = weights[held] / gross, _WorstRows(tail, len(held))
    outcomes, done = np.empty((3, count)), 0
    for batch in scenarios.batches(count, rng):
        paths = batch if len(held) == len(weights) else batch.take(held, axis=2)
        with np.errstate(over="ignore", invalid="ignore"):
            running, positions = realised.profits(paths, shares)
        if not np.isfinite(running).all():
            raise ValueError("these volatilities are too large to compound over the horizon")
        outcomes[:, done : done + len(paths)] = (
            running[:, -1],
            realised.drawdown(running),
            realised.book_volatility(paths, shares),
        )
        worst.add(positions)
        done += len(paths)
    profits, drawdowns, vols = outcomes * gross
    losses = np.zeros(len(weights))
    losses[held] = -gross * worst.rows().mean(0)
    volatility, parts = _volatility_parts(scenarios, weights)
    low, high = np.quantile(vols, realised.BAND).tolist()
    return Risk(
        volatility,
        (low, high),
        float(-np.partition(profits, tail - 1)[tail - 1]),
        float(losses.sum()),
        float(np.partition(drawdowns, -tail)[-tail]),
        pd.DataFrame(
            {"weight": weights, "volatility": parts, "expected_shortfall": losses},
            asset_names(history),
        ),
        profits,
        drawdowns,
        vols,
        float(level),
        scenarios.horizon,
        Pace.of(history.dates, scenarios.model.spacing),
    )


def _path_counts(level: float, count: int | None) -> tuple[int, int]:
    """Those of all paths, and of the worst ones. Rounding keeps 1% of 10,000 at 100."""
    if not isinstance(level, Real) or not 0.5 <= level < 1:
        raise ValueError(
            f"level must be at least 0.5 and below 1, as 0.99 for the worst 1%, not {level!r}"
        )
    share = 1 - float(str(level))  # as it was written, also in float32
    if count is None:
        count = min(max(_USUAL_PATHS, round(_USUAL_TAIL / share)), _MOST_UNASKED_PATHS)
    tail = math.floor(round(share * whole_number("count", count, 1), 6))
    if tail < 1:
        raise ValueError(
            f"none of {count:,} scenarios lies beyond level={level}; raise count= to "
            f"{round(_USUAL_TAIL / share):,}, or lower the level"
        )
    return int(count), tail


def _volatility_parts(scenarios: Scenarios, weights: Array) -> tuple[float, Array]:
    columns, parts = scenarios.estimate.columns, np.zeros(len(weights))
    parts[columns] = weights[columns] * (scenarios.estimate.covariance @ weights[columns])
    volatility = math.sqrt(max(parts.sum(), 0))
    return volatility, parts / (volatility or 1)


class _WorstRows:
    """Keeps the rows with the lowest sums, of all that are added."""

    def __init__(self, count: int, width: int) -> None:
        self._count, self._parts, self._waiting = count, [np.empty((0, width))], 0

    def add(self, rows: Array) -> None:
        self._parts.append(rows)
        self._waiting += len(rows)
        if self._waiting > self._count:
            self._parts, self._waiting = [self.rows()], 0

    def rows(self) -> Array:
        rows = np.concatenate(self._parts)
        return rows[np.argpartition(rows.sum(1), self._count - 1)[: self._count]]
