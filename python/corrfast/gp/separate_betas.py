"""Each asset's own time-varying beta on one market."""

from __future__ import annotations

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array, thread_count
from corrfast.engine.beta import WARM_UP, track_betas
from corrfast.estimate.returns import looks_like_prices
from corrfast.gp.inputs import Returns, check_positions, read_input, shared_span
from corrfast.gp.settings import number
from corrfast.report.progress import progress_bar

MOST_PERIODS = 250_000  # each takes 2 kB on each thread
_RETURNS_PER_BLOCK = 100_000
_ZEROS_BEFORE_STALE = 2


@dataclass(frozen=True)
class BetaEstimate[Labelled: (pd.DataFrame, pd.Series[float])]:
    """Betas and their uncertainty.

    Attributes
    ----------
    beta, beta_sd : DataFrame or Series
        The mean and the standard deviation.
    """

    beta: Labelled
    beta_sd: Labelled

    def band(self, share: float = 0.9) -> tuple[Labelled, Labelled]:
        """Give the central band of a normal distribution with these moments.

        Parameters
        ----------
        share : float
            The probability inside the band.

        Returns
        -------
        low, high : DataFrame or Series

        Raises
        ------
        ValueError
            If `share` is not between 0 and 1.
        """
        if number("share", share) >= 1:
            raise ValueError(f"share must be under 1, such as 0.9 for 90%, not {share!r}")
        reach = self.beta_sd * NormalDist().inv_cdf((1 + share) / 2)
        return self.beta - reach, self.beta + reach


@dataclass(frozen=True, repr=False)
class Betas:
    """The result of `gp.betas`. Each estimate has `.beta`, `.beta_sd` and `.band()`.

    Attributes
    ----------
    one_step_ahead : BetaEstimate of (dates, assets) DataFrames
        Each date's beta from earlier dates only, so it is the one to hedge or backtest with. It is
        NaN until the asset has had 20 returns.
    next_period : BetaEstimate of Series by asset
        The same for the period after the last date.
    hindsight : BetaEstimate of (dates, assets) DataFrames
        Each date's beta from all the returns, later ones too. It describes the past, and could not
        have been traded. It is NaN before the asset's first return and after its last.
    """

    one_step_ahead: BetaEstimate[pd.DataFrame]
    next_period: BetaEstimate[pd.Series[float]]
    hindsight: BetaEstimate[pd.DataFrame]

    def __repr__(self) -> str:
        periods, assets = self.hindsight.beta.shape
        return f"<Betas of {periods=}, {assets=}: .one_step_ahead, .next_period and .hindsight>"


def betas(
    returns: Returns, market: Returns, *, workers: int | None = None, progress: bool | None = None
) -> Betas:
    """Follow each asset's own beta on a market.

    Each beta drifts around a level of its own, and the noise has heavy tails and a changing
    volatility. The size and speed of the drift are learnt as the returns come in, so nothing in a
    one-step-ahead beta has seen its date, a later one, or another asset.

    Parameters
    ----------
    returns : (periods, assets) table or array, or Series
        A NaN is passed over, as is a price that has stood still for more than two periods. An
        asset with fewer than 20 returns gets NaN.
    market : Series, or table or array of one column
        The market's returns. They are aligned by date if both sides have labels.
    workers : int, optional
        Threads; by default one per core.
    progress : bool, optional
        Whether to show a progress bar. By default only a terminal does.

    Returns
    -------
    Betas
        `.one_step_ahead`, `.next_period` and `.hindsight`, each with `.beta`, `.beta_sd` and
        `.band()`.

    Raises
    ------
    ValueError
        If the dates of the two do not match, either holds prices or infinity, or no asset has 20
        returns.

    See Also
    --------
    fit : One beta that the assets share, several factors, and full posterior draws.

    Examples
    --------
    >>> import numpy as np
    >>> from corrfast import gp
    >>> noise = np.random.default_rng(0).normal(0, 0.01, (500, 3))
    >>> market = noise[:, 0]
    >>> result = gp.betas(np.outer(market, [0.5, 2]) + 0.1 * noise[:, 1:], market)
    >>> result.next_period.beta.round(1).tolist()
    [0.5, 2.0]
    """
    threads = thread_count(workers)
    table, x = _paired(returns, market)
    y, dates, names = table.to_numpy().T, table.index, table.columns
    parts, step = [], threads * max(1, _RETURNS_PER_BLOCK // len(dates))
    with progress_bar("Betas", len(names), progress) as advance:
        for first in range(0, len(names), step):
            parts.append(_tracked(y[first : first + step], x, threads))
            advance(parts[-1].shape[1])
    moments = np.concatenate(parts, axis=1)
    if np.isnan(moments[0, :, -1]).all():
        raise ValueError(
            f"no asset has {WARM_UP} returns in periods in which the market moved; "
            "gp.fit takes a shorter series"
        )
    paths = [pd.DataFrame(rows[:, :-1].T, dates, names, copy=False) for rows in moments]
    return Betas(
        BetaEstimate(paths[0], paths[1]),
        BetaEstimate(
            pd.Series(moments[0, :, -1], names, name="beta"),
            pd.Series(moments[1, :, -1], names, name="beta_sd"),
        ),
        BetaEstimate(paths[2], paths[3]),
    )


def _paired(returns: Returns, market: Returns) -> tuple[pd.DataFrame, Array]:
    """The returns, and the market's on their dates."""
    assets, index = read_input("returns", returns), read_input("market", market)
    table, series = assets.frame, index.frame
    if series.shape[1] != 1:
        raise ValueError(
            f"market must be one series, not {series.shape[1]:,}; the call is "
            "betas(returns, market), and gp.fit takes several factors"
        )
    if not table.shape[1] or not 0 < len(table) <= MOST_PERIODS:
        raise ValueError(
            f"returns must have an asset and 1 to {MOST_PERIODS:,} periods, "
            f"not the shape {table.shape}"
        )
    for given in (assets, index):
        if looks_like_prices(given.frame.to_numpy().T):
            raise ValueError(f"{given.name} holds prices; `read_returns` turns them into returns")
    if index.aligns_with(assets):
        # Both ways round, since a daily market would also have every date of weekly returns.
        shared_span("market", series.index, "returns", table.index)
        shared_span("returns", table.index, "market", series.index)
        series = series.reindex(table.index)
    else:
        check_positions(assets, index)
    return table, series.to_numpy()[:, 0]


def _tracked(y: Array, x: Array, threads: int) -> Array:
    """From (assets, periods). A period in which the market stood still says nothing of beta."""
    y = np.where(np.abs(x) > 0, y, np.nan)
    y[_stale(y)] = np.nan
    moments, seen = track_betas(y, x, threads), ~np.isnan(y)
    begun, going_on = np.logical_or.accumulate(seen, 1), np.logical_or.accumulate(seen[:, ::-1], 1)
    moments[2:, :, :-1][:, ~(begun & going_on[:, ::-1])] = np.nan
    return moments


def _stale(y: Array) -> Array:
    """The zeros that follow two others. Earlier ones stay, since only later rows could tell."""
    zeros = (y == 0).cumsum(1, dtype=np.int32)
    at_last_move = np.maximum.accumulate(np.where(np.abs(y) > 0, zeros, 0), axis=1)
    return zeros - at_last_move > _ZEROS_BEFORE_STALE
