"""Trained generators: sampling, saving and loading."""

import abc
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn

from corrfast.engine.arguments import Array, Seed, thread_count, whole_number
from corrfast.engine.layout import unpack
from corrfast.engine.repair import nearest
from corrfast.gan.correlate import pin_level
from corrfast.gan.devices import Device, choose_device, run_side_by_side
from corrfast.gan.factor_market import FactorMarket
from corrfast.gan.mlp_game import LATENT, mlp_generator
from corrfast.gan.noise import Noise
from corrfast.gan.simulate import draw_correlations
from corrfast.storage.tensors import load_tensors, save_tensors

FORMAT_VERSION = 1
BUNDLED = {"sp500": Path(__file__).with_name("sp500.safetensors")}
_BATCH_ENTRIES = 10_000_000


class Plan(NamedTuple):
    """How a request is served. Chunk i has its own noise, so batching changes no matrix."""

    assets: int
    window: int
    chunk: int
    draw: Callable[[slice, Noise, int], Array]  # (which matrices, noise, threads) -> matrices


class Batches(Iterator[Array]):
    """An iterator that tells `profile` how many matrices to expect, and their window."""

    def __init__(self, arrays: Iterator[Array], matrix_count: int, window: int) -> None:
        self._arrays, self.matrix_count, self.window = arrays, matrix_count, window

    def __next__(self) -> Array:
        return next(self._arrays)


