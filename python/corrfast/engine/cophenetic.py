"""How well a hierarchy fits."""

from numpy.typing import ArrayLike

from corrfast.engine import native
from corrfast.engine.absent import Placing, on_present
from corrfast.engine.arguments import Array
from corrfast.engine.labels import PerMatrix
from corrfast.engine.linkage import Distance, Method, tree_options
from corrfast.engine.matrices import Matrices


def cophenetic(
    corr: ArrayLike,
    method: Method = "ward",
    distance: Distance = "sqrt",
    *,
    workers: int | None = None,
) -> PerMatrix:
    """Correlate the distances of all pairs with the heights at which `linkage` joins them.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray
    method : {"ward", "single", "complete", "average"}
        How far apart two clusters are.
    distance : {"linear", "sqrt"}
        1 - c, or sqrt(2 (1 - c)).
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (...) array
        NaN where all distances or all heights are equal, and so for n < 3. Absent assets take no
        part. A labelled stack gives a Series.

    Raises
    ------
    ValueError
        If a matrix is not a correlation matrix.

    Examples
    --------
    >>> corr = np.array([[1, 0.2, 0.8], [0.2, 1, 0.1], [0.8, 0.1, 1]])
    >>> print(cf.cophenetic(corr).round(3))
    0.995
    """
    matrices, options = Matrices(corr), tree_options(method, distance)

    def compute(part: Matrices) -> list[Array]:
        fits = part.allocate()
        part.run(native.kernels.cophenetic, workers, [fits], *options)
        return [fits]

    return matrices.by_matrix(on_present(matrices, compute, Placing(0))[0])
