from functools import cache

import numpy as np

import corrfast as cf
from tests import markets

SOURCE = "S&P 500" if markets.SP500.exists() else "simulated market"
BATCH_BYTES = 320_000_000  # well past any cache


@cache
def returns():
    if markets.SP500.exists():
        return cf.read_returns(markets.SP500).loc["2000":].to_numpy()
    return markets.returns(6600, 500)


def matrices(n):
    count = max(2, min(200_000, BATCH_BYTES // (8 * n * n)))
    window = max(252, 5 * n // 2)
    table = returns() if n <= 300 else markets.returns(2 * window, n)
    return cf.sample_correlations(table, count, n, window, rng=0)


def complete_returns(n):
    table = returns()[-2300:]
    complete = table[:, np.isfinite(table).all(0)]
    return complete[:, :n] if n <= complete.shape[1] else markets.returns(300, n)
