"""What `cf.forecast` returns."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array, Seed, whole_number
from corrfast.engine.labels import data_array
from corrfast.engine.wording import counted, when
from corrfast.forecasting.book import Book, aligned_weights, check_present, kind_of
from corrfast.forecasting.estimating import in_table_order
from corrfast.forecasting.inputs import LogReturns
from corrfast.forecasting.risk import Risk, measure_risk
from corrfast.forecasting.scenarios import Scenarios
from corrfast.portfolio.stress import stress
from corrfast.storage.atomic import check_writable
from corrfast.storage.limits import check_matrices, check_memory

if TYPE_CHECKING:
    import xarray as xr


class Forecast:
    """The coming days of some assets: a best estimate, and scenarios around it.

    Everything is in log returns of the input's unit, with mean 0. The scenarios' mean covariance is
    `covariance`. An absent asset is NaN throughout.

    Attributes
    ----------
    history : LogReturns
        The last rows that were given, as log returns: `values`, `dates` and `names`.
    scenarios : Scenarios
        The source of the paths, without labels.
    stresses : tuple of str
        What `stressed` has changed, in words.
    """

    def __init__(
        self, history: LogReturns, scenarios: Scenarios, stresses: tuple[str, ...] = ()
    ) -> None:
        self.history, self.scenarios, self.stresses = history, scenarios, stresses

    def __repr__(self) -> str:
        width, absent = self.scenarios.width, np.count_nonzero(~self.present)
        date = "" if self.date is None else f", date={when(self.date)}"
        stressed = ", stressed" if self.stresses else ""
        return f"Forecast(assets={width}, absent={absent}, horizon={self.horizon}{date}{stressed})"

    @property
    def horizon(self) -> int:
        """The number of coming rows."""
        return self.scenarios.horizon

    @property
    def date(self) -> object:
        """The label of the last row that the forecast saw; None for an array."""
        return None if self.history.dates is None else self.history.dates[-1]

    @property
    def names(self) -> pd.Index[Any] | None:
        """The assets, in the table's order; None for an array."""
        return self.history.names

    @property
    def present(self) -> Array:
        """A flag for each asset, which is false if it is absent."""
        return np.isin(np.arange(self.scenarios.width), self.scenarios.estimate.columns)

    @property
    def covariance(self) -> pd.DataFrame | Array:
        """Of one day's returns, averaged over the horizon; a DataFrame if the assets have names."""
        return self._by_pair(self.scenarios.estimate.covariance)

    @property
    def correlation(self) -> pd.DataFrame | Array:
        """The correlations of `covariance`."""
        return self._by_pair(_correlations(self.scenarios.estimate.covariance))

    def sample_returns(
        self, count: int, rng: Seed = None, *, labelled: bool = False
    ) -> Array | xr.DataArray:
        """Draw paths of daily log returns.

        Parameters
        ----------
        count : int
        rng : int or numpy.random.Generator, optional
        labelled : bool
            Return a DataArray with the dimensions ("path", "day", "asset").

        Returns
        -------
        (count, horizon, assets) float32 array or DataArray
        """
        count = whole_number("count", count, 0)
        size = 4 * count * self.horizon * self.scenarios.width
        check_memory(size, f"{count:,} paths", "take them from return_batches()")
        paths = self.scenarios.paths(count, rng)
        if not labelled:
            return paths
        days = pd.RangeIndex(1, self.horizon + 1)
        axes = ("path", None), ("day", days), ("asset", self.names)
        return data_array(paths, axes, {"log": True})

    def return_batches(self, count: int, rng: Seed = None) -> Iterator[Array]:
        """Yield the paths of `sample_returns(count, rng)` in arrays of about 16 MB.

        Parameters
        ----------
        count : int
            The number of paths in all. Memory does not grow with it.
        rng : int or numpy.random.Generator, optional

        Returns
        -------
        iterator of (paths, horizon, assets) float32 arrays
        """
        return self.scenarios.batches(whole_number("count", count, 0), rng)

    def sample(
        self, count: int, rng: Seed = None, *, covariance: bool = False, labelled: bool = False
    ) -> Array | xr.DataArray:
        """Draw the correlation matrices that the paths of `sample_returns(count, rng)` realise.

        They are estimates from `horizon` days, as `cf.rolling_correlations` would find them, and so
        singular unless there are more days than assets.

        Parameters
        ----------
        count : int
        rng : int or numpy.random.Generator, optional
        covariance : bool
            Return the covariances instead, as the weight calls need.
        labelled : bool
            Return a DataArray with the dimensions ("path", "asset", "other") and the window.

        Returns
        -------
        (count, assets, assets) float64 array or DataArray

        Raises
        ------
        ValueError
            If the horizon is one day, which has no correlations.
        """
        count, width = whole_number("count", count, 0), self.scenarios.width
        if self.horizon < 2:
            raise ValueError("a path of one day has no correlations; use sample_returns")
        check_matrices(count, width, 8, "draw fewer at a time")
        out, done = np.empty((count, width, width)), 0
        diagonal = np.where(self.present, 1.0, np.nan)
        for batch in self.return_batches(count, rng):
            paths, part = batch.astype(np.float64), out[done : done + len(batch)]
            paths -= paths.mean(1, keepdims=True)
            squares = np.einsum("pda,pda->pa", paths, paths)[:, None]
            paths /= np.sqrt(self.horizon - 1 if covariance else squares)
            np.matmul(paths.mT, paths, out=part)
            if not covariance:
                np.einsum("pii->pi", part.clip(-1, 1, out=part))[:] = diagonal
            done += len(batch)
        if not labelled:
            return out
        axes = ("path", None), ("asset", self.names), ("other", self.names)
        return data_array(out, axes, {"window": self.horizon})

    def stressed(
        self,
        mean_corr: float | None = None,
        vol_scale: float = 1.0,
        *,
        blocks: Sequence[tuple[Any, Any, float]] | None = None,
    ) -> Forecast:
        """The same assets, at other levels of correlation and volatility.

        Parameters
        ----------
        mean_corr : float, optional
            The mean correlation of the assets that are present. Pairs keep their ranking.
        vol_scale : float
            Multiplies every volatility.
        blocks : list of (names, names, level), optional
            Pairs to hold at a level, as in `cf.stress`.

        Returns
        -------
        Forecast
            Where correlations are stressed, its paths stay near that level.
        """
        if not isinstance(vol_scale, Real) or not 0 < vol_scale < np.inf:
            raise ValueError(f"vol_scale must be a positive number, not {vol_scale!r}")
        if np.ndim(mean_corr):
            raise ValueError("mean_corr must be one number; stress again for each level")
        scenarios, estimate = self.scenarios, self.scenarios.estimate
        cov = estimate.covariance
        if mean_corr is not None or blocks is not None:
            corr = np.asarray(stress(self.correlation, mean_corr, blocks=blocks))
            vols = np.sqrt(cov.diagonal())
            cov = corr[np.ix_(estimate.columns, estimate.columns)] * np.outer(vols, vols)
            scenarios = replace(scenarios, holds_correlation=True)
        estimate = estimate._replace(covariance=cov * float(vol_scale) ** 2)
        stresses = self.stresses + _in_words(mean_corr, blocks, vol_scale)
        return Forecast(self.history, replace(scenarios, estimate=estimate), stresses)

    def risk(
        self,
        weights: Book | None = None,
        level: float = 0.99,
        *,
        count: int | None = None,
        rng: Seed = 0,
    ) -> Risk:
        """Measure what a book may lose, if its positions are opened today and left alone.

        Each asset's log returns are compounded on their own, so a short position can lose more
        than its size. The paths are those of `sample_returns(count, rng)`, a batch at a time.

        Parameters
        ----------
        weights : dict, Series or array, optional
            Shares of capital or amounts of money, negative if short; they need not sum to 1. Names
            are matched, and an asset that is left out has 0. An array has the table's order. By
            default, equal weights on the assets that are present.
        level : float
            Of the value at risk, the expected shortfall and the drawdown.
        count : int, optional
            The number of scenarios: 10,000, or above a level of 0.99 enough for 100 beyond it.
        rng : int or numpy.random.Generator, optional
            The default gives the same figures each time, and the same scenarios to every book.

        Returns
        -------
        Risk

        Raises
        ------
        ValueError
            If the book holds an absent or unknown asset, or the returns are in percent.

        Examples
        --------
        >>> risk = cf.forecast(cf.example_returns()).risk({"bank1": 1, "bank2": -1})
        >>> risk.volatility < risk.value_at_risk < risk.expected_shortfall
        True
        """
        present = self.present
        book = (
            present / present.sum() if weights is None else aligned_weights(weights, self.history)
        )
        check_present(book, present, self.history)
        return measure_risk(self.history, self.scenarios, book, level, count, rng)

    def save_html(
        self,
        path: str | os.PathLike[str],
        weights: Book | None = None,
        level: float = 0.99,
        *,
        count: int | None = None,
        rng: Seed = 0,
        name: str | None = None,
    ) -> Risk:
        """Write one self-contained page: a book's risk, the bands, and the coming matrix.

        Parameters
        ----------
        path : path
        weights, level, count, rng
            As in `risk`.
        name : str, optional
            What the title calls the assets.

        Returns
        -------
        Risk
            The figures on the page.
        """
        from corrfast.forecasting.outlook_page import OutlookPage
        from corrfast.report.page import save_page

        check_writable(Path(path))
        risk = self.risk(weights, level, count=count, rng=rng)
        page = OutlookPage(self.history, self.scenarios, np.asarray(self.correlation), risk, rng)
        save_page(path, page.render(name, kind_of(weights), self.stresses))
        return risk

    def _by_pair(self, matrix: Array) -> pd.DataFrame | Array:
        full = in_table_order(matrix, self.scenarios.estimate.columns, self.scenarios.width)
        return (
            full if self.names is None else pd.DataFrame(full, self.names, self.names, copy=False)
        )


def _in_words(
    mean_corr: float | None, blocks: Sequence[object] | None, vol_scale: float
) -> tuple[str, ...]:
    changes = (
        None if mean_corr is None else f"a mean correlation of {float(mean_corr):g}",
        f"{counted(len(blocks), 'block')} of pairs at a set level" if blocks else None,
        None if vol_scale == 1 else f"volatilities times {float(vol_scale):g}",
    )
    return tuple(filter(None, changes))


def _correlations(cov: Array) -> Array:
    vols = np.sqrt(cov.diagonal())
    corr = (cov / np.outer(vols, vols)).clip(-1, 1)
    np.fill_diagonal(corr, 1)
    return corr
