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


def check_valid(batch):
    assert_array_equal(batch, batch.mT)
    assert (batch.diagonal(0, 1, 2) == 1).all()
    for corr in batch:
        scipy.linalg.cholesky(corr)  # in the matrix's own dtype, unlike NumPy's
    assert (cf.facts(batch)["status"] == "ok").all()


@pytest.mark.parametrize(("count", "n"), [(7, 2), (7, 3), (19, 11), (5, 50), (1, 70)])
def test_against_alternating_projections(count, n, dtype):
    batch = markets.noisy(markets.correlations(count, n), 0.4).astype(dtype)
    found = cf.nearest(batch)
    assert found.dtype == dtype
    check_valid(found)
    expected = [oracles.nearest(corr.astype(np.float64), 1e-11) for corr in batch]
    assert_allclose(found, expected, atol=1e-7 if dtype == np.float64 else 1e-4)


@pytest.mark.parametrize("n", [1, 2, 9, 40])
def test_awkward_matrices_come_out_valid_and_then_stay_put(n, dtype):
    found = cf.nearest(cf.unpack(cf.pack(markets.awkward(n))).astype(dtype))
    check_valid(found)
    assert_array_equal(cf.nearest(found), found)


@given(
    st.integers(2, 12),
    st.integers(0, 10**6),
    st.sampled_from([0.3, 3, 100]),
    st.sampled_from([1e-6, 0.1, 0.9]),
)
def test_the_answer_is_optimal(n, seed, scale, floor):
    given_matrix = markets.noisy(np.eye(n)[None], scale, seed)[0]
    found = cf.nearest(given_matrix, floor)
    assert np.linalg.eigvalsh(found)[0] >= floor
    # No other feasible matrix lies at an acute angle to the way back.
    others = floor * np.eye(n) + (1 - floor) * markets.correlations(20, n, days=3)
    assert ((given_matrix - found) * (others - found)).sum((1, 2)).max() <= 1e-5 * scale * n


def test_valid_matrices_come_back_unchanged():
    batch = np.stack([np.corrcoef(markets.returns(90, 20, seed).T) for seed in range(5)])
    assert_array_equal(cf.nearest(batch), batch)


def test_the_textbook_example_ignores_its_diagonal():
    found = cf.nearest(1.1 * np.eye(4) - np.eye(4, k=1) - np.eye(4, k=-1))
    assert_allclose(found[0], [1, -0.8084, 0.1916, 0.1068], atol=5e-5)  # Higham (2002)


@pytest.mark.parametrize(
    ("name", "distance"),
    {
        "high02": 0.527790,
        "tec03": 0.037417,
        "bhwi01": 0.150554,
        "mmb13": 30.332357,
        "fing97": 0.049078,
        "usgs13": 0.055051,
    }.items(),
)
def test_highams_matrices(name, distance):
    with np.load(markets.reference_file("data/higham_invalid.npz")) as matrices:
        assert np.linalg.norm(cf.nearest(matrices[name]) - matrices[name]) == pytest.approx(
            distance, abs=1e-5
        )


def test_labels_survive():
    frame = pd.DataFrame(markets.indefinite(3), index=list("abc"), columns=list("abc"))
    assert list(cf.nearest(frame).index) == list("abc")


def test_refusals():
    batch = np.stack([np.eye(6), markets.noisy(np.eye(6)[None], 1e200)[0]])
    with pytest.raises(ValueError, match="matrix 1 did not converge"):
        cf.nearest(batch)
    with pytest.raises(ValueError, match="covariance"):
        cf.nearest(1e-4 * markets.indefinite(4))
    with pytest.raises(ValueError, match="min_eigenvalue"):
        cf.nearest(np.eye(2), 1)
