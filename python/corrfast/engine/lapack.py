"""Lends SciPy's LAPACK to the kernels, for matrices that are too large for the cache."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from corrfast.engine import native
from corrfast.engine.arguments import Array
from corrfast.engine.matrices import Kernel

_MOST_WITHOUT_LAPACK = 512  # as in cpp/spectral/lapack.hpp


@cache
def _blas_pools(kernels: Any) -> Any:
    from scipy.linalg import cython_lapack
    from threadpoolctl import ThreadpoolController

    kernels.set_lapack(cython_lapack.__pyx_capi__)
    return ThreadpoolController().select(user_api="blas").lib_controllers


class _SharedLimit:
    """BLAS has one thread count per process: the first call sets it and the last restores it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._usual: list[tuple[Any, int]] = []
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(
                before=self._lock.acquire,
                after_in_parent=self._lock.release,
                after_in_child=self._forget_other_threads,
            )

    def _forget_other_threads(self) -> None:
        self._users = 0
        self._restore()
        self._lock.release()

    def _restore(self) -> None:
        while self._usual:
            pool, threads = self._usual.pop()
            pool.set_num_threads(threads)

    @contextmanager
    def __call__(self, threads: int) -> Iterator[None]:
        with self._lock:
            for pool in _blas_pools(native.kernels):
                if self._users == 0 and (usual := pool.get_num_threads()) != threads:
                    self._usual.append((pool, usual))
                    pool.set_num_threads(threads)
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if self._users == 0:
                    self._restore()


blas_threads = _SharedLimit()


def with_lapack(kernel: Kernel, n: int) -> Kernel:
    """A kernel that may need the eigensolver."""
    if n <= _MOST_WITHOUT_LAPACK:
        return kernel

    def call(chunk: Array, tolerance: float, threads: int, *rest: object) -> tuple[int, int] | None:
        with blas_threads(max(threads // max(len(chunk), 1), 1)):
            return kernel(chunk, tolerance, threads, *rest)

    return call
