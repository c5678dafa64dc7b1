"""Exposures and returns, checked and paired."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array, whole_number
from corrfast.engine.beta import MOST_FACTORS
from corrfast.engine.tables import is_table
from corrfast.gp.inputs import (
    Exposures,
    Input,
    Returns,
    check_positions,
    check_shared,
    read_input,
    shared_span,
    unwrapped,
)

type Factors = dict[Hashable, Input]

MOST_ASSETS = 100
MOST_WORK = 250_000  # periods times factors squared; keeps one gradient near a second at worst
CONSTANT = "constant"


@dataclass(frozen=True)
class Panel:
    """Row t of `x` explains row t of `y`. A missing exposure is 0 and a missing return NaN."""

    x: Array  # (periods, assets, factors)
    y: Array  # (periods, assets)
    ahead: Array  # (lag, assets, factors): the exposures known for the periods after the last
    periods: pd.Index
    assets: pd.Index
    factors: pd.Index
    lag: int
    constant: bool  # whether the last factor was added, with exposures of 1
    single: bool  # whether results go without an axis of factors
    labelled: bool  # whether the assets have names

    def future_exposures(self, x: Exposures) -> Array:
        """(rows, assets, factors) from exposures in any form that `pair` takes, or from one row."""
        given = self.factors[: len(self.factors) - self.constant]
        tables, _ = _by_factor("x_new", self._as_rows(x, len(given)), self.assets)
        if len(tables) != len(given):
            raise ValueError(f"x_new must have {len(given)} factors, as x had, not {len(tables)}")
        named = [name for name in tables if isinstance(name, str)]
        if len(given) > 1 and named and isinstance(given[0], str):
            if absent := [name for name in given if name not in tables]:
                raise ValueError(f"x_new lacks the factor {absent[0]!r}")
            tables = {name: tables[name] for name in given}
        tables = _named_for(self.assets, tables)
        frames = [table.frame for table in tables.values() if table.has_names and self.labelled]
        if frames:
            if len(absent_assets := self.assets.difference(_all_assets(frames))):
                raise ValueError(f"x_new lacks the asset {absent_assets[0]!r}")
            rows = _all_dates(frames)
        else:
            rows = pd.RangeIndex(len(next(iter(tables.values())).frame))
        aligned = [
            table.frame.reindex(index=rows, columns=self.assets)
            if table.has_names and self.labelled
            else table.frame
            for table in tables.values()
        ]
        return _stack("x_new", aligned, len(rows), len(self.assets), self.constant)

    def _as_rows(self, x: Exposures, factors: int) -> Exposures:
        """A lone row gets its axis of periods. For a lone asset, a series runs along that axis."""
        several = len(self.assets) > 1
        if isinstance(x, pd.Series):
            return x.to_frame().T if several or (factors > 1) else x
        if isinstance(x, Mapping) or is_table(x):
            return x
        values = np.atleast_1d(unwrapped("x_new", x).values)
        if values.ndim == 1:
            return values[None] if several else values
        is_row = not self.single and values.shape == (len(self.assets), factors)
        return values[None] if is_row else values


def pair(x: Exposures, y: Returns, lag: int = 0, constant: bool = False) -> Panel:
    """Align by date and asset where both sides have labels, and by position where not."""
    lag = whole_number("lag", lag, 0)
    given = read_input("y", y)
    tables, single = _by_factor("x", x, given.frame.columns)
    _check_no_market(tables, given)
    tables = _named_for(given.frame.columns, tables)
    returns = _overlap(tables, given, lag)
    if constant and CONSTANT in tables:
        raise ValueError(f"x already has a factor named {CONSTANT!r}")
    factors = pd.Index([*tables, CONSTANT] if constant else [*tables])
    check_size(*returns.shape, len(factors))
    if len(returns) - lag < 2:
        raise ValueError(f"at least 2 periods are needed; there are {len(returns)}, with lag={lag}")

    aligned = [
        table.frame.reindex(
            index=returns.index if table.aligns_with(given) else None,
            columns=returns.columns if table.has_names and given.has_names else None,
        )
        for table in tables.values()
    ]
    exposures, kept = _stack("x", aligned, *returns.shape, constant), len(returns) - lag
    return Panel(
        exposures[:kept],
        returns.to_numpy()[lag:],
        exposures[kept:],
        returns.index[lag:],
        returns.columns,
        factors,
        lag,
        constant,
        single and not constant,
        given.has_names,
    )


def check_size(periods: int, assets: int, factors: int) -> None:
    if not 1 <= assets <= MOST_ASSETS:
        raise ValueError(f"there must be 1 to {MOST_ASSETS} assets, a column each, not {assets:,}")
    if not 1 <= factors <= MOST_FACTORS:
        raise ValueError(f"there must be 1 to {MOST_FACTORS} factors, not {factors:,}")
    if periods > (most := MOST_WORK // factors**2):
        raise ValueError(f"with {factors} factors the limit is {most:,} periods, not {periods:,}")


def _by_factor(name: str, x: Exposures, assets: pd.Index) -> tuple[Factors, bool]:
    """A table for each factor; and whether `x` had no axis of factors."""
    if isinstance(x, Mapping):
        if not x:
            raise ValueError(f"{name} has no factors")
        return {key: read_input(f"{name}[{key!r}]", table) for key, table in x.items()}, False
    if not is_table(x) and (values := unwrapped(name, x).values).ndim == 3:
        return _by_factor(name, dict(enumerate(np.moveaxis(values, 2, 0))), assets)
    table = read_input(name, x)
    if table.is_series or (nested := _factor_first(table.frame, assets)) is None:
        return {0: table}, True
    return {
        key: replace(table, frame=pd.DataFrame(nested[key])) for key in nested.columns.unique(0)
    }, False


def _factor_first(frame: pd.DataFrame, assets: pd.Index) -> pd.DataFrame | None:
    """With the columns (factor, asset), if its headings name both."""
    if frame.columns.nlevels == 1 and not frame.columns.isin(assets).any():
        parts = [tuple(str(column).split(".", 1)) for column in frame.columns]
        if all(len(part) == 2 for part in parts) and any(assets.isin(part).any() for part in parts):
            frame = frame.set_axis(pd.MultiIndex.from_tuples(parts), axis=1)
    if frame.columns.nlevels != 2:
        return None
    first, second = (frame.columns.get_level_values(level).isin(assets).any() for level in (0, 1))
    return frame.swaplevel(axis=1) if first and not second else frame


def _check_no_market(tables: Factors, y: Input) -> None:
    assets = y.frame.columns
    for table in tables.values():
        is_one_asset = (
            table.has_names and not table.is_series and table.frame.columns.isin(assets).any()
        )
        if table.frame.shape[1] == 1 < len(assets) and not is_one_asset:
            raise ValueError(
                f"{table.name} is one series and y has {len(assets):,} assets, which would all "
                "share one beta. For each asset's own beta, use gp.betas(y, x); for a shared one, "
                f"give {table.name} a column for each asset"
            )


def _named_for(assets: pd.Index, tables: Factors) -> Factors:
    """A lone series belongs to a lone asset, whatever their names."""
    return {
        key: replace(table, frame=table.frame.set_axis(assets, axis=1))
        if table.frame.shape[1] == len(assets) == 1
        else table
        for key, table in tables.items()
    }


def _overlap(tables: Factors, y: Input, lag: int) -> pd.DataFrame:
    """The returns that the exposures span. Dates in between stay, to keep their spacing."""
    returns = y.frame
    for table in tables.values():
        if not table.aligns_with(y):
            check_positions(table, y)
    if dated := [table.frame for table in tables.values() if table.aligns_with(y)]:
        returns = returns.sort_index()
        span = shared_span("x", _all_dates(dated), "y", returns.index)
        returns = returns.iloc[span.start : span.stop + lag]
    if named := [table.frame for table in tables.values() if table.has_names and y.has_names]:
        check_shared("asset", "x", assets := _all_assets(named), "y", returns.columns)
        returns = returns.loc[:, returns.columns.isin(assets)]
    return returns


def _all_dates(frames: list[pd.DataFrame]) -> pd.Index:
    return frames[0].index.append([frame.index for frame in frames[1:]]).unique().sort_values()


def _all_assets(frames: list[pd.DataFrame]) -> pd.Index:
    return frames[0].columns.append([frame.columns for frame in frames[1:]])


def _stack(
    name: str, frames: list[pd.DataFrame], periods: int, assets: int, constant: bool
) -> Array:
    for frame in frames:
        if frame.shape != (periods, assets):
            raise ValueError(
                f"{name} must have {periods} periods and {assets} assets, not {frame.shape}"
            )
    layers = [np.nan_to_num(frame.to_numpy()) for frame in frames]
    if constant:
        layers.append(np.ones((periods, assets)))
    return np.dstack(layers)
