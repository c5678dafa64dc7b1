"""Exposures and returns, checked and paired."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array, whole_number
from corrfast.engine.beta import MOST_FACTORS

Returns: TypeAlias = ArrayLike | pd.DataFrame
Exposures: TypeAlias = Returns | Mapping[Any, Returns]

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
        if isinstance(x, pd.Series):
            x = x.to_frame().T
        elif not isinstance(x, pd.DataFrame | Mapping):
            x = _floats("x_new", x)
            one_row = x.ndim == 1 or (not self.single and x.shape == (len(self.assets), len(given)))
            x = x[None] if one_row else x
        tables, _ = _by_factor(x, self.assets)
        if len(tables) != len(given):
            raise ValueError(f"x_new must have {len(given)} factors, as x had, not {len(tables)}")
        named = [name for name in tables if isinstance(name, str)]
        if len(given) > 1 and named and isinstance(given[0], str):
            if absent := [name for name in given if name not in tables]:
                raise ValueError(f"x_new lacks the factor {absent[0]!r}")
            tables = {name: tables[name] for name in given}
        frames = [table for table in tables.values() if isinstance(table, pd.DataFrame)]
        if frames and self.labelled:
            if len(absent_assets := self.assets.difference(_union(frames, "columns"))):
                raise ValueError(f"x_new lacks the asset {absent_assets[0]!r}")
            rows = _union(frames, "index")
        else:
            rows = pd.RangeIndex(len(next(iter(tables.values()))))
        return _stack("x_new", tables, rows, self.assets, self.labelled, self.constant)


def pair(x: Exposures, y: Returns, lag: int = 0, constant: bool = False) -> Panel:
    """Align by date and asset where both sides have labels, and by position where not."""
    lag = whole_number("lag", lag, 0)
    labelled = isinstance(y, pd.DataFrame | pd.Series)
    if not labelled and (y := _floats("y", y)).ndim != 2:
        raise ValueError(f"y must have the shape (periods, assets), not {np.shape(y)}")
    returns = _unique("y", pd.DataFrame(y))  # type: ignore[arg-type]
    tables, single = _by_factor(x, returns.columns)
    frames = [table for table in tables.values() if isinstance(table, pd.DataFrame)]
    if labelled and frames:
        returns = _overlap(returns, _union(frames, "index"), _union(frames, "columns"), lag)
    elif isinstance(returns.index, pd.DatetimeIndex) and not returns.index.is_monotonic_increasing:
        raise ValueError("the dates of y must ascend, since x has no dates to sort it by")
    if constant and CONSTANT in tables:
        raise ValueError(f"x already has a factor named {CONSTANT!r}")
    factors = pd.Index([*tables, *[CONSTANT] * constant])
    check_size(*returns.shape, len(factors))
    if len(returns) - lag < 2:
        raise ValueError(f"at least 2 periods are needed; there are {len(returns)}, with lag={lag}")

    exposures = _stack("x", tables, returns.index, returns.columns, labelled, constant)
    values = _floats("y", returns)
    _check_range("y", values, returns.index, returns.columns)
    kept = len(returns) - lag
    return Panel(
        exposures[:kept],
        values[lag:],
        exposures[kept:],
        returns.index[lag:],
        returns.columns,
        factors,
        lag,
        constant,
        single and not constant,
        labelled,
    )


def check_size(periods: int, assets: int, factors: int) -> None:
    if not 1 <= assets <= MOST_ASSETS:
        raise ValueError(f"there must be 1 to {MOST_ASSETS} assets, a column each, not {assets:,}")
    if not 1 <= factors <= MOST_FACTORS:
        raise ValueError(f"there must be 1 to {MOST_FACTORS} factors, not {factors:,}")
    if periods > (most := MOST_WORK // factors**2):
        raise ValueError(f"with {factors} factors the limit is {most:,} periods, not {periods:,}")


def _by_factor(x: Exposures, assets: pd.Index) -> tuple[dict[Hashable, Any], bool]:
    """A DataFrame or a 2-D array for each factor; and whether `x` had no axis of factors."""
    if isinstance(x, Mapping):
        if not x:
            raise ValueError("x has no factors")
        return {name: _table(f"x[{name!r}]", table) for name, table in x.items()}, False
    if isinstance(x, pd.DataFrame):
        if x.columns.nlevels == 1 and not x.columns.isin(assets).any():
            parts = [tuple(str(column).split(".", 1)) for column in x.columns]
            if parts and all(len(part) == 2 for part in parts):
                x = x.set_axis(pd.MultiIndex.from_tuples(parts), axis=1)
        if x.columns.nlevels == 2:
            if (
                not x.columns.get_level_values(1).isin(assets).any()
                and x.columns.get_level_values(0).isin(assets).any()
            ):
                x = x.swaplevel(axis=1)
            return _by_factor({name: x[name] for name in x.columns.unique(0)}, assets)
    elif not isinstance(x, pd.Series) and (array := _floats("x", x)).ndim == 3:
        return _by_factor(dict(enumerate(np.moveaxis(array, 2, 0))), assets)
    return {0: _table("x", x)}, True


def _table(name: str, table: Any) -> "pd.DataFrame | Array":
    if isinstance(table, pd.DataFrame | pd.Series):
        return _unique(name, pd.DataFrame(table))
    if (array := _floats(name, table)).ndim != 2:
        raise ValueError(
            f"{name} must have a row per period and a column per asset, not the shape {array.shape}"
        )
    return array


def _unique(name: str, table: pd.DataFrame) -> pd.DataFrame:
    for kind, labels in (("row", table.index), ("column", table.columns)):
        if labels.has_duplicates:
            raise ValueError(
                f"{name} has more than one {kind} for {labels[labels.duplicated()][0]}"
            )
    return table


def _union(frames: list[pd.DataFrame], axis: str) -> pd.Index:
    first, *others = (getattr(frame, axis) for frame in frames)
    return first.append(others).unique().sort_values() if axis == "index" else first.append(others)


def _overlap(returns: pd.DataFrame, dates: pd.Index, assets: pd.Index, lag: int) -> pd.DataFrame:
    """The returns that the exposures span. Dates in between stay, to keep their spacing."""
    returns = returns.sort_index()
    shared = np.flatnonzero(returns.index.isin(dates))
    columns = returns.columns.isin(assets)
    for kind, found, ours, theirs in (
        ("date", shared.size, returns.index, dates),
        ("asset", columns.any(), returns.columns, assets),
    ):
        if not found:
            raise ValueError(
                f"x and y have no {kind} in common: x has {list(map(str, theirs[:2]))} and "
                f"y has {list(map(str, ours[:2]))}"
            )
    if 2 * shared.size <= shared[-1] - shared[0]:
        raise ValueError(
            f"x has only {shared.size} of the {shared[-1] - shared[0] + 1} dates of y that it "
            "spans; bring both to the same frequency"
        )
    return returns.iloc[shared[0] : shared[-1] + 1 + lag].loc[:, columns]


def _stack(
    name: str,
    tables: dict[Hashable, Any],
    rows: pd.Index,
    assets: pd.Index,
    by_label: bool,
    constant: bool,
) -> Array:
    shape = len(rows), len(assets)
    stacked = np.ones((*shape, len(tables) + constant))
    for factor, table in enumerate(tables.values()):
        if by_label and isinstance(table, pd.DataFrame):
            table = table.reindex(index=rows, columns=assets)
        if table.shape != shape:
            raise ValueError(
                f"{name} must have {shape[0]} periods and {shape[1]} assets, not {table.shape}"
            )
        values = _floats(name, table)
        _check_range(name, values, rows, assets)
        stacked[..., factor] = np.nan_to_num(values)
    return stacked


def _floats(name: str, values: Any) -> Array:
    """A float64 copy, with NaN for what is masked or missing."""
    if hasattr(values, "detach"):  # a torch tensor
        values = values.detach().cpu().double()
    try:
        if isinstance(values, pd.DataFrame):
            if any(dtype.kind in "cmM" for dtype in values.dtypes):
                raise TypeError(
                    "a column holds dates or complex numbers; dates belong in the index"
                )
            return values.to_numpy(np.float64, copy=True, na_value=np.nan)
        masked: Any = np.ma.asarray(values)
        if masked.dtype.kind in "cmM":
            raise TypeError(f"its dtype is {masked.dtype}")
        return masked.astype(np.float64).filled(np.nan)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold real numbers: {error}") from None


def _check_range(name: str, values: Array, rows: pd.Index, assets: pd.Index) -> None:
    if (huge := np.abs(values) > 1e30).any():
        row, column = np.argwhere(huge)[0]
        raise ValueError(
            f"{name} is {values[row, column]} in period {rows[row]} for asset {assets[column]}; "
            "values must be finite and of ordinary size, and a missing one is NaN"
        )
