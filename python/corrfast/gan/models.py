"""What every trained generator does: seeded sampling in chunks, and saving."""

import abc
import math
import os
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array, Seed, thread_count, whole_number
from corrfast.gan.backend import Backend
from corrfast.storage.limits import check_memory
from corrfast.storage.tensors import save_tensors

FORMAT_VERSION = 2
# Under 32 MiB, glibc hands the last batch's pages to the next, which saves clearing new ones.
_BATCH_ENTRIES = 8_000_000


class Plan(NamedTuple):
    """How a request is served. Chunk i has its own seed, so batching changes no matrix."""

    shape: tuple[int, int]  # of each result
    window: int
    chunk: int
    fill: Callable[[Array, slice, Backend, int], None]  # (out, which matrices, backend, threads)


class Batches(Iterator[Array]):
    """An iterator that tells `profile` how many matrices to expect, and their window."""

    def __init__(self, arrays: Iterator[Array], matrix_count: int, window: int) -> None:
        self._arrays, self.matrix_count, self.window = arrays, matrix_count, window

    def __next__(self) -> Array:
        return next(self._arrays)


class Model(abc.ABC):
    """A generator of correlation matrices, from `gan.load` or `gan.train`.

    Attributes
    ----------
    assets, window : int
        The size of its matrices and the days behind them, unless others are asked for.
    training : dict
        The `steps`, `minutes`, `matrices` and `scores` (against those matrices) of its weights.
    device : str
    """

    kind: ClassVar[str]

    def __init__(self, assets: int, window: int, training: dict[str, Any], device: str) -> None:
        self.assets, self.window, self.training, self.device = assets, window, training, device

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
        """Generate correlation matrices.

        Parameters
        ----------
        count : int
        assets, window : int, optional
            The size of each matrix and the days behind it; by default the model's own. A factor
            model takes any, with fewer assets than days.
        mean_corr : float, or (count,) array or tensor, optional
            The mean correlation that a factor model's matrices must have, to within 1e-5.
        repair : bool
            False gives an MLP's raw output, which is not positive semidefinite.
        rng : int or numpy.random.Generator, optional
        workers : int, optional
            The number of threads; by default, all the cores that the process may use.

        Returns
        -------
        (count, assets, assets) float32 array

        Raises
        ------
        ValueError
            If the model cannot give this size, window or mean correlation.

        Examples
        --------
        >>> from corrfast import gan
        >>> crisis = gan.load("sp500").sample(10, assets=30, window=63, mean_corr=0.55, rng=0)
        >>> round(float(cf.pack(crisis).mean()), 3)
        0.55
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
        """Generate the matrices of `sample` a part at a time, for counts that memory cannot hold.

        Parameters
        ----------
        count, assets, window, mean_corr, repair, rng, workers
            As for `sample`.

        Returns
        -------
        iterator of float32 arrays
            Each takes about 30 MB.

        Examples
        --------
        >>> from corrfast import gan
        >>> sum(len(batch) for batch in gan.load("sp500").batches(1500, rng=0))
        1500
        """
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
        """Simulate the daily returns of a factor model's markets.

        Each market stays the same through its days, and every window of days has new shocks.
        Expected returns are zero. With the default `days`, the returns' correlations are the
        matrices that `sample` gives for the same seed.

        Parameters
        ----------
        count : int
            The number of markets.
        days : int, optional
            By default, the model's window.
        assets, mean_corr, rng, workers
            As for `sample`.
        vols : float, or (assets,) or (count, assets) array
            Daily standard deviations, without names.

        Returns
        -------
        (count, days, assets) float32 array

        Raises
        ------
        ValueError
            If `vols` has names. The assets are anonymous; `cf.forecast` simulates named ones.

        Examples
        --------
        >>> from corrfast import gan
        >>> gan.load("sp500").sample_returns(2, days=21, assets=5, rng=0).shape
        (2, 21, 5)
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
        shape = (span.stop - span.start, *plan.shape)
        check_memory(
            4 * math.prod(shape), f"an array of {shape}", "ask for fewer, or use `batches`"
        )
        out = np.empty(shape, np.float32)

        def fill(start: int, threads: int = 1) -> None:
            stop = min(start + plan.chunk, span.stop)
            with self._backend((seed, start)) as on:
                part = out[start - span.start : stop - span.start]
                plan.fill(part, slice(start, stop), on, threads)

        # On a CPU each chunk gets one thread. Small operations scale better so.
        starts = range(span.start, span.stop, plan.chunk)
        if self.device == "cpu" and min(threads, len(starts)) > 1:
            with ThreadPoolExecutor(threads) as pool:
                list(pool.map(fill, starts))
        else:
            for start in starts:
                fill(start, threads)
        return out

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a safetensors file, which `gan.load` opens in every later release.

        Parameters
        ----------
        path : path

        Examples
        --------
        >>> from corrfast import gan
        >>> gan.load("sp500").save("model.safetensors")
        >>> gan.load("model.safetensors").assets
        100
        """
        self.save_with(path, {}, {})

    def save_with(
        self, path: str | os.PathLike[str], header: Mapping[str, Any], arrays: Mapping[str, Array]
    ) -> None:
        """The same with more in it, as a checkpoint is."""
        own = {
            "kind": self.kind,
            "assets": self.assets,
            "window": self.window,
            "training": self.training,
        }
        save_tensors(path, "model", FORMAT_VERSION, {**own, **header}, {**self._arrays(), **arrays})

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.assets} assets, {self.window} days, on {self.device})"

    @abc.abstractmethod
    def _arrays(self) -> dict[str, Array]:
        """What a file holds of it."""

    @abc.abstractmethod
    def _backend(self, seed: tuple[int, int]) -> AbstractContextManager[Backend]: ...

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
