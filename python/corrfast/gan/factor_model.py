"""The factor generator's matrices and returns."""

import math
from itertools import islice

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn

from corrfast.engine.arguments import Array, whole_number
from corrfast.gan.correlate import pin_level, pin_level_of_returns
from corrfast.gan.factor_market import FactorMarket
from corrfast.gan.models import Model, Plan
from corrfast.gan.noise import Noise
from corrfast.gan.simulate import Markets, draw_correlations, draw_series, flat_rows
from corrfast.portfolio.weights import broadcast, checked_vols


class FactorModel(Model):
    """Simulates a market's returns and takes their correlations."""

    kind = "factor"
    network: FactorMarket

    @staticmethod
    def blank_network(assets: int) -> nn.Module:
        return FactorMarket()

    @property
    def mean_corr_range(self) -> tuple[float, float]:
        """The lowest and highest mean correlation among the training matrices."""
        return float(self.network.levels[0]), float(self.network.levels[-1])

    def _plan(
        self,
        count: int,
        assets: int | None,
        window: int | None,
        mean_corr: ArrayLike | None,
        repair: bool,
    ) -> Plan:
        n = self.assets if assets is None else whole_number("assets", assets, 1)
        days = self.window if window is None else whole_number("window", window, 2)
        check_enough_days(n, days)
        wanted = None if mean_corr is None else self._checked_levels(mean_corr, count)

        def draw(span: slice, noise: Noise, threads: int) -> Array:
            levels = self._levels(wanted, span, noise)
            corr = draw_correlations(self.network(levels, n, days, noise), noise)
            return (corr if wanted is None or n == 1 else pin_level(corr, levels)).cpu().numpy()

        return Plan((n, n), days, self._chunk(n, days), draw)

    def _plan_returns(
        self,
        count: int,
        days: int,
        assets: int | None,
        mean_corr: ArrayLike | None,
        vols: ArrayLike,
    ) -> Plan:
        n = self.assets if assets is None else whole_number("assets", assets, 1)
        wanted = None if mean_corr is None else self._checked_levels(mean_corr, count)
        sizes = np.broadcast_to(checked_vols(broadcast(vols, "vols", (count,), n)), (count, n))
        windows = math.ceil(days / self.window)

        def draw(span: slice, noise: Noise, threads: int) -> Array:
            levels = self._levels(wanted, span, noise)
            history = islice(self.network.history(levels, n, self.window, noise), windows)
            pinned = None if wanted is None or n == 1 else levels
            series = torch.cat([_draw_window(markets, pinned, noise) for markets in history], -1)
            series *= series.new_tensor(sizes[span])[..., None]
            # The simulation sorts a window's days by their volatility.
            order = noise.uniform(len(levels), windows, self.window).argsort()
            order += self.window * torch.arange(windows, device=noise.device)[:, None]
            rows = flat_rows(order.flatten(1)[:, :days], series.shape[-1])
            return series.mT.reshape(-1, n).index_select(0, rows).view(-1, days, n).cpu().numpy()

        return Plan((days, n), days, self._chunk(n, windows * self.window), draw)

    def _chunk(self, assets: int, days: int) -> int:
        returns_at_once = 1_600_000 if self.device.type == "cpu" else 25_000_000
        return max(1, returns_at_once // (max(assets, 50) * days))

    def _levels(self, wanted: Array | None, span: slice, noise: Noise) -> Tensor:
        if wanted is None:
            return self.network.draw_levels(span.stop - span.start, noise)
        return torch.tensor(wanted[span], dtype=torch.float32, device=noise.device)

    def _checked_levels(self, mean_corr: ArrayLike, count: int) -> Array:
        levels, (low, high) = np.asarray(mean_corr, np.float64), self.mean_corr_range
        if levels.shape not in ((), (count,)):
            raise ValueError(f"mean_corr must be one number or {count} of them, not {levels.shape}")
        outside = levels[~((low - 5e-4 <= levels) & (levels <= high + 5e-4))]  # as printed below
        if outside.size:
            raise ValueError(
                f"mean_corr={outside[0]:g} is outside the range of the training data; ask for "
                f"{low:.3f} to {high:.3f}, or train on matrices that reach that level"
            )
        return np.broadcast_to(levels, count)


def _draw_window(markets: Markets, levels: Tensor | None, noise: Noise) -> Tensor:
    """Returns with an expected variance of 1. Nothing in them depends on another window's."""
    series = draw_series(markets, noise)
    if levels is not None:
        series = pin_level_of_returns(series, levels)
    # The simulation fixes each asset's length. Random weights on the days, as in a Bayesian
    # bootstrap, give its variance the sampling error that a real one has.
    weights = -(1 - noise.uniform(len(series), series.shape[-1], 1)).log()
    squares = series * series
    realised = squares @ (weights / weights.sum(1, keepdim=True))
    return series.mul_(realised.sqrt() / squares.mean(-1, keepdim=True))


def check_enough_days(assets: int, days: int) -> None:
    if assets >= days:
        raise ValueError(
            f"{days} simulated days give a singular matrix of {assets} assets; pass a window of "
            f"more than {assets} days, such as window={5 * assets // 2}"
        )
