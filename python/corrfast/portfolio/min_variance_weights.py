"""The portfolio of least variance."""

from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.labels import PerAsset
from corrfast.portfolio.weights import Bounds, allocate


def min_variance_weights(
    cov: ArrayLike,
    long_only: bool = False,
    vols: ArrayLike | None = None,
    *,
    bounds: Bounds | None = None,
    workers: int | None = None,
) -> PerAsset:
    """Find the weights that have the least variance, exactly.

    Assets without variance share all the weight that their bounds allow.

    Parameters
    ----------
    cov : (..., n, n) array, tensor, DataFrame or DataArray
        Covariances, or correlations if `vols` is given.
    long_only : bool
        Whether to forbid negative weights, whatever the bounds.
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
        If a matrix is no covariance matrix, or no weights fit the bounds. Also if short positions
        can cancel all risk in many ways, as they can in a matrix from fewer days than assets.

    References
    ----------
    Moré and Toraldo (1991), "On the solution of large quadratic programming problems with bound
    constraints".

    Examples
    --------
    >>> cov = np.diag([1.0, 2.0, 2.0])
    >>> cf.min_variance_weights(cov)
    array([0.5 , 0.25, 0.25])
    >>> cf.min_variance_weights(cov, bounds=(0, 0.4))
    array([0.4, 0.3, 0.3])
    """
    long_only = bool(long_only)
    kernel = native.kernels.min_variance_weights
    return allocate(kernel, cov, vols, bounds, long_only, workers, long_only)
