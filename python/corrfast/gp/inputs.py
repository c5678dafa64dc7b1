"""Tables as they come in, and the rules by which the rows of two are paired."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from corrfast.engine.tables import Table, as_frame, unwrap_table, values_of
from corrfast.engine.wording import when


class _ArrowTable(Protocol):
    def to_pandas(self) -> pd.DataFrame: ...


type Returns = ArrayLike | pd.DataFrame | _ArrowTable
type Exposures = Returns | Mapping[Any, Returns]


@dataclass(frozen=True)
class Input:
    name: str  # of the argument
    frame: pd.DataFrame  # in float64, with dated rows in order of time
    has_names: bool
    has_index: bool
    is_series: bool
    was_reordered: bool

    def aligns_with(self, other: Input) -> bool:
        """Whether rows pair by label. Beside dates, mere row numbers pair by position."""
        kinds = {type(self.frame.index), type(other.frame.index)}
        return self.has_index and other.has_index and kinds != {pd.RangeIndex, pd.DatetimeIndex}


def unwrapped(name: str, source: Any) -> Table:
    try:
        return unwrap_table(source, "fiub")  # an exposure may be True or False
    except TypeError as error:
        raise ValueError(f"{name} must hold real numbers: {error}") from None
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def read_input(name: str, source: Any) -> Input:
    """A table, a Series, or an array with one or two axes."""
    given = source.to_frame() if isinstance(source, pd.Series) else as_frame(source)
    values, dates, names, _ = unwrapped(name, source if given is None else given)
    if values.ndim not in (1, 2):
        raise ValueError(
            f"{name} must have a row per period and a column per asset, "
            f"not the shape {values.shape}"
        )
    frame = pd.DataFrame(values, dates, names, np.float64, copy=True)
    for kind, labels in (("row", frame.index), ("column", frame.columns)):
        if labels.has_duplicates:
            raise ValueError(
                f"{name} has more than one {kind} for {labels[labels.duplicated()][0]}"
            )
    if (huge := np.abs(frame.to_numpy()) > 1e30).any():
        row, column = np.argwhere(huge)[0]
        value = frame.to_numpy()[row, column]
        raise ValueError(
            f"{name} is {value} in period {when(frame.index[row])} for asset "
            f"{frame.columns[column]}; values must be finite and of ordinary size, and a missing "
            "one is NaN"
        )
    return Input(
        name,
        frame,
        has_names=names is not None,
        has_index=isinstance(source, pd.Series | pd.DataFrame)
        or not isinstance(frame.index, pd.RangeIndex),
        is_series=len(getattr(source, "shape", values.shape)) == 1,
        was_reordered=given is not None
        and not np.array_equal(values, values_of(given[frame.columns]), equal_nan=True),
    )


def check_positions(one: Input, other: Input) -> None:
    """Rows that pair by position must be as many, and must not have been sorted."""
    for dated, undated in ((one, other), (other, one)):
        if dated.was_reordered:
            raise ValueError(
                f"the dates of {dated.name} must ascend, since {undated.name} has no dates to "
                "sort it by"
            )
    if len(one.frame) != len(other.frame):
        raise ValueError(
            f"{one.name} has {len(one.frame):,} periods and {other.name} has "
            f"{len(other.frame):,}; unless both have dates, they must have as many"
        )


def check_shared(kind: str, name: str, labels: pd.Index, other_name: str, others: pd.Index) -> None:
    if not labels.isin(others).any():
        raise ValueError(
            f"{name} and {other_name} have no {kind} in common: {name} has "
            f"{list(map(str, labels[:2]))} and {other_name} has {list(map(str, others[:2]))}"
        )


def shared_span(name: str, dates: pd.Index, other_name: str, others: pd.Index) -> slice:
    """The rows of `others` from the first that `dates` has to the last. It must have most."""
    check_shared("date", name, dates, other_name, others)
    shared = np.flatnonzero(others.isin(dates))
    if 2 * shared.size <= shared[-1] - shared[0]:
        raise ValueError(
            f"{name} has only {shared.size} of the {shared[-1] - shared[0] + 1} dates of "
            f"{other_name} that it spans; bring both to the same frequency"
        )
    return slice(shared[0], shared[-1] + 1)
