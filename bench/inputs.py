import itertools
import time
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

import corrfast as cf
from tests import markets

SOURCE = "S&P 500" if markets.SP500.exists() else "simulated market"
BATCH_BYTES = 320_000_000  # well past any cache
SWEEP = (5, 30, 100, 250, 500, 2000)


class Case(NamedTuple):
    assets: int
    lone: bool
    dtype: str
    layout: str

    @property
    def count(self):
        return 1 if self.lone else min(200_000, BATCH_BYTES // (8 * self.assets**2))

    def __str__(self):
        return f"{'one' if self.lone else 'batch'}_{self.assets}_{self.dtype}"


def cases(config):
    sweep = config.getoption("--sweep")
    sizes = config.getoption("--assets") or (SWEEP if sweep else [100])
    dtypes = config.getoption("--dtype") or (["float64", "float32"] if sweep else ["float64"])
    every = itertools.product(sizes, [False, True] if sweep else [False], dtypes)
    return [Case(*case, config.getoption("--layout")) for case in every]


@cache
def returns():
    if markets.SP500.exists():
        return cf.read_returns(markets.SP500, quiet=True).loc["2000":].to_numpy()
    return simulated(6600, 500)


simulated = cache(markets.returns)


def window_for(n):
    return max(252, 5 * n // 2)


@lru_cache(1)
def matrices(n):
    window = window_for(n)
    table = returns() if n <= 300 else simulated(2 * window, n)
    return cf.sample_correlations(table, Case(n, False, "", "").count, n, window, rng=0, quiet=True)


@lru_cache(1)
def prepared(case, prepare):
    return prepare(matrices(case.assets)[: case.count].astype(case.dtype, copy=False))


def laid_out(batch, layout, folder):
    if layout == "strided":
        return batch.repeat(2, -1)[..., ::2]
    if layout == "transposed":  # as a DataFrame's values are
        return batch.mT
    if layout == "fortran":
        return np.asfortranarray(batch)
    if layout == "memmap":
        np.save(folder / "batch.npy", batch)
        return np.load(folder / "batch.npy", mmap_mode="c")
    if layout == "torch":
        import torch

        return torch.from_numpy(batch)
    return batch


def complete_returns(days, n):
    table = returns()[-days:]
    complete = table[:, np.isfinite(table).all(0)]
    return complete[:, :n] if n <= complete.shape[1] else simulated(days, n)


def count_for(seconds, on_first, most):
    """About how many matrices the call that `on_first(count)` returns can do in this time."""
    on_first(1)()
    count = 1
    while count < most:
        started = time.perf_counter()
        on_first(count)()
        if (spent := time.perf_counter() - started) > seconds / 8:
            return max(1, min(most, int(count * seconds / spent)))
        count *= 4
    return most
