import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose

import corrfast as cf
from tests import markets

pytestmark = pytest.mark.usefixtures("isa")


def check_spectra(batch):
    """All three calls against LAPACK in float64, to max(n, 16) * eps * norm."""
    n, exact = batch.shape[-1], batch.astype(np.float64)
    expected = np.linalg.eigvalsh(exact)
    limit = max(n, 16) * np.finfo(batch.dtype).eps
    norm = np.maximum(np.abs(expected).max(-1, keepdims=True), np.finfo(batch.dtype).tiny)
    values, vectors = cf.eigh(batch)
    top, market = cf.perron(batch)
    for found in (cf.eigvalsh(batch), values):
        assert found.dtype == batch.dtype
        assert (np.diff(found) >= 0).all()
        assert (np.abs(found - expected) / norm).max() <= limit
    assert (np.abs(top[:, None] - expected[:, -1:]) / norm).max() <= limit

    exact, vectors = exact / norm[..., None], vectors.astype(np.float64)
    assert np.abs(exact @ vectors - vectors * (values / norm)[:, None]).max() <= limit
    assert np.abs(vectors.mT @ vectors - np.eye(n)).max() <= 2 * limit
    assert (
        np.abs(np.einsum("bij,bj->bi", exact, market) - top[:, None] / norm * market).max() <= limit
    )
    assert_allclose(np.linalg.norm(market.astype(np.float64), axis=-1), 1, atol=limit)
    assert (np.sign(market).sum(-1) >= 0).all()


@pytest.mark.parametrize("n", [1, 2, 3, 4, 5, 8, 15, 16, 17, 33, 64, 100])
def test_market_and_awkward_matrices(n, dtype):
    batch = np.concatenate([markets.correlations(9, n), markets.awkward(n)])
    check_spectra(batch.astype(dtype))


@pytest.mark.parametrize("count", [1, 2, 3, 5, 7, 17, 63, 65])
def test_counts_that_do_not_fill_the_lanes(count, dtype):
    check_spectra(markets.correlations(count, 35).astype(dtype))


@pytest.mark.parametrize("n", [200, 270, 520])
def test_large_matrices(n, dtype):
    check_spectra(markets.awkward(n)[-6:].astype(dtype))


def check_together_and_alone(batch):
    """Alone, a matrix takes another solver."""
    check_spectra(batch)
    for matrix in batch:
        check_spectra(matrix[None])


@pytest.mark.parametrize("n", [25, 31, 32, 33, 47, 48, 49, 65, 100, 129])
def test_one_matrix_at_a_time(n, dtype):
    batch = np.concatenate([markets.correlations(2, n), markets.awkward(n)])
    check_together_and_alone(batch.astype(dtype))


@given(st.integers(0, 2**32), st.integers(25, 90), st.integers(0, 40), st.integers(0, 40))
def test_tridiagonal_matrices_that_nearly_split(dtype, seed, n, diagonal_digits, off_digits):
    """Equal and nearly equal poles, and weights of every size, for divide and conquer."""
    rng = np.random.default_rng(seed)
    diagonal = rng.integers(-1, 2, n) + rng.normal(size=n) * 0.3 ** rng.uniform(
        0, diagonal_digits, n
    )
    off = rng.choice([-1, 1], n) * 0.3 ** rng.uniform(0, off_digits, n)
    period = rng.choice([7, 16, n])
    lower = np.diag(np.resize(diagonal[:period], n) / 2) + np.diag(
        np.resize(off[:period], n - 1), -1
    )
    check_spectra((lower + lower.T).astype(dtype)[None])


@pytest.mark.parametrize("n", [6, 21, 60, 150])
def test_clustered_graded_and_paired_spectra(n, dtype):
    rng = np.random.default_rng(n)
    eps = np.finfo(dtype).eps
    spectra = [
        1 + eps * rng.standard_normal(n),
        1 + eps**0.5 * rng.standard_normal(n),
        np.geomspace(eps**2, 1, n),
        np.resize([-1.0, 1.0], n),
        np.resize([-5.0, 0.0, 1.0], n),
        -np.geomspace(1, 100, n),
    ]
    basis = np.linalg.qr(rng.standard_normal((len(spectra), n, n))).Q
    batch = basis * np.array(spectra)[:, None] @ basis.mT
    wilkinson = np.diag(np.abs(np.arange(n) - (n - 1) / 2)) + np.eye(n, k=1) + np.eye(n, k=-1)
    extra = [wilkinson, np.eye(n, k=1) + np.eye(n, k=-1), np.eye(n)[::-1], np.zeros((n, n))]
    check_together_and_alone(np.concatenate([(batch + batch.mT) / 2, extra]).astype(dtype))


def test_neighbours_of_any_scale(dtype):
    info = np.finfo(dtype)
    scales = np.array([info.tiny * 1e4, 1e-20, 1e-4, 1, 1e20, info.max / 100])
    check_spectra((markets.correlations(6, 20) * scales[:, None, None]).astype(dtype))


def test_perron_is_not_fooled_by_a_start_inside_a_weaker_block():
    weak, strong = markets.equicorrelated(3, 0.99), markets.equicorrelated(30, 0.1)
    matrix = np.block([[weak, np.zeros((3, 30))], [np.zeros((30, 3)), strong]])
    value, vector = cf.perron(matrix)
    assert value == pytest.approx(3.9)
    assert_allclose(vector, np.r_[np.zeros(3), np.full(30, 30**-0.5)], atol=1e-12)


def test_rounding_asymmetry_reads_the_lower_triangle_as_numpy_does():
    batch = markets.correlations(8, 12) + np.tril(np.full((12, 12), 1e-7), -1)
    assert_allclose(cf.eigvalsh(batch), np.linalg.eigvalsh(batch), atol=1e-13)


@given(st.data(), st.integers(1, 12), st.integers(1, 6))
def test_any_symmetric_matrix(dtype, data, n, count):
    entries = st.floats(-1024, 1024, width=32, allow_subnormal=False) | st.sampled_from([0, 1, -1])
    upper = np.triu(data.draw(arrays(dtype, (count, n, n), elements=entries)))
    check_spectra(upper + np.triu(upper, 1).mT)


@pytest.mark.parametrize("seed", [60, 192, 333, 368, 779])
def test_a_root_beside_two_poles_and_far_from_the_next(seed):
    rng, n = np.random.default_rng(seed), 33
    basis = np.linalg.qr(rng.normal(size=(n, n))).Q
    values = rng.integers(-2, 3, n) + rng.normal(size=n) * 10 ** rng.uniform(
        -16, rng.uniform(-16, 0), n
    )
    half = basis * values @ basis.T
    check_spectra((half + half.T)[None])
