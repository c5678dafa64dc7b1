"""What the returns of a table of prices must be, by plain pandas."""

import numpy as np
from numpy.testing import assert_allclose

import corrfast as cf


def read(source, **options):
    return cf.read_returns(source, quiet=True, **options)


def spanning_returns(prices):
    """Log returns that span each gap."""
    return np.log(prices).ffill().diff().where(prices.notna())[1:]


def assert_returns_of(returns, prices):
    assert list(returns.index) == list(prices.index[1:])
    assert_allclose(returns, spanning_returns(prices), atol=1e-12)
