"""What every kernel promises about its input."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import corrfast as cf
from corrfast.engine import matrices
from tests import markets

pytestmark = pytest.mark.usefixtures("isa")

ANY_SYMMETRIC = {
    "eigvalsh": cf.eigvalsh,
    "eigh": lambda corr, **options: np.abs(cf.eigh(corr, **options).eigenvectors),
    "perron": lambda corr, **options: cf.perron(corr, **options).vector,
    "canonical": cf.canonical,
    "canonical_permutation": cf.canonical_permutation,
    "permute": lambda corr, **options: cf.permute(corr, np.arange(corr.shape[-1])[::-1], **options),
}
CORRELATIONS_ONLY = {
    call.__name__: call
    for call in (
        cf.mst,
        cf.mst_degrees,
        cf.linkage,
        cf.leaf_order,
        cf.cophenetic,
        cf.pack,
        cf.nearest,
    )
}
KERNELS = ANY_SYMMETRIC | CORRELATIONS_ONLY
every_kernel = pytest.mark.parametrize("kernel", KERNELS.values(), ids=KERNELS)


def unaligned(batch):
    moved = np.frombuffer(b"\0" + batch.tobytes(), batch.dtype, offset=1)
    return moved.reshape(batch.shape)


@every_kernel
def test_views_and_read_only_arrays(kernel, dtype, tmp_path):
    batch = markets.correlations(6, 19).astype(dtype)
    expected = kernel(batch)
    np.save(tmp_path / "batch.npy", batch)
    spaced = np.zeros((12, 38, 57), dtype)
    spaced[::2, ::2, ::3] = batch
    for view in (
        np.asfortranarray(batch),
        spaced[::2, ::2, ::3],
        batch[::-1, ::-1, ::-1].copy()[::-1, ::-1, ::-1],
        batch.astype(batch.dtype.newbyteorder()),
        unaligned(batch),
        np.load(tmp_path / "batch.npy", mmap_mode="r"),
    ):
        assert_array_equal(kernel(view), expected, strict=True)
        assert_array_equal(view, batch)
    assert_allclose(kernel(np.broadcast_to(batch[0], (3, 19, 19)))[2], expected[0], atol=1e-3)


@every_kernel
def test_leading_axes_and_chunks(kernel, monkeypatch):
    monkeypatch.setattr(matrices, "_CHUNK_ENTRIES", 4 * 49)
    batch = markets.correlations(6, 7)
    expected = kernel(batch)
    grid = expected.reshape(2, 3, *expected.shape[1:])
    assert_array_equal(kernel(batch.reshape(2, 3, 7, 7)), grid)
    assert_allclose(
        kernel(batch.reshape(2, 3, 7, 7).swapaxes(0, 1)), grid.swapaxes(0, 1), atol=1e-10
    )
    assert_allclose(kernel(batch[4]), expected[4], atol=1e-10)
    assert kernel(batch[:0]).shape == (0, *expected.shape[1:])
    assert kernel(np.empty((2, 0, 7, 7))).shape == (2, 0, *expected.shape[1:])


@every_kernel
@pytest.mark.parametrize(("count", "n"), [(1500, 6), (70, 100), (3, 128), (1, 128)])
def test_workers_change_no_bit(kernel, count, n):
    batch = np.resize(
        np.concatenate([markets.correlations(5, n), markets.awkward(n)]), (count, n, n)
    )
    assert_array_equal(kernel(batch, workers=3), kernel(batch, workers=1))


@every_kernel
@given(st.data(), st.integers(2, 35), st.sampled_from([np.nan, np.inf, -np.inf, "asymmetry"]))
def test_a_bad_entry_is_named(kernel, dtype, data, n, defect):
    index = data.draw(st.integers(0, 4))
    i, j = data.draw(st.tuples(st.integers(0, n - 1), st.integers(0, n - 1)))
    batch = np.tile(markets.equicorrelated(n, 0.2).astype(dtype), (5, 1, 1))
    if defect == "asymmetry":
        batch[index, i, j if i != j else i - 1] += 1e-3
        cause = "is not symmetric"
    else:
        batch[index, i, j] = defect
        cause = rf"is not finite: it has \w+ at \[{i}, {j}\]"
    with pytest.raises(ValueError, match=f"matrix {index} {cause}"):
        kernel(batch)


@every_kernel
def test_the_first_bad_matrix_is_the_one_named(kernel):
    batch = np.tile(np.eye(30), (2, 500, 1, 1))
    batch[1, 77:, 3, 3] = np.inf
    with pytest.raises(ValueError, match=r"matrix \(1, 77\) is not finite"):
        kernel(batch, workers=4)


@every_kernel
def test_rounding_is_ordinary_input(kernel, dtype):
    batch = markets.correlations(3, 9).astype(dtype)
    noise = np.random.default_rng(0).uniform(-2, 2, batch.shape) * np.finfo(dtype).eps
    assert_allclose(kernel((batch + noise).astype(dtype)), kernel(batch), atol=1e-3)


@every_kernel
@pytest.mark.parametrize("shape", [(3,), (3, 4), (2, 3, 4), (0, 0)])
def test_shapes_that_are_not_square(kernel, shape):
    with pytest.raises(ValueError, match=r"expected square matrices.*got shape"):
        kernel(np.zeros(shape))


@pytest.mark.parametrize("kernel", [*CORRELATIONS_ONLY.values(), cf.facts, cf.profile])
def test_covariances_and_distances_are_called_that(kernel):
    batch = markets.correlations(2, 5)
    with pytest.raises(ValueError, match=r"matrix 0 is not a correlation matrix.*covariance"):
        kernel(batch * 1e-8)
    with pytest.raises(ValueError, match=r"matrix 0 is not a correlation matrix.*distance"):
        kernel(1 - batch)


def test_clustering_refuses_negative_distances():
    with pytest.raises(ValueError, match=r"entry \[0, 1\] is 1.5, outside"):
        cf.linkage(markets.equicorrelated(3, 1.5))


def test_other_dtypes():
    assert_allclose(cf.eigvalsh([[2, 1], [1, 2]]), np.array([1.0, 3.0]), strict=True)
    assert cf.eigvalsh(np.eye(3, dtype=np.float16)).dtype == np.float32
    for refused in (complex, object, str):
        with pytest.raises(TypeError, match="real numbers"):
            cf.eigvalsh(np.eye(2).astype(refused))
    with pytest.raises(ValueError, match="not finite"):
        cf.eigvalsh(np.ma.masked_equal(np.eye(2), 0))


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.cuda)])
@pytest.mark.parametrize("name", ["float64", "float32", "float16", "bfloat16"])
def test_tensors(name, device, monkeypatch):
    torch = pytest.importorskip("torch")
    monkeypatch.setattr(matrices, "_CHUNK_ENTRIES", 4 * 81)
    tensor = torch.tensor(markets.correlations(10, 9), device=device).to(getattr(torch, name))
    plain = (tensor if name == "float64" else tensor.float()).cpu().numpy()
    assert_array_equal(cf.canonical(tensor.requires_grad_()), cf.canonical(plain), strict=True)
    crossed = tensor.reshape(2, 5, 9, 9).transpose(0, 1)
    assert_array_equal(cf.mst(crossed), cf.mst(plain).reshape(2, 5, 8, 2).swapaxes(0, 1))


@pytest.mark.parametrize("workers", [0, -1, 1.5])
def test_bad_worker_counts(workers):
    with pytest.raises((ValueError, TypeError), match="workers must be"):
        cf.eigvalsh(np.eye(2), workers=workers)
