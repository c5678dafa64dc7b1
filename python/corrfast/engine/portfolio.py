"""Portfolio weights from covariance matrices."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.arguments import Array, choice
from corrfast.engine.hierarchy import METHODS, ORDERS, Method, Order
from corrfast.engine.matrices import Kernel, Matrices, is_instance

_NO_VOLS = np.empty(0)


def hrp_weights(
    cov: ArrayLike,
    method: Method = "single",
    order: Order = "tree",
    vols: ArrayLike | None = None,
    *,
    workers: int | None = None,
) -> Any:
    """Hierarchical risk parity weights (..., n) (López de Prado, 2016).

    Assets are clustered by `method` on sqrt((1 - c) / 2) and lined up in `order`, as in
    `leaf_order`. The line is then halved again and again; two halves share their weight in inverse
    proportion to their variances. skfolio's defaults are method="ward", order="scipy".

    `cov` holds covariances, or correlations if `vols` is given: a number, one per asset, or one per
    asset and matrix. A labelled DataFrame gives a Series.
    """
    options = choice("method", method, METHODS), choice("order", order, ORDERS)
    return _allocate(native.kernels.hrp_weights, cov, vols, workers, *options)


def min_variance_weights(
    cov: ArrayLike,
    long_only: bool = False,
    vols: ArrayLike | None = None,
    *,
    workers: int | None = None,
) -> Any:
    """The weights (..., n) that sum to 1 and have the least variance; none negative if `long_only`.

    `cov` and `vols` are as in `hrp_weights`. Assets without variance share all the weight. Without
    `long_only`, copies of one asset share theirs equally, and a matrix that has many riskless
    portfolios, as one from fewer days than assets does, is refused.
    """
    return _allocate(native.kernels.min_variance_weights, cov, vols, workers, bool(long_only))


def _allocate(
    kernel: Kernel, cov: ArrayLike, vols: ArrayLike | None, workers: int | None, *options: object
) -> Any:
    matrices = Matrices(cov)
    weights = matrices.allocate(matrices.n)
    given = _NO_VOLS if vols is None else _checked_vols(vols, matrices)
    each, shared = ([], [given]) if given.ndim == 1 else ([given], [])
    matrices.run(kernel, workers, [weights, *each], *shared, matrices.rounding, *options)
    return matrices.by_asset(weights)


def _checked_vols(vols: Any, matrices: Matrices) -> Array:
    """(n,) or (count, n)."""
    labels = matrices.labels
    if (
        labels is not None
        and is_instance(vols, "pandas", "Series")
        and not labels.equals(vols.index)
    ):
        missing = labels.difference(vols.index)
        if len(missing):
            raise ValueError(f"vols has no entry for asset {missing[0]!r}")
        vols = vols.reindex(labels)
    return per_asset_vols(vols, matrices.shape, matrices.n)


def per_asset_vols(vols: Any, leading: tuple[int, ...], n: int) -> Array:
    """Checked volatilities: (n,) if all matrices share them, or else a row for each."""
    if is_instance(vols, "torch", "Tensor"):
        vols = vols.detach().cpu().double().numpy()
    given = np.asarray(vols, np.float64)
    usable = (given == 0) | ((given > 1e-150) & (given < 1e150))
    if not usable.all():
        raise ValueError(f"vols must be finite and not negative, but one is {given[~usable][0]}")
    try:
        full = np.broadcast_to(given, (*leading, n) if given.ndim > 1 else n)
    except ValueError:
        raise ValueError(
            f"vols must be a number or have shape ({n},)"
            + f" or {(*leading, n)}" * bool(leading)
            + f", not {given.shape}"
        ) from None
    return np.require(full.reshape(-1, n) if given.ndim > 1 else full, requirements=["C", "A"])
