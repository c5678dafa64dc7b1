import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from corrfast.engine.forecasting import standardise
from tests import markets


@pytest.mark.parametrize("n", [1, 3, 17, 40])
def test_against_pandas(isa, n):
    rng = np.random.default_rng(n)
    returns = markets.returns(90, n) * rng.uniform(0.1, 10, n)
    returns[rng.random(returns.shape) < 0.1] = np.nan
    returns[19:45, 0] = [0.01, *[0] * 9, 0.01, *[0] * 5, np.nan, *[0] * 5, 0.01, 0, 0, 0.01]
    weights = rng.uniform(0.5, 1, 90)
    found = standardise(returns, weights, half_life=7, stale_run=10)

    returns[30:41, 0] = np.nan  # ten zeros are stale, even around a gap; nine are not
    seen = ~np.isnan(returns)
    scales = weights @ np.abs(np.nan_to_num(returns)) / (weights @ seen)
    assert_array_equal(found.order, scales.argsort())
    assert_allclose(found.scales, np.sort(scales))
    assert_array_equal(found.seen, seen[:, found.order])
    scaled = (returns / scales)[:, found.order]
    assert_allclose(found.scaled, np.nan_to_num(scaled), rtol=1e-6)
    for column, shocks in zip(scaled.T, found.shocks.T, strict=True):
        moves = pd.Series(column).dropna()
        prior = 4 * 0.5 ** (np.arange(1, len(moves) + 1) / 7)
        squares, counts = (series.ewm(halflife=7).sum() for series in (moves**2, moves * 0 + 1))
        expected = moves / np.sqrt((squares + 1.6 * prior) / (counts + prior))
        assert_allclose(shocks, expected.reindex(range(90), fill_value=0), rtol=1e-4)
