"""Any table of returns, as the kernels read it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.estimate import series_of
from corrfast.engine.tables import unwrap_table

_PROBES = 1000


class Returns(NamedTuple):
    series: Array  # contiguous float64 (assets, days); it may be the caller's memory
    dtype: np.dtype[np.floating]  # of a result
    dates: Any  # a pandas Index, or a range for an array
    names: Any

    @property
    def days(self) -> int:
        return self.series.shape[1]

    def names_of(self, assets: Array) -> Sequence[str]:
        prefix = "column " if isinstance(self.names, range) else ""
        return [f"{prefix}{self.names[asset]}" for asset in assets.tolist()]


def unwrap_returns(source: Any, workers: int | None = None) -> Returns:
    values, dates, names, _ = unwrap_table(source)
    if values.ndim != 2 or values.shape[1] == 0:
        raise ValueError(f"returns must have shape (days, assets), got {values.shape}")
    series = series_of(values, workers)
    if looks_like_prices(series):
        raise ValueError("this table holds prices, not returns; `read_returns` converts them")
    return Returns(
        series,
        np.dtype(np.float32 if values.dtype.char in "ef" else np.float64),
        range(len(values)) if dates is None else dates,
        range(len(series)) if names is None else names,
    )


def looks_like_prices(series: Array) -> bool:
    """Positive but for a few bad quotes, with daily steps that are small beside the whole range."""
    probes = series.ravel()[:: series.size // _PROBES | 1]
    falls = np.count_nonzero(probes < 0)
    if series.shape[1] < 20 or (falls and falls >= 0.02 * np.count_nonzero(probes > 0)):
        return False
    if np.count_nonzero(series < 0) >= 0.02 * np.count_nonzero(series > 0):
        return False
    known = np.ma.masked_invalid(np.where(series > 0, series, np.nan))
    with np.errstate(over="ignore", invalid="ignore"):
        roughness = ((known[:, 1:] - known[:, :-1]).var(1) / known.var(1)).compressed()
    # It is 2 for returns, and about 6 / days for a random walk.
    return bool(roughness.size and np.median(roughness) < 0.7)
