"""The factor generator's matrices and returns."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array, whole_number
from corrfast.engine.layers import Tensor, Weights
from corrfast.engine.tables import as_array, is_instance, is_table
from corrfast.gan.backend import Backend
from corrfast.gan.calibration import Calibration
from corrfast.gan.factor_market import SHAPES, draw_markets
from corrfast.gan.markets import Markets
from corrfast.gan.mirrors import draw_signs, shares_for
from corrfast.gan.models import Model, Plan
from corrfast.gan.pinning import pin_level, pin_level_of_returns
from corrfast.portfolio.weights import broadcast, checked_vols
from corrfast.storage.limits import MAX_ASSETS, check_limit, check_memory


class FactorModel(Model):
    """Simulates a market's returns and takes their correlations."""

    kind = "factor"

    def __init__(
        self,
        weights: Mapping[str, Array],
        calibration: Calibration,
        assets: int,
        window: int,
        training: dict[str, Any],
        device: str,
    ) -> None:
        super().__init__(assets, window, training, device)
        if {name: array.shape for name, array in weights.items()} != SHAPES:
            raise KeyError("its weights have other shapes")
        self.weights, self.calibration = {name: weights[name] for name in SHAPES}, calibration
        self._placed: Weights = self.weights
        if device != "cpu":
            from corrfast.gan.torch_backend import tensors_on

            self._placed = tensors_on(device, weights)

    @property
    def mean_corr_range(self) -> tuple[float, float]:
        """The lowest and highest mean correlation in training, at the model's own window."""
        low, high = self.calibration.range_at(self.window).tolist()
        return low, high

    def _arrays(self) -> dict[str, Array]:
        parts = {"network": self.weights, "calibration": self.calibration._asdict()}
        return {f"{part}.{name}": parts[part][name] for part in parts for name in parts[part]}

    def _backend(self, seed: tuple[int, int]) -> AbstractContextManager[Backend]:
        if self.device == "cpu":
            return nullcontext(Backend(seed))
        from corrfast.gan.torch_backend import sampling_on

        return sampling_on(self.device, seed)

    def _plan(
        self,
        count: int,
        assets: int | None,
        window: int | None,
        mean_corr: ArrayLike | None,
        repair: bool,
    ) -> Plan:
        days = self.window if window is None else whole_number("window", window, 2)
        n = self._checked_assets(assets, days)
        check_enough_days(n, days)
        wanted = self._checked_levels(mean_corr, count, n, days)

        def fill(out: Array, span: slice, on: Backend, threads: int) -> None:
            levels = None if wanted is None else wanted[span]
            markets, signs = self._markets(len(out), n, days, levels, on)
            corr = on.correlations(markets, out)
            if signs is not None:
                corr *= signs * signs.mT
            if levels is not None and n > 1:
                corr = pin_level(corr, levels, on)
            if corr is not out:
                out[:] = on.get(corr)

        return Plan((n, n), days, self._chunk(n, days), fill)

    def _plan_returns(
        self,
        count: int,
        days: int,
        assets: int | None,
        mean_corr: ArrayLike | None,
        vols: ArrayLike,
    ) -> Plan:
        _refuse_names(vols)
        window, n = self.window, self._checked_assets(assets, self.window)
        wanted = self._checked_levels(mean_corr, count, n, window)
        sizes = np.broadcast_to(checked_vols(broadcast(vols, "vols", (count,), n)), (count, n))

        def fill(out: Array, span: slice, on: Backend, threads: int) -> None:
            levels = None if wanted is None else wanted[span]
            markets, signs = self._markets(len(out), n, window, levels, on)
            for start in range(0, days, window):
                series = on.series(markets) if signs is None else on.series(markets) * signs
                if levels is not None and n > 1:
                    series = pin_level_of_returns(series, levels, on)
                returns = on.get(_with_unit_variance(series, on)).mT
                # The simulation sorts a window's days by their volatility.
                order = on.rng.random((len(out), window)).argsort()[:, : days - start]
                out[:, start : start + window] = returns[np.arange(len(out))[:, None], order]
            out *= sizes[span, None].astype(np.float32)

        return Plan((days, n), days, self._chunk(n, window), fill)

    def _chunk(self, assets: int, days: int) -> int:
        returns_at_once = 2_500_000 if self.device == "cpu" else 25_000_000
        return max(1, returns_at_once // (max(assets, 50) * max(days, 100)))

    def _markets(
        self, count: int, assets: int, days: int, wanted: Array | None, on: Backend
    ) -> tuple[Markets, Tensor | None]:
        """And the signs (count, assets, 1) of their assets, if some are mirrored."""
        known, signs = self.calibration, None
        if wanted is None or known.mirrored.any():
            regimes = known.regimes(days, on.rng.random(count), on.rng)
        else:
            regimes = known.regimes_near(days, wanted, assets, on.rng)
        if known.mirrored.any():
            if wanted is None:
                shares, among = on.rng.choice(known.mirrored, count), max(assets, self.assets)
            else:
                shares, among = shares_for(wanted, regimes.levels, assets), assets
            signs = on.put(draw_signs(shares, assets, among, on.rng)[..., None].copy())
        return draw_markets(self._placed, known, regimes, assets, days, on), signs

    def _checked_assets(self, assets: int | None, days: int) -> int:
        n = self.assets if assets is None else whole_number("assets", assets, 1)
        check_limit(n, MAX_ASSETS, "assets in a matrix")
        size = 4 * (3 * n + 60) * days + 8 * n**2
        check_memory(size, f"a market of {n:,} assets over {days:,} days", "ask for a smaller one")
        return n

    def _checked_levels(
        self, mean_corr: ArrayLike | None, count: int, assets: int, days: int
    ) -> Array | None:
        if mean_corr is None:
            return None
        levels = np.asarray(as_array(mean_corr), np.float64)
        if levels.shape not in ((), (count,)):
            raise ValueError(f"mean_corr must be one number or {count} of them, not {levels.shape}")
        ends = [*self.mean_corr_range, *self.calibration.range_at(days)]
        low, high = min(ends), max(ends)
        outside = levels[~((low - 5e-4 <= levels) & (levels <= high + 5e-4))]  # as printed below
        if outside.size:
            raise ValueError(
                f"mean_corr={outside[0]:g} is outside the range of the training data; ask for "
                f"{low:.3f} to {high:.3f}, or train on matrices that reach that level"
            )
        if levels.size and levels.min() * (assets - 1) <= -1:
            raise ValueError(
                f"no {assets} assets have a mean correlation of {levels.min():g}; it is always "
                f"above {-1 / (assets - 1):.3g}"
            )
        return np.broadcast_to(levels, count)


def _with_unit_variance(series: Tensor, on: Backend) -> Tensor:
    """On average, that is. The simulation fixes each asset's length; random weights on the days,
    as in a Bayesian bootstrap, give its variance the sampling error that a real one has."""
    weights = -on.xp.log(1 - on.uniform(len(series), 1, series.shape[-1]))
    squares = series * series
    realised = on.xp.linalg.vecdot(squares, weights) / weights.sum(-1)
    series *= (realised**0.5 / squares.mean(-1))[..., None]
    return series


def _refuse_names(vols: Any) -> None:
    if is_instance(vols, "pandas", "Series"):
        named = not is_instance(vols.index, "pandas", "RangeIndex")
    elif is_instance(vols, "xarray", "DataArray"):
        named = bool(vols.indexes)
    else:
        named = isinstance(vols, Mapping) or is_table(vols)
    if named:
        raise ValueError(
            "vols has names, but a generator's assets are anonymous, so their correlations would "
            "not be those of yours; use cf.forecast(returns) to simulate your own assets, or pass "
            "plain numbers"
        )


def check_enough_days(assets: int, days: int) -> None:
    if assets >= days:
        raise ValueError(
            f"{days} simulated days give a singular matrix of {assets} assets; pass a window of "
            f"more than {assets} days, such as window={5 * assets // 2}"
        )
