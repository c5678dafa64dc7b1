"""SciPy's LAPACK may take integers of 32 or 64 bits, and the kernels must pass the same."""

import ctypes

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import cython_lapack
from threadpoolctl import threadpool_info

import corrfast as cf
from corrfast.engine import lapack
from tests import markets

pytestmark = pytest.mark.usefixtures("isa")

ROUTINES = [prefix + name for prefix in "sd" for name in ("sytrd", "stedc", "ormtr")]
MATRIX = markets.correlations(1, 520)[0]
new_capsule = ctypes.PYFUNCTYPE(
    ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p
)(("PyCapsule_New", ctypes.pythonapi))


@pytest.fixture
def lend(monkeypatch):
    """Puts other routines in the place of SciPy's."""

    def replace(addresses, signature):
        capsules = {name: new_capsule(addresses[name], signature, None) for name in ROUTINES}
        monkeypatch.setattr(cython_lapack, "__pyx_capi__", capsules)
        lapack._blas_pools.cache_clear()

    yield replace
    lapack._blas_pools.cache_clear()


def test_integers_of_64_bits(lend, dtype):
    files = [pool["filepath"] for pool in threadpool_info() if "openblas64_" in pool["filepath"]]
    if not files:
        pytest.skip("needs the 64-bit OpenBLAS of NumPy's wheels")
    library = ctypes.CDLL(files[0])
    lend(
        {name: library[f"scipy_{name}_64_"] for name in ROUTINES}, b"void (char *, int64_t *, d *)"
    )
    values, vectors = cf.eigh(MATRIX.astype(dtype))
    tolerance = 2000 * np.finfo(dtype).eps
    assert_allclose(values, np.linalg.eigvalsh(MATRIX), atol=tolerance)
    assert_allclose(vectors * values @ vectors.T, MATRIX, atol=tolerance)


def test_integers_of_an_unknown_width_are_refused(lend):
    lend(dict.fromkeys(ROUTINES, 1), b"void (char *, short *, d *)")
    with pytest.raises(ImportError, match=r"unknown width: void \(char \*, short"):
        cf.eigvalsh(MATRIX)
    assert_allclose(cf.eigvalsh(np.eye(512)), 1)
