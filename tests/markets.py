"""Inputs for tests and benchmarks: a simulated market, awkward matrices, and optional real data."""

import importlib.util
import os
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

REFERENCE = Path(os.environ.get("CORRFAST_REFERENCE", Path(__file__).parents[2] / "shared"))
SP500 = REFERENCE / "data" / "sp500_prices.parquet"


def reference_file(name):
    if not (REFERENCE / name).exists():
        pytest.skip(f"{name} is not redistributable; set CORRFAST_REFERENCE to its folder")
    return REFERENCE / name


@cache
def referee():
    spec = importlib.util.spec_from_file_location("referee", reference_file("referee.py"))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def sp500_prices():
    return pd.read_parquet(reference_file("data/sp500_prices.parquet"))


def returns(days, assets, seed=0, market=0.7):
    rng = np.random.default_rng(seed)
    sectors = rng.standard_normal((days, 8))[:, rng.integers(8, size=assets)]
    common = rng.standard_normal((days, 1)) * rng.uniform(0.4, 1.4, assets)
    own = rng.standard_t(5, (days, assets)) * 0.7
    return 0.01 * (market * common + rng.uniform(0.1, 0.8, assets) * sectors + own)


def prices(days, assets, seed=0):
    return pd.DataFrame(
        100 * np.exp(returns(days, assets, seed).cumsum(0)),
        index=pd.bdate_range("2020-01-01", periods=days, name="date"),
        columns=[f"S{i}" for i in range(assets)],
    )


def correlations(count, n, seed=0, days=None, market=0.7):
    """Exactly symmetric, so that oracles may read either triangle."""
    days = days or 3 * n + 10
    out = np.empty((count, n, n))
    for i in range(count):
        upper = np.triu(np.atleast_2d(np.corrcoef(returns(days, n, (seed, i), market).T)), 1)
        out[i] = upper + upper.T + np.eye(n)
    return out


def equicorrelated(n, level):
    return np.where(np.eye(n, dtype=bool), 1.0, level)


def with_twin(matrix):
    """The last asset is the first again."""
    order = [*range(len(matrix) - 1), 0]
    return matrix[np.ix_(order, order)]


def indefinite(n, seed=0):
    upper = np.triu(np.random.default_rng(seed).uniform(-0.95, 0.95, (n, n)), 1)
    return upper + upper.T + np.eye(n)


def awkward(n):
    """Unit-diagonal matrices with repeated eigenvalues, ties, twins, no rank and no market."""
    real = correlations(1, n, seed=n)[0]
    signs = (-1.0) ** np.arange(n)
    blocks = np.arange(n) // 3
    return np.stack(
        [
            np.eye(n),
            np.ones((n, n)),
            equicorrelated(n, 0.3),
            equicorrelated(n, -1 / max(n - 1, 1)),
            np.where(blocks[:, None] == blocks, equicorrelated(n, 0.6), 0.0),
            np.where(blocks[:, None] == blocks, equicorrelated(n, 0.7), 0.2),
            0.9 ** np.abs(np.subtract.outer(np.arange(n), np.arange(n))),
            real.round(1),
            real * np.outer(signs, signs),
            with_twin(real),
            correlations(1, n, days=max(3, n // 3))[0],
            indefinite(n),
        ]
    )


def noisy(batch, scale, seed=0):
    """With symmetric normal noise off the diagonal."""
    upper = np.triu(np.random.default_rng(seed).normal(0, scale, batch.shape), 1)
    return batch + upper + upper.mT


def regimes(count, n):
    """From a calm market to a crisis, at 60 days a matrix."""
    strengths = np.linspace(0.3, 1.3, count)
    return np.concatenate([correlations(1, n, i, 60, s) for i, s in enumerate(strengths)])


def return_table(days, assets, seed=0):
    return np.log(prices(days + 1, assets, seed)).diff()[1:]


@cache
def sp500_returns():
    """As they stand in the panel, so that tests of estimators do not depend on the reader."""
    return np.log(sp500_prices().astype(float)).diff()[1:]


def changing_universe():
    """A late listing, a halt and a delisting, among six assets over two years."""
    table = return_table(520, 6)
    table.iloc[:150, 0] = table.iloc[400:, 4] = np.nan
    table.iloc[250:290, 2] = 0
    return table