class Model(abc.ABC):
    """A generator of correlation matrices.

    `assets` and `window` are those of its training matrices. `training` holds the `steps`,
    `minutes`, `matrices` and `scores` (against those matrices) behind its weights.
    """

    kind: ClassVar[str]

    def __init__(
        self, network: nn.Module, assets: int, window: int, training: dict[str, Any]
    ) -> None:
        self.network = network.eval().requires_grad_(False)
        self.assets, self.window, self.training = assets, window, training

    @property
    def device(self) -> torch.device:
        return next(self.network.parameters()).device

    def sample(
        self,
        count: int,
        assets: int | None = None,
        window: int | None = None,
        mean_corr: ArrayLike | None = None,
        *,
        repair: bool = True,
        rng: Seed = None,
        workers: int | None = None,
    ) -> Array:
        """Valid float32 matrices (count, assets, assets).

        The factor model takes any number of `assets` below `window`, the number of simulated days,
        and a `mean_corr` to hit: one number, or one per matrix. `repair=False` gives the MLP's raw
        output, which is not positive semidefinite.
        """
        plan = self._plan(whole_number("count", count, 0), assets, window, mean_corr, repair)
        return self._fill(plan, slice(0, count), _seed_of(rng), thread_count(workers))

    def batches(
        self,
        count: int,
        assets: int | None = None,
        window: int | None = None,
        mean_corr: ArrayLike | None = None,
        *,
        repair: bool = True,
        rng: Seed = None,
        workers: int | None = None,
    ) -> Batches:
        """The matrices of `sample`, in arrays of about 40 MB."""
        plan = self._plan(whole_number("count", count, 0), assets, window, mean_corr, repair)
        seed, threads = _seed_of(rng), thread_count(workers)
        size = max(1, _BATCH_ENTRIES // (plan.assets**2 * plan.chunk)) * plan.chunk
        spans = (slice(start, min(start + size, count)) for start in range(0, count, size))
        return Batches(
            (self._fill(plan, span, seed, threads) for span in spans), count, plan.window
        )

    def _fill(self, plan: Plan, span: slice, seed: int, threads: int) -> Array:
        out = np.empty((span.stop - span.start, plan.assets, plan.assets), np.float32)
        device = self.device

        def fill(start: int, threads: int = 1) -> None:
            stop = min(start + plan.chunk, span.stop)
            with torch.inference_mode(), torch.autocast(device.type, enabled=False):
                drawn = plan.draw(slice(start, stop), Noise((seed, start), device), threads)
            out[start - span.start : stop - span.start] = drawn

        starts = range(span.start, span.stop, plan.chunk)
        if device.type == "cpu":
            run_side_by_side(fill, starts, threads)
        else:
            for start in starts:
                fill(start, threads)
        return out

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a safetensors file for `gan.load`."""
        self.save_with(path, {}, {})

    def save_with(
        self, path: str | os.PathLike[str], header: Mapping[str, Any], tensors: Mapping[str, Tensor]
    ) -> None:
        """The same with more in it, as a checkpoint is."""
        own = {
            "kind": self.kind,
            "assets": self.assets,
            "window": self.window,
            "training": self.training,
        }
        weights = {f"network.{name}": tensor for name, tensor in self.network.state_dict().items()}
        arrays = {name: tensor.cpu().numpy() for name, tensor in {**weights, **tensors}.items()}
        save_tensors(path, "model", FORMAT_VERSION, {**own, **header}, arrays)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.assets} assets, {self.window} days, on {self.device})"

    @staticmethod
    @abc.abstractmethod
    def blank_network(assets: int) -> nn.Module: ...

    @abc.abstractmethod
    def _plan(
        self,
        count: int,
        assets: int | None,
        window: int | None,
        mean_corr: ArrayLike | None,
        repair: bool,
    ) -> Plan: ...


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
            if wanted is None:
                levels = self.network.draw_levels(span.stop - span.start, noise)
            else:
                levels = torch.tensor(wanted[span], dtype=torch.float32, device=noise.device)
            corr = draw_correlations(self.network(levels, n, days, noise), noise)
            return (corr if wanted is None or n == 1 else pin_level(corr, levels)).cpu().numpy()

        returns_at_once = 1_600_000 if self.device.type == "cpu" else 25_000_000
        return Plan(n, days, max(1, returns_at_once // (max(n, 50) * days)), draw)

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


class MlpModel(Model):
    """Makes packed triangles of one size, in canonical order, and repairs them."""

    kind = "mlp"

    @staticmethod
    def blank_network(assets: int) -> nn.Module:
        return mlp_generator(assets)

    def _plan(
        self,
        count: int,
        assets: int | None,
        window: int | None,
        mean_corr: ArrayLike | None,
        repair: bool,
    ) -> Plan:
        if (
            assets not in (None, self.assets)
            or window not in (None, self.window)
            or mean_corr is not None
        ):
            raise ValueError(
                f"an MLP model only imitates its training matrices of {self.assets} assets and "
                f'{self.window} days; to set assets, window or mean_corr, train kind="factor"'
            )

        def draw(span: slice, noise: Noise, threads: int) -> Array:
            raw = unpack(
                self.network(noise.normal(span.stop - span.start, LATENT)), workers=threads
            )
            return nearest(raw, workers=threads) if repair else raw

        return Plan(self.assets, self.window, 256, draw)


MODELS: dict[str, type[Model]] = {"factor": FactorModel, "mlp": MlpModel}


def check_enough_days(assets: int, days: int) -> None:
    if assets >= days:
        raise ValueError(
            f"{days} simulated days give a singular matrix of {assets} assets; pass a window of "
            f"more than {assets} days, such as window={5 * assets // 2}"
        )


def _seed_of(rng: Seed) -> int:
    return int(np.random.default_rng(rng).integers(2**63))


def load(path: str | os.PathLike[str], device: Device = None) -> Model:
    """A saved model, the best one in a checkpoint, or the bundled "sp500"; on CUDA if present."""
    return load_with_rest(BUNDLED.get(path, path) if isinstance(path, str) else path, device)[0]


def load_with_rest(
    path: str | os.PathLike[str], device: Device
) -> tuple[Model, dict[str, Any], dict[str, Tensor]]:
    """The model, and the header and tensors that `save_with` added."""
    target = choose_device(device)
    header, arrays = load_tensors(path, "model", FORMAT_VERSION)
    tensors = {name: torch.from_numpy(array) for name, array in arrays.items()}
    try:
        model_type = MODELS[header["kind"]]
        with torch.random.fork_rng(devices=[]):
            network = model_type.blank_network(header["assets"])
        network.load_state_dict(section(tensors, "network"), assign=True)
        model = model_type(
            network.to(target), header["assets"], header["window"], header["training"]
        )
    except (KeyError, RuntimeError) as error:
        raise ValueError(f"{path} does not hold a model that corrfast knows ({error})") from None
    return model, header, tensors


def section(tensors: Mapping[str, Tensor], name: str) -> dict[str, Tensor]:
    prefix = f"{name}."
    return {key.removeprefix(prefix): tensors[key] for key in tensors if key.startswith(prefix)}
