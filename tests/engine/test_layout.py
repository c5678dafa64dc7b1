import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import corrfast as cf
from tests import markets

pytestmark = pytest.mark.usefixtures("isa")


@given(st.integers(1, 40), st.integers(0, 5), st.integers(0, 1000))
def test_copies_are_exact(dtype, n, count, seed):
    batch = markets.correlations(count, n, seed).astype(dtype)
    flat = cf.pack(batch)
    assert_array_equal(flat, batch[:, *np.triu_indices(n, 1)], strict=True)
    assert_array_equal(cf.unpack(flat), batch, strict=True)

    orders = cf.canonical_permutation(batch)
    sums = np.array([[math.fsum(row) for row in corr] for corr in batch]).reshape(count, n)
    assert_array_equal(orders, np.argsort(sums, kind="stable"))
    expected = batch[np.arange(count)[:, None, None], orders[:, :, None], orders[:, None]]
    assert_array_equal(cf.permute(batch, orders), expected, strict=True)
    assert_array_equal(cf.canonical(batch), expected, strict=True)


@pytest.mark.parametrize("n", [7, 100, 600])
def test_rows_with_the_same_entries_keep_their_order(n, dtype):
    order = cf.canonical_permutation(markets.equicorrelated(n, 0.1).astype(dtype))
    assert_array_equal(order, np.arange(n))


def test_canonical_forgets_the_order_of_assets():
    batch = markets.correlations(5, 31)
    shuffled = cf.permute(batch, np.random.default_rng(0).permutation(31))
    assert_array_equal(cf.canonical(shuffled), cf.canonical(batch))


def test_a_ready_output():
    batch, out = markets.correlations(3, 5), np.empty((3, 5, 5))
    assert np.shares_memory(cf.canonical(batch, out=out), out)
    assert_array_equal(out, cf.canonical(batch))
    for wrong in (out[:2], out.astype(np.float32), out.mT, batch):
        with pytest.raises(ValueError, match="out must"):
            cf.canonical(batch, out=wrong)


def test_orders_broadcast():
    batch = markets.correlations(6, 3).reshape(2, 3, 3, 3)
    orders = np.array([[2, 0, 1], [0, 1, 2], [1, 0, 2]], np.uint8)
    assert_array_equal(cf.permute(batch, orders)[1, 2], batch[1, 2][np.ix_(orders[2], orders[2])])


def test_labels_follow_their_assets():
    frame = markets.prices(40, 5).corr()
    order = frame.sum().sort_values().index
    pd.testing.assert_frame_equal(cf.canonical(frame), frame.loc[order, order])
    assert cf.perron(frame).vector.index.equals(frame.columns)
    assert_array_equal(cf.eigvalsh(frame.iloc[::-1]), cf.eigvalsh(frame))


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ([0, 1, 1], "not a permutation"),
        ([0, 1, 3], "not a permutation"),
        ([[0, 1, 2], [-1, 0, 1]], "matrix 1 has an order that is not a permutation"),
        ([0, 1], "order has shape"),
        ([[0, 1, 2]] * 3, "order has shape"),
        ([0.0, 1.0, 2.0], "whole numbers"),
    ],
)
def test_bad_orders(order, message):
    with pytest.raises((ValueError, TypeError), match=message):
        cf.permute(markets.correlations(2, 3), order)


def test_unpack_checks_its_input():
    with pytest.raises(ValueError, match=r"packed triangles.*\(2, 4\)"):
        cf.unpack(np.zeros((2, 4)))
    with pytest.raises(ValueError, match=r"matrix 1 is not finite.*NaN at \[2\]"):
        cf.unpack([[0, 0, 0], [0, 0, np.nan]])


def test_unpack_takes_any_strides():
    batch = markets.correlations(4, 19)
    assert_array_equal(cf.unpack(np.asfortranarray(cf.pack(batch))), batch)


@pytest.mark.parametrize("n", [45, 131, 300])
def test_copies_of_several_bands(n, dtype):
    corr = markets.correlations(1, n)[0].astype(dtype)
    order = np.argsort([math.fsum(row) for row in corr], kind="stable")
    for view in (corr, np.pad(corr, 3)[3:-3, 3:-3], np.asfortranarray(corr)):
        assert_array_equal(cf.pack(view), corr[np.triu_indices(n, 1)])
        assert_array_equal(cf.canonical_permutation(view), order)
        assert_array_equal(cf.permute(view, order), corr[np.ix_(order, order)])


@given(st.integers(2, 70), st.integers(0, 2**32), st.sampled_from([np.nan, np.inf, 1e-4, "cycle"]))
def test_copies_refuse_a_fault_anywhere(dtype, n, seed, fault):
    corr = markets.correlations(1, n)[0].astype(dtype)
    chosen = np.random.default_rng(seed).permutation(n)
    if fault == "cycle" and n > 2:  # every row keeps the sum of its column
        corr[chosen[:3], np.roll(chosen[:3], 1)] += 0.01
    else:
        corr[chosen[0], chosen[1]] += 0.01 if fault == "cycle" else fault
    for call in (cf.pack, cf.canonical, lambda corr: cf.permute(corr, chosen)):
        with pytest.raises(ValueError, match=r"not symmetric|not finite"):
            call(corr)


def test_copies_refuse_a_cycle_just_past_the_tolerance(dtype):
    rng, error = np.random.default_rng(0), 2e-5 if dtype == np.float32 else 1e-6
    for _ in range(500):
        corr, chosen = np.eye(100, dtype=dtype), rng.permutation(100)[:3]
        corr[chosen, np.roll(chosen, 1)] = error
        with pytest.raises(ValueError, match="not symmetric"):
            cf.pack(corr)


@pytest.mark.parametrize("outlier", [0, 1e6])
def test_many_rows_with_ties_and_an_outlier(outlier):
    sums = np.random.default_rng(0).integers(0, 90, 400).astype(float)
    sums[7] += outlier
    assert_array_equal(cf.canonical_permutation(np.diag(sums)), np.argsort(sums, kind="stable"))


@given(st.integers(1, 75), st.integers(1, 70), st.permutations(range(3)))
def test_axes_may_lie_in_any_order(dtype, n, count, axes):
    batch = markets.correlations(3, n)[np.arange(count) % 3].astype(dtype)
    batch += np.triu(np.random.default_rng(n).uniform(0, 1e-7, batch.shape), 1)  # tells them apart
    view = batch.transpose(axes).copy().transpose(np.argsort(axes))
    assert_array_equal(cf.permute(view, np.arange(n)), batch)
    assert_array_equal(
        cf.min_variance_weights(view, vols=1), cf.min_variance_weights(batch, vols=1)
    )
