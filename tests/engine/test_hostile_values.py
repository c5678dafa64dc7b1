"""No input crashes or hangs a kernel. `make sanitize` also runs these under the sanitizers."""

from contextlib import suppress
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import corrfast as cf
from tests import markets

pytestmark = pytest.mark.usefixtures("isa")

KERNELS = {
    "eigvalsh": cf.eigvalsh,
    "eigh": lambda corr: cf.eigh(corr).eigenvectors,
    "perron": lambda corr: cf.perron(corr).vector,
    "mst": cf.mst,
    "linkage": cf.linkage,
    "average": partial(cf.linkage, method="average"),
    "leaf_order": cf.leaf_order,
    "scipy order": partial(cf.leaf_order, method="complete", order="scipy"),
    "cophenetic": cf.cophenetic,
    "canonical": cf.canonical,
    "pack": cf.pack,
    "nearest": cf.nearest,
    "facts": lambda corr: cf.facts(corr, 60).drop(columns="status").to_numpy(),
    "stress": partial(cf.stress, mean_corr=0.5),
    "hrp": cf.hrp_weights,
    "hrp with vols": partial(cf.hrp_weights, method="ward", order="scipy", vols=1),
    "min variance": cf.min_variance_weights,
    "min variance with vols": partial(cf.min_variance_weights, vols=1),
    "bounded": partial(cf.min_variance_weights, bounds=(-0.5, 1)),
    "hrp bounded": partial(cf.hrp_weights, bounds=(0.01, 1)),
    "clip": partial(cf.denoise, window=20),
    "nonlinear": partial(cf.denoise, window=20, method="nonlinear"),
    "long only": partial(cf.min_variance_weights, long_only=True),
}
MAY_BE_UNDEFINED = {"eigvalsh", "cophenetic", "facts"}  # an eigenvalue may overflow


def extremes(dtype):
    info = np.finfo(dtype)
    sizes = [0, info.smallest_subnormal, info.tiny, info.tiny**0.5, 1, info.max**0.5, info.max]
    return st.sampled_from([*sizes, *(-size for size in sizes), np.inf, -np.inf, np.nan])


@st.composite
def hostile(draw, dtype):
    n, count = draw(st.sampled_from([1, 2, 3, 5, 9, 17, 34])), draw(st.integers(1, 12))
    batch = np.roll(markets.awkward(n), draw(st.integers(0, 11)), 0)[:count].astype(dtype)
    index = st.integers(0, n - 1)
    with np.errstate(all="ignore"):
        for how in draw(st.lists(st.sampled_from(["pair", "asset", "pairs", "all"]), max_size=3)):
            matrix, value = batch[draw(st.integers(0, count - 1))], dtype(draw(extremes(dtype)))
            i, j = draw(index), draw(index)
            if how == "pair":
                matrix[i, j] = matrix[j, i] = value
            elif how == "asset":
                matrix[i] *= value
                matrix[:, i] *= value
            elif how == "pairs":
                matrix[~np.eye(n, dtype=bool)] *= value
            else:
                batch *= abs(value) / 2
    return batch


def with_strides(batch, steps):
    room = np.zeros(
        [size * abs(step) for size, step in zip(batch.shape, steps, strict=True)], batch.dtype
    )
    view = room[tuple(slice(None, None, step) for step in steps)]
    view[:] = batch
    return view


def outcome(call, *arguments):
    try:
        return call(*arguments)
    except ValueError as error:
        return str(error)


@pytest.mark.parametrize("name", KERNELS)
@given(st.data(), st.tuples(*[st.sampled_from([1, -1, 3])] * 3))
def test_a_finite_result_or_a_named_cause_whatever_the_strides(name, dtype, data, steps):
    batch = data.draw(hostile(dtype))
    result = outcome(KERNELS[name], batch)
    assert_array_equal(outcome(KERNELS[name], with_strides(batch, steps)), result)
    if isinstance(result, str):
        assert "matrix" in result or "one asset" in result
    elif name not in MAY_BE_UNDEFINED:
        has_absent = np.isnan(batch).all(2).any(1)
        assert np.isfinite(result[~has_absent]).all()


@given(st.data(), st.integers(1, 9), st.integers(2, 12))
def test_hostile_returns_give_correlations_or_nan(data, n, window):
    returns = markets.returns(30, n)
    for day, asset in data.draw(st.lists(st.tuples(st.integers(0, 29), st.integers(0, n - 1)))):
        returns[day, asset] = data.draw(extremes(np.float64))
    with suppress(ValueError):
        assert not (np.abs(cf.rolling_correlations(returns, window)) > 1).any()
    with suppress(ValueError):
        assert (np.abs(cf.sample_correlations(returns, 3, 1 + n // 2, window, rng=0)) <= 1).all()
    with suppress(ValueError):
        shrunk = cf.rolling_covariances(returns, window, shrinkage="ledoit-wolf")
        assert not (shrunk.diagonal(0, 1, 2) < 0).any()
