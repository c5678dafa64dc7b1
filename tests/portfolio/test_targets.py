"""Repair with fixed entries or of covariances, and stress by blocks."""

import numpy as np
import pandas as pd
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import corrfast as cf
from tests import markets, oracles

pytestmark = pytest.mark.usefixtures("isa")
CORR = markets.return_table(300, 30).corr()
BANKS, TECH = list(CORR)[:10], list(CORR)[10:20]


@given(st.integers(3, 25), st.integers(0, 999), st.sampled_from([0.05, 0.3, 0.7]))
def test_fixed_entries_against_alternating_projections(dtype, n, seed, share):
    valid = markets.correlations(3, n, seed)
    fixed = np.triu(np.random.default_rng(seed).random(valid.shape) < share, 1)
    both = fixed | fixed.mT
    batch = np.where(both, valid, markets.noisy(valid, 0.4, seed)).astype(dtype)
    found = cf.nearest(batch, fixed=fixed)
    assert_array_equal(found[both], batch[both])
    assert_array_equal(found, found.mT)
    for result, corr, mask in zip(found, batch, both, strict=True):
        scipy.linalg.cholesky(result)
        expected = oracles.nearest_with_fixed(corr.astype(float), mask, 1e-9)
        assert_allclose(result, expected, atol=1e-6 if dtype == np.float64 else 2e-4)


@pytest.mark.parametrize(
    ("name", "blocks"), [("fing97", [3]), ("usgs13", [12, 5, 1, 14, 12, 1, 10, 4, 5, 9, 13, 8])]
)
def test_highams_matrices_with_their_fixed_blocks(name, blocks):
    with np.load(markets.reference_file("data/higham_invalid.npz")) as matrices:
        corr = matrices[name]
    fixed = np.zeros(corr.shape, bool)
    fixed[: sum(blocks), : sum(blocks)] = scipy.linalg.block_diag(
        *(np.ones((k, k)) for k in blocks)
    )
    assert_allclose(
        cf.nearest(corr, fixed=fixed), oracles.nearest_with_fixed(corr, fixed), atol=1e-6
    )


def test_a_mask_is_matched_by_name():
    broken = CORR + markets.noisy(np.zeros((1, 30, 30)), 0.3)[0]
    expected = cf.nearest(
        broken, fixed=np.outer(CORR.index == "S7", CORR.index.isin(["S2", "S20"]))
    )
    assert expected.loc["S7", "S20"] == broken.loc["S7", "S20"]
    assert_array_equal(
        cf.nearest(broken, fixed=pd.DataFrame(True, ["S20", "S2"], ["S7"])), expected
    )
    with pytest.raises(ValueError, match="no entry for 'X'"):
        cf.nearest(broken, fixed=pd.DataFrame(True, ["X"], ["S7"]))
    with pytest.raises(ValueError, match="True or False"):
        cf.nearest(broken, fixed=CORR)
    with pytest.raises(TypeError, match="a mask goes in fixed="):
        cf.nearest(broken, CORR > 0.5)


def test_a_stack_of_masks_is_matched_by_date():
    stack = cf.rolling_correlations(markets.changing_universe(), 100, "month", labelled=True)
    mask = (stack["asset"] == "S1") & (stack > 0.2) & (stack < 0.4)
    found = cf.nearest(stack, 0.55, fixed=mask[::-1, ::-1])
    assert_array_equal(found.where(mask), stack.where(mask))
    assert mask.any()
    assert abs(found - stack).max() > 0.01


@pytest.mark.parametrize("third", [-0.9, 0.61, 0.62])  # 0.62 leaves only a singular matrix
def test_entries_that_no_valid_matrix_has(third):
    corr = CORR.copy()
    for one, other, level in (
        ("S3", "S4", 0.9),
        ("S3", "S8", 0.9),
        ("S4", "S8", third),
        ("S0", "S1", 0.9),
    ):
        corr.loc[one, other] = corr.loc[other, one] = level
    with pytest.raises(ValueError, match="in the block of assets S3, S4, S8;"):
        cf.nearest(corr, fixed=corr != CORR)


def test_covariances_are_refused_unless_they_are_called_that(dtype):
    vols = np.array([0.8, 1.1, 1.3, 0, 1e-3])
    corr = markets.indefinite(5, 1)
    corr[3], corr[:, 3], corr[3, 3] = 0, 0, 1
    cov = (corr * np.outer(vols, vols)).astype(dtype)
    with pytest.raises(ValueError, match="covariance=True"):
        cf.nearest(cov[:3, :3])
    found = cf.nearest(cov, covariance=True, fixed=cov == cov[0, 1])
    assert found.dtype == dtype and found[0, 1] == cov[0, 1]
    assert_array_equal(found.diagonal(), cov.diagonal())
    expected = oracles.nearest_with_fixed(corr, corr == corr[0, 1]) * np.outer(vols, vols)
    assert_allclose(found, expected, atol=1e-4)
    valid = np.cov(markets.returns(90, 9).T).astype(dtype)
    assert_array_equal(cf.nearest(valid, covariance=True), valid)
    with pytest.raises(ValueError, match="negative variance, for asset 1"):
        cf.nearest(np.diag([1.0, -1]), covariance=True)


def test_a_block_gets_its_level_and_the_rest_moves_least():
    found = cf.stress(CORR, blocks=[(BANKS, TECH, 0.8)])
    assert (found.loc[BANKS, TECH] == 0.8).all(axis=None)
    wanted = CORR.copy()
    wanted.loc[BANKS, TECH] = wanted.loc[TECH, BANKS] = 0.8
    expected = oracles.nearest_with_fixed(wanted.to_numpy(), (wanted != CORR).to_numpy())
    assert_allclose(found, expected, atol=1e-6)
    assert_array_equal(cf.stress(CORR.to_numpy(), blocks=[(range(10), range(10, 20), 0.8)]), found)


def test_blocks_within_a_group_and_after_a_level():
    found = cf.stress(CORR, [0.5, 0.7], blocks=[(BANKS, BANKS, 0.95), ("S0", "S29", 0)])
    assert (found[:, :10, :10] == markets.equicorrelated(10, 0.95)).all()
    assert (found[:, 0, 29] == 0).all() and np.linalg.eigvalsh(found).min() > 0
    assert found[1, 10:, 10:].mean() > 0.65


@pytest.mark.parametrize(
    ("blocks", "cause"),
    [
        (
            [("S0", "S1", 0.3), (TECH, TECH, -0.2)],
            r"has block 2 \(S10, S11, S12 and 7 more against",
        ),
        ([(BANKS, BANKS, 0), (BANKS, TECH, 0.8)], r"block 2 .* together with block 1"),
        ([(BANKS, TECH, 0.8), ("S0", "S10", 0.5)], "give 'S0' and 'S10' different levels"),
        ([(BANKS, ["JPM"], 0.5)], "no asset 'JPM'"),
        ([(BANKS, TECH, 1)], "strictly between -1 and 1"),
        ([("S0", "S0", 0.5)], "no pair"),
        ((BANKS, TECH, 0.5), "must be a list of"),
        ([(CORR.index == "S0", TECH, 0.5)], "no mask"),
    ],
)
def test_blocks_that_cannot_hold(blocks, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        cf.stress(CORR, blocks=blocks)


def test_a_matrix_of_targets_is_refused():
    for target in (CORR, CORR.to_numpy()):
        with pytest.raises(ValueError, match="blocks="):
            cf.stress(CORR, target)
    with pytest.raises(TypeError, match="needs mean_corr=, blocks= or both"):
        cf.stress(CORR)
