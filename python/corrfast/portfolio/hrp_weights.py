"""Hierarchical risk parity."""

from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.arguments import choice
from corrfast.engine.labels import PerAsset
from corrfast.engine.leaf_order import ORDERS, Order
from corrfast.engine.linkage import METHODS, Method
from corrfast.portfolio.weights import Bounds, allocate


def hrp_weights(
    cov: ArrayLike,
    method: Method = "single",
    order: Order = "tree",
    vols: ArrayLike | None = None,
    *,
    bounds: Bounds | None = None,
    workers: int | None = None,
) -> PerAsset:
    """Find the weights of hierarchical risk parity.

    The assets are clustered on sqrt((1 - c) / 2) and lined up. The line is then halved again and
    again, and two halves share their weight in inverse proportion to their variances, as far as
    the sums of their bounds allow. No weight is negative.

    Parameters
    ----------
    cov : (..., n, n) array, tensor, DataFrame or DataArray
        Covariances, or correlations if `vols` is given.
    method : {"single", "ward", "complete", "average"}
        As in `leaf_order`. skfolio's default is "ward".
    order : {"tree", "optimal", "scipy"}
        As in `leaf_order`. skfolio's default is "scipy".
    vols : float, (n,) or (..., n) array, Series or DataFrame, optional
        The volatilities that go with correlations.
    bounds : (low, high), optional
        The least and the most weight. Each is None, or has one of the forms of `vols`.
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (..., n) array
        Weights that sum to 1, with 0 for absent assets; a matrix without any asset has only zeros.
        A DataFrame gives a Series, and a labelled stack a DataFrame with a row per date.

    Raises
    ------
    ValueError
        If a matrix is no covariance matrix, an asset has no variance, or no weights fit the bounds.

    References
    ----------
    López de Prado (2016), "Building diversified portfolios that outperform out of sample".

    Examples
    --------
    >>> cov = np.diag([1.0, 2.0, 2.0])
    >>> cf.hrp_weights(cov)
    array([0.5 , 0.25, 0.25])
    >>> print(cf.hrp_weights(cov, bounds=(0, 0.4)).max())
    0.4
    """
    options = choice("method", method, METHODS), choice("order", order, ORDERS)
    return allocate(native.kernels.hrp_weights, cov, vols, bounds, True, workers, *options)
