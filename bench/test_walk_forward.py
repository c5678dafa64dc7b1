"""The manual's walk-forward of long-only minimum variance, beside a plain pandas loop."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose

import corrfast as cf
from tests import markets, oracles


def in_one_batch(returns, workers):
    cov = cf.rolling_covariances(
        returns, 252, "month", "ledoit-wolf", labelled=True, quiet=True, workers=workers
    )
    return cf.min_variance_weights(cov, long_only=True, workers=workers)


CONTENDERS = {
    "corrfast": partial(in_one_batch, workers=1),
    "corrfast, 2 threads": partial(in_one_batch, workers=2),
    "pandas, scikit-learn and nnls": partial(oracles.walk_forward, start="2004"),
}


@pytest.mark.parametrize("contender", CONTENDERS)
def test_walk_forward(race, contender):
    returns, results = np.expm1(markets.sp500_returns().loc["2004":]), []
    expected = in_one_batch(returns, None)
    call = CONTENDERS[contender]
    race(
        "walk-forward, 498 stocks", contender, lambda: results.append(call(returns)), len(expected)
    )
    assert_allclose(results[0], expected, atol=1e-9)
