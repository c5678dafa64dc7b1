"""Matrices from their upper triangles."""

from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.labels import PerPair
from corrfast.engine.matrices import Matrices


def unpack(flat: ArrayLike, *, workers: int | None = None) -> PerPair:
    """Undo `pack`.

    Parameters
    ----------
    flat : (..., n (n - 1) / 2) array, tensor or DataFrame
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (..., n, n) array
        Symmetric, with a unit diagonal. The table that `pack` makes of a labelled stack gives that
        stack again.

    Raises
    ------
    ValueError
        If an entry is not finite, or no triangle has this many entries.

    Examples
    --------
    >>> cf.unpack([0.2, 0.8, 0.1])[0]
    array([1. , 0.2, 0.8])
    """
    matrices = Matrices(flat, packed=True)
    result = matrices.allocate(matrices.n, matrices.n)
    matrices.run(native.kernels.unpack, workers, [result])
    return matrices.by_pair(result)
