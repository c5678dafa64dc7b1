"""Chains of nutpie's No-U-Turn sampler."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import nutpie
import pyarrow as pa
from nutpie.compiled_pyfunc import from_pyfunc

from corrfast.engine.arguments import Array
from corrfast.engine.beta import BetaKernels, Density
from corrfast.gp.laplace import Frame

# Under this many betas a gradient takes less time than handing over Python's lock.
_BETAS_FOR_THREADS = 300


@dataclass(frozen=True)
class Chains:
    points: Array  # (chain, draw, dimension)
    diverging: Array  # (chain, draw)

    def then(self, later: Chains) -> Chains:
        return Chains(
            np.hstack([self.points, later.points]), np.hstack([self.diverging, later.diverging])
        )


def run_nuts(
    kernels: BetaKernels,
    frame: Frame,
    starts: Array,
    tune: int,
    draws: int,
    target_accept: float,
    generator: np.random.Generator,
    advance: Callable[[int], None],
) -> Chains:
    """A chain from each start. Each has its own sampler, since nutpie starts chains by seed."""
    stop = threading.Event()
    densities = [kernels.density(frame.centre, frame.basis) for _ in starts]

    def chain(density: Density, start: Array, seed: int) -> tuple[Array, Array]:
        def keep(position: Array) -> dict[str, Array]:
            advance(1)
            return {"position": position}

        model = from_pyfunc(
            kernels.dimension,
            lambda: density.evaluate,  # a Python frame on nutpie's thread would double the cost
            lambda *_: keep,
            [np.dtype(np.float64)],
            [start.shape],
            ["position"],
            make_initial_point_fn=lambda _: start,
        )
        sampler = nutpie.sample(
            model,
            draws=draws,
            tune=tune,
            chains=1,
            cores=1,
            seed=seed,
            blocking=False,
            progress_bar=False,
            return_raw_trace=True,
            target_accept=target_accept,
            maxdepth=8,
        )
        (values,), (statistics,) = _wait(sampler, stop).get_arrow_trace()
        positions = pa.array(values.column("position")).flatten().to_numpy()
        diverging = pa.array(statistics.column("diverging")).to_numpy(zero_copy_only=False)
        return positions.reshape(-1, kernels.dimension)[-draws:], diverging[-draws:]

    seeds = generator.integers(2**63, size=len(starts)).tolist()
    threads = kernels.workers if kernels.periods * kernels.factors >= _BETAS_FOR_THREADS else 1
    pool = ThreadPoolExecutor(threads)
    try:
        jobs = zip(densities, frame.positions(starts), seeds, strict=True)
        futures = [pool.submit(chain, *job) for job in jobs]
        positions, diverging = zip(*map(_result, futures), strict=True)
    finally:
        stop.set()
        for density in densities:
            density.cancel()
        pool.shutdown(cancel_futures=True)
    return Chains(frame.points(np.array(positions)), np.array(diverging))


def _result(future: Future[tuple[Array, Array]]) -> tuple[Array, Array]:
    # Once polars has been imported, Ctrl-C no longer breaks a wait that has no timeout.
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()


def _wait(sampler: Any, stop: threading.Event) -> Any:
    while not stop.is_set():
        with suppress(TimeoutError):
            return sampler.wait(timeout=0.1)
    sampler.cancel()
    raise InterruptedError
