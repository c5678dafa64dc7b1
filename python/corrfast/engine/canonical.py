"""Matrices in an order that does not depend on the one they came in."""

from contextlib import suppress

from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.arguments import Array
from corrfast.engine.canonical_permutation import canonical_orders
from corrfast.engine.defects import MatrixError
from corrfast.engine.labels import PerPair
from corrfast.engine.matrices import Matrices
from corrfast.engine.permute import permuted, room_for_result


def canonical(corr: ArrayLike, *, out: Array | None = None, workers: int | None = None) -> PerPair:
    """Put matrices in the order of `canonical_permutation`.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray
    out : array, optional
        An array to fill. Reusing one saves the clearing of new memory, which is half the time.
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (..., n, n) array
        With labels as from `permute`.

    Raises
    ------
    ValueError
        If a matrix is not finite or not symmetric.

    Examples
    --------
    >>> corr = np.array([[1, 0.2, 0.8], [0.2, 1, 0.1], [0.8, 0.1, 1]])
    >>> cf.canonical(corr)[0]
    array([1. , 0.1, 0.2])
    """
    matrices = Matrices(corr)
    if matrices.labels is None:
        # The fused kernel reads each matrix once. Whatever it refuses is judged again below.
        with suppress(MatrixError):
            result = room_for_result(matrices, out)
            matrices.run(native.kernels.canonical, workers, [result])
            return matrices.shaped(result)
    return permuted(matrices, canonical_orders(matrices, workers), out, workers)
