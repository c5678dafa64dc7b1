"""What every trained generator does: seeded sampling in chunks, and saving."""

import abc
import math
import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar, NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn

from corrfast.engine.arguments import Array, Seed, thread_count, whole_number
from corrfast.gan.devices import run_side_by_side
from corrfast.gan.noise import Noise
from corrfast.storage.tensors import save_tensors

FORMAT_VERSION = 1
_BATCH_ENTRIES = 10_000_000


class Plan(NamedTuple):
    """How a request is served. Chunk i has its own noise, so batching changes no matrix."""

    shape: tuple[int, int]  # of each result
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
        size = max(1, _BATCH_ENTRIES // (math.prod(plan.shape) * plan.chunk)) * plan.chunk
        spans = (slice(start, min(start + size, count)) for start in range(0, count, size))
        return Batches(
            (self._fill(plan, span, seed, threads) for span in spans), count, plan.window
        )

    def sample_returns(
        self,
        count: int,
        days: int | None = None,
        assets: int | None = None,
        mean_corr: ArrayLike | None = None,
        vols: ArrayLike = 0.01,
        *,
        rng: Seed = None,
        workers: int | None = None,
    ) -> Array:
        """The factor model's simulated daily returns, as float32 (count, days, assets).

        Each of the `count` markets stays the same through its `days`, which default to the model's
        window; every window of days has new shocks. Expected returns are zero. `vols` are the daily
        standard deviations: a number, one per asset, or (count, assets). With the default `days`,
        the returns' correlations are the matrices that `sample` gives for the same seed.
        """
        days = self.window if days is None else whole_number("days", days, 1)
        plan = self._plan_returns(whole_number("count", count, 0), days, assets, mean_corr, vols)
        return self._fill(plan, slice(0, count), _seed_of(rng), thread_count(workers))

    def _plan_returns(
        self,
        count: int,
        days: int,
        assets: int | None,
        mean_corr: ArrayLike | None,
        vols: ArrayLike,
    ) -> Plan:
        raise ValueError(f'a model of kind "{self.kind}" has no returns; train kind="factor"')

    def _fill(self, plan: Plan, span: slice, seed: int, threads: int) -> Array:
        out = np.empty((span.stop - span.start, *plan.shape), np.float32)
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


def _seed_of(rng: Seed) -> int:
    return int(np.random.default_rng(rng).integers(2**63))
