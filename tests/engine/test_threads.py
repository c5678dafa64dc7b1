from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import corrfast as cf
from tests import markets

pytestmark = pytest.mark.usefixtures("isa")


def test_calls_from_several_python_threads_equal_serial_ones():
    small = np.tile(markets.correlations(10, 40), (40, 1, 1))
    lone, returns = markets.correlations(1, 70), markets.returns(200, 30)
    kernels = (cf.eigvalsh, cf.leaf_order, cf.canonical, cf.facts, cf.nearest)
    calls = [partial(kernel, batch) for kernel in kernels for batch in (small, lone)]
    calls += [
        partial(cf.nearest, markets.noisy(small[:220], 0.2)),
        partial(
            cf.nearest,
            markets.noisy(small[:220], 0.2),
            fixed=np.eye(40, k=39) + np.eye(40, k=-39) > 0,
        ),
        partial(cf.denoise, small, 120, "nonlinear"),
        partial(cf.min_variance_weights, small, vols=1, bounds=(0, 0.1)),
        partial(cf.rolling_covariances, returns, 50, half_life=20),
        partial(cf.hrp_weights, small, vols=1),
        partial(cf.min_variance_weights, small, True, 1),
        partial(cf.rolling_covariances, returns, 50),
        partial(cf.sample_correlations, returns, 200, 20, 50, rng=0),
    ]
    expected = [call(workers=1) for call in calls]
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda call: call(workers=3), calls * 2)
        for result, known in zip(results, expected * 2, strict=True):
            assert_array_equal(result, known)


def test_offsets_past_two_to_the_31():
    room = np.zeros((3, 2**30 + 64), np.float32)  # only the pages that are touched take memory
    batch = room[:, :25].reshape(3, 5, 5)
    batch[:] = markets.correlations(3, 5)
    assert np.may_share_memory(batch, room)
    assert_array_equal(cf.eigvalsh(batch), cf.eigvalsh(batch.copy()))
