"""Any array, tensor or table as plain numbers and labels. pandas loads only once a table is met."""

import re
import sys
import warnings
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.wording import when

if TYPE_CHECKING:
    import pandas as pd

_DATE_HEADINGS = ("date", "dates", "datetime", "timestamp", "time")
_COMPACT_DATE = re.compile(r"(1[89]|2[01])\d{6}")
_WRITTEN_DATE = re.compile(r"\d{4}-\d\d|\d+[-/.]\w+[-/.]\d+|\d+ [A-Za-z]+ \d+|[A-Za-z]+ \d+, \d+")


class Table(NamedTuple):
    values: Array  # real numbers, with a row per period in order of time
    dates: pd.Index[Any] | None  # the labels of the rows, which need not be dates
    names: pd.Index[Any] | None
    attrs: dict[Any, Any]


def is_instance(value: object, module: str, name: str) -> bool:
    """Like isinstance, without importing the module."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name, ()))


def is_table(source: object) -> bool:
    """Whether it is a pandas, polars or Arrow table."""
    return (
        is_instance(source, "pandas", "DataFrame")
        or is_instance(source, "polars", "LazyFrame")
        or (hasattr(source, "to_pandas") and hasattr(source, "schema"))
    )


def as_frame(source: Any) -> pd.DataFrame | None:
    """A table, or a DataArray with two axes, as it stands; None for anything else."""
    if is_instance(source, "pandas", "DataFrame"):
        return source
    if is_instance(source, "xarray", "DataArray") and source.ndim == 2:
        frame = source.to_pandas()
        frame = frame.T if frame.columns.dtype.kind == "M" else frame
        frame.attrs = dict(source.attrs)
        return frame
    if is_instance(source, "polars", "LazyFrame"):
        source = source.collect()
    return source.to_pandas() if is_table(source) else None


def as_array(source: Any) -> Array:
    """On the host, with NaN for masked entries."""
    if isinstance(source, float | int) or type(source) is np.ndarray:
        return np.asarray(source)
    if is_instance(source, "torch", "Tensor"):
        source = source.detach().resolve_neg().cpu()
        return (source.float() if str(source.dtype) == "torch.bfloat16" else source).numpy()
    if is_instance(source, "numpy.ma", "MaskedArray") and source.mask.any():
        return source.astype(np.result_type(source, np.float32)).filled(np.nan)
    return np.asarray(source)


def values_of(frame: pd.DataFrame, kinds: str = "fiu") -> Array:
    """In float32 if every column is, and otherwise in float64."""
    dtypes: set[Any] = set(frame.dtypes.tolist())
    if any(dtype.kind not in kinds for dtype in dtypes):
        from pandas.api.types import infer_dtype

        numeric = ("floating", "integer", "mixed-integer-float", "decimal", "empty")
        for name, column in frame.items():
            if column.dtype.kind not in kinds and infer_dtype(column) not in numeric:
                raise TypeError(f"column {name!r} holds {column.dtype}, not numbers")
    wanted = np.float32 if dtypes == {np.dtype(np.float32)} else np.float64
    if all(isinstance(dtype, np.dtype) and dtype.kind != "O" for dtype in dtypes):
        return frame.to_numpy(wanted)
    return frame.to_numpy(wanted, na_value=np.nan)


def unwrap_table(source: Any, kinds: str = "fiu") -> Table:
    """A table or Series has its column of dates made its index, and its rows put in order of time.

    An array keeps its shape, whatever that is. `kinds` are the dtypes that count as numbers.
    """
    if type(source) is np.ndarray:
        return Table(_real(source, kinds), None, None, {})
    if is_instance(source, "pandas", "Series") or is_instance(source, "polars", "Series"):
        source = source.to_frame()
    if (frame := as_frame(source)) is None:
        return Table(_real(as_array(source), kinds), None, None, {})
    dated = _in_order_of_time(_with_dates_as_index(frame))
    return Table(values_of(dated, kinds), dated.index, dated.columns, dict(frame.attrs))


def _real(values: Array, kinds: str) -> Array:
    if values.dtype.kind not in kinds:
        raise TypeError(f"expected real numbers, got dtype {values.dtype}")
    return values


def _with_dates_as_index(frame: pd.DataFrame) -> pd.DataFrame:
    import pandas as pd

    if (dates := _as_dates(frame.index)) is not None:
        return frame if dates is frame.index else frame.set_axis(dates)
    for place, (name, dtype) in enumerate(frame.dtypes.items()):
        is_named = str(name).lower() in _DATE_HEADINGS
        if dtype.kind == "f":
            continue
        column = pd.Index(frame.iloc[:, place])
        if (dates := _as_dates(column)) is not None or is_named:
            others = frame.iloc[:, np.arange(frame.shape[1]) != place]
            return others.set_axis(column if dates is None else dates)
    return frame


def _as_dates(labels: pd.Index[Any]) -> pd.Index[Any] | None:
    import pandas as pd

    if isinstance(labels, pd.DatetimeIndex | pd.PeriodIndex):
        return labels
    if labels.empty or isinstance(labels, pd.RangeIndex | pd.MultiIndex):
        return None
    if labels.inferred_type in ("date", "datetime", "datetime64"):
        return pd.DatetimeIndex(labels)
    if _COMPACT_DATE.fullmatch(str(labels[0])):
        dates = pd.to_datetime(labels.astype(str), format="%Y%m%d", errors="coerce")
        return None if dates.hasnans else dates
    if isinstance(labels[0], str) and _WRITTEN_DATE.match(labels[0]):
        return _parsed(labels)
    return None


def _parsed(texts: pd.Index[Any]) -> pd.Index[Any]:
    import pandas as pd

    # Offsets change with summer time, and a row belongs to its local day.
    local = texts.str.replace(r"(:\d\d)(Z|[+-]\d\d:?\d\d)$", r"\1", regex=True)
    orders = (False,) if texts[0][:4].isdigit() else (False, True)
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        readings = [pd.to_datetime(local, dayfirst=first, errors="coerce") for first in orders]
    whole = [dates for dates in readings if not dates.hasnans]
    if not whole or not whole[0].equals(whole[-1]):
        raise ValueError(
            f"dates such as {texts[0]!r} cannot be read in one way only; convert them with "
            "pandas.to_datetime, or pass the table through `read_returns`"
        )
    return whole[0]


def _in_order_of_time(frame: pd.DataFrame) -> pd.DataFrame:
    """Rows with other labels than dates keep their order."""
    import pandas as pd

    dates = frame.index
    is_dated = isinstance(dates, pd.DatetimeIndex | pd.PeriodIndex)
    if not (is_dated or (str(dates.name).lower() in _DATE_HEADINGS and dates.dtype.kind in "iu")):
        return frame
    if dates.hasnans:
        raise ValueError(f"row {int(dates.isna().argmax())} has no date")
    if not dates.is_unique:
        raise ValueError(
            f"{when(dates[dates.duplicated()][0])} has several rows; give each date one row and "
            "each asset a column, as `read_returns` does"
        )
    return frame if dates.is_monotonic_increasing else frame.sort_index()
