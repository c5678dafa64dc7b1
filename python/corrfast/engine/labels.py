"""The dates and names of matrices: read off the input, matched by name, and put on results."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.tables import as_array, as_frame, is_instance, values_of
from corrfast.engine.wording import when

if TYPE_CHECKING:
    import pandas as pd
    import xarray as xr

_DATED = ("datetime64", "datetime", "date", "period")

type Names = pd.Index[Any]
type Axis = tuple[Any, Names | None]  # a dimension and its labels

# Results take labels from their input, and these are the forms that they can then have.
type PerMatrix = Array | pd.Series[float] | xr.DataArray
type PerAsset = Array | pd.Series[Any] | pd.DataFrame | xr.DataArray
type Stack = Array | xr.DataArray
type PerPair = Array | pd.DataFrame | xr.DataArray


@dataclass(frozen=True)
class Labels:
    names: Names | None
    leading: tuple[Axis, ...] = ()
    attrs: dict[Any, Any] = field(default_factory=dict)
    is_frame: bool = False  # one matrix in a table, whose results are then tables too

    def on(self, values: Any, *trailing: Axis) -> Any:
        """Up to two axes make a Series or a DataFrame, and more a DataArray."""
        axes = (*self.leading, *trailing)
        if len(axes) > 2:
            return data_array(values, axes, self.attrs)
        pandas, indexes = sys.modules["pandas"], [index for _, index in axes]
        if len(axes) == 2:
            frame = pandas.DataFrame(values, *indexes, copy=False)
            frame.attrs = self.attrs
            return frame
        return pandas.Series(values, *indexes, copy=False) if axes else values

    def on_pairs(self, values: Array, names: Names | None) -> Any:
        axes = (("asset", names), ("other", names))
        if self.is_frame and not self.leading:
            return self.on(values, *axes)
        return data_array(values, (*self.leading, *axes), self.attrs)

    def repeated(self, values: Array, dim: str) -> Labels:
        if values.ndim == 1:
            return replace(self, leading=((dim, sys.modules["pandas"].Index(values, name=dim)),))
        return replace(self, leading=tuple((f"{dim}_{i}", None) for i in range(values.ndim)))

    def rows(self) -> Names | None:
        """A label for each matrix."""
        if not self.leading or any(index is None for _, index in self.leading):
            return None
        dims, indexes = zip(*self.leading, strict=True)
        if len(indexes) == 1:
            return indexes[0]
        return sys.modules["pandas"].MultiIndex.from_product(indexes, names=dims)

    def name_of(self, place: tuple[int, ...]) -> str | None:
        """That of one matrix, for an error."""
        parts = [
            when(index[at]) if dim == "date" else f"{dim} {when(index[at])}"
            for (dim, index), at in zip(self.leading, place, strict=True)
            if index is not None
        ]
        return f"the matrix of {', '.join(parts)}" if parts else None

    def aligned(self, given: Any, what: str, per_asset: bool = True) -> Array:
        """Values for each asset or each matrix. Those that have labels are picked by label."""
        pandas = sys.modules["pandas"]
        if isinstance(given, Mapping):
            given = pandas.Series(given)
        elif is_instance(given, "xarray", "DataArray") and given.indexes and given.ndim < 3:
            given = given.transpose(..., "asset", missing_dims="ignore").to_pandas()
        if isinstance(given, pandas.DataFrame):
            dates = self.leading[0][1] if len(self.leading) == 1 else None
            rows = positions(dates, given.index, what)
            return values_of(given)[rows][:, positions(self.names, given.columns, what)]
        if isinstance(given, pandas.Series):
            wanted = self.names if per_asset else self.rows()
            return values_of(given.to_frame())[positions(wanted, given.index, what), 0]
        return as_array(given)

    def aligned_stack(self, given: Any, what: str) -> Array:
        """The values of a DataArray with a matrix for each of these."""
        values, own = _from_data_array(given, False)
        theirs = [*(index for _, index in own.leading), own.names, own.names]
        ours = [*(index for _, index in self.leading), self.names, self.names]
        for axis, (wanted, offered) in enumerate(zip(ours[::-1], theirs[::-1], strict=False)):
            if offered is not None:
                values = values[(..., positions(wanted, offered, what), *[slice(None)] * axis)]
        return values


def positions(wanted: Names | None, offered: Names, what: str) -> Array | slice:
    """Where each wanted label stands among the offered ones."""
    if wanted is None or wanted.equals(offered):
        return slice(None)
    if not offered.is_unique:
        raise ValueError(f"{what} has several entries for {when(offered[offered.duplicated()][0])}")
    places = offered.get_indexer(wanted)
    if (places < 0).any():
        raise ValueError(f"{what} has no entry for {when(wanted[int(places.argmin())])!r}")
    return places


def data_array(values: Array, axes: tuple[Axis, ...], attrs: Mapping[Any, Any]) -> xr.DataArray:
    import xarray as xr

    coords = {
        dim: (dim, index.to_flat_index().rename(dim)) for dim, index in axes if index is not None
    }
    return xr.DataArray(values, coords, [dim for dim, _ in axes], attrs=dict(attrs))


def labelled_stack(
    values: Array, dates: Names | None, names: Names | None, window: int | None
) -> xr.DataArray:
    """Matrices as a DataArray with the dimensions ("date", "asset", "other")."""
    axes = (("date", dates), ("asset", names), ("other", names))
    return data_array(values, axes, {} if window is None else {"window": window})


def unwrap_matrices(source: Any, packed: bool | None) -> tuple[Array, Labels | None]:
    if is_instance(source, "xarray", "DataArray"):
        return _from_data_array(source, packed)
    if (frame := as_frame(source)) is None:
        return as_array(source), None
    if packed is not False and (names := _names_of_pairs(frame.columns)) is not None:
        return values_of(frame), Labels(names, (("date", frame.index),), dict(frame.attrs))
    if packed or (packed is None and _is_packed_sample(frame)):
        is_stack = _is_packed_sample(frame)
        return values_of(frame), Labels(
            None, (("date", None),), dict(frame.attrs)
        ) if is_stack else None
    if is_stacked(frame):
        return _from_stacked(frame)
    return _from_frame(frame)


def pairs_of(names: Names | None, n: int) -> Names:
    """Those of a packed triangle."""
    if names is None:
        return sys.modules["pandas"].RangeIndex(n * (n - 1) // 2, name="pair")
    flat = names.to_flat_index()
    sides = [flat[side] for side in np.triu_indices(n, 1)]
    return sys.modules["pandas"].MultiIndex.from_arrays(sides, names=["asset", "other"])


def _is_packed_sample(frame: pd.DataFrame) -> bool:
    """What `pack` makes of a stack without names."""
    return frame.columns.name == "pair" and "window" in frame.attrs


def _names_of_pairs(pairs: Names) -> Names | None:
    if list(pairs.names) != ["asset", "other"]:
        return None
    names = pairs.get_level_values(0)[:1].append(pairs.unique(1))
    return names if pairs_of(names, len(names)).equals(pairs) else None


def holds_matrices(frame: pd.DataFrame) -> bool:
    """Whether it has the form of one matrix, a stack or a packed stack, and not that of returns."""
    if is_stacked(frame) or _is_packed_sample(frame) or _names_of_pairs(frame.columns) is not None:
        return True
    frame = _with_names_as_index(frame)
    return frame.shape[0] == frame.shape[1] and frame.index.inferred_type not in _DATED


def _with_names_as_index(frame: pd.DataFrame) -> pd.DataFrame:
    """polars and Arrow have no index, and so keep the names in a column."""
    if frame.shape[1] == len(frame) + 1 and frame.dtypes.iloc[0].kind in "OU":
        return frame.set_index(frame.columns[0])
    return frame


def is_stacked(frame: pd.DataFrame) -> bool:
    """Whether it has a block of rows for each date, as `rolling().cov()` gives."""
    if frame.index.nlevels != frame.columns.nlevels + 1:
        return False
    return bool(
        frame.columns.get_level_values(-1).isin(frame.index.unique(frame.columns.nlevels)).any()
    )


def _from_data_array(array: xr.DataArray, packed: bool | None) -> tuple[Array, Labels]:
    if "asset" in array.dims and "other" in array.dims:
        array = array.transpose(..., "asset", "other")
    axes = tuple((dim, array.indexes.get(dim)) for dim in array.dims)
    values = array.to_numpy()
    if packed or array.ndim < 2 or array.shape[-1] != array.shape[-2]:
        return values, Labels(None, axes[:-1] if array.ndim > 1 else (), array.attrs)
    (_, rows), (_, columns) = axes[-2:]
    if rows is not None and columns is not None and not rows.equals(columns):
        values = values[..., _matching(rows, columns)]
    return values, Labels(columns if rows is None else rows, axes[:-2], array.attrs)


def _from_frame(frame: pd.DataFrame) -> tuple[Array, Labels]:
    """Rows or columns that are only numbered take the names of the others."""
    import pandas as pd

    frame = _with_names_as_index(frame)
    if frame.shape[0] != frame.shape[1]:
        raise ValueError(
            f"expected a square DataFrame, got shape {frame.shape}; `sample_correlations` makes "
            "matrices from returns, and rows of triangles need packed=True"
        )
    rows, names, values = frame.index, frame.columns, values_of(frame)
    if not rows.equals(names):
        numbers = pd.RangeIndex(len(rows))
        if (
            isinstance(names, pd.RangeIndex)
            and names.equals(numbers)
            and not rows.isin(names).all()
        ):
            names = rows
        elif not rows.equals(numbers) or names.isin(rows).all():
            values = values[_matching(names, rows)]
    return values, Labels(names, (), dict(frame.attrs), is_frame=True)


def _matching(names: Names, others: Names) -> Array:
    """The order that turns `others` into `names`. The ticker 7203 may be text on one side only."""
    ours, theirs = (index.to_flat_index().map(str) for index in (names, others))
    if ours.equals(theirs):
        return np.arange(len(ours))
    if len(odd := ours.symmetric_difference(theirs, sort=False)):
        raise ValueError(
            f"the rows and the columns of a matrix must have the same names, and {odd[0]!r} is "
            "among only one of them"
        )
    if not (ours.is_unique and theirs.is_unique):
        raise ValueError("rows and columns in different orders cannot be matched, as names repeat")
    return theirs.get_indexer(ours)


def _from_stacked(frame: pd.DataFrame) -> tuple[Array, Labels]:
    import pandas as pd

    names, n = frame.columns, frame.shape[1]
    index: Any = frame.index
    codes, dates = pd.factorize(index.get_level_values(0))
    if not names.is_unique:
        raise ValueError(f"several columns have the name {names[names.duplicated()][0]!r}")
    places = names.get_indexer(index.droplevel(0))
    if (places < 0).any():
        raise ValueError(f"the row {index[int(places.argmin())][1]!r} has no column of its name")
    values, rows = values_of(frame), codes * n + places
    if len(rows) != len(dates) * n or (np.diff(rows) != 1).any():
        if not index.is_unique:
            date, *_, name = index[index.duplicated()][0]
            raise ValueError(f"{name!r} has several rows on {when(date)}")
        values, given = np.full((len(dates) * n, n), np.nan, values.dtype), values
        values[rows] = given
    leading = (("date", dates.rename(index.names[0])),)
    # The attributes are those of the returns, which pandas may have passed on.
    return values.reshape(len(dates), n, n), Labels(names, leading)
