"""Correlation matrices without the sampling noise in their spectra."""

from numpy.typing import ArrayLike

from corrfast.engine.arguments import agreed_window
from corrfast.engine.estimate import Denoising, denoised, effective_days
from corrfast.engine.labels import PerPair
from corrfast.engine.matrices import Matrices


def denoise(
    corr: ArrayLike,
    window: int | None = None,
    method: Denoising = "clip",
    *,
    workers: int | None = None,
) -> PerPair:
    """Remove sampling noise from the spectra of correlation matrices.

    The eigenvectors stay, the eigenvalues are replaced, and the result is scaled back to a unit
    diagonal.

    Parameters
    ----------
    corr : (..., n, n) array, tensor, DataFrame or DataArray
    window : int, optional
        The number of returns behind each matrix. A labelled stack knows its own, and its half-life.
    method : {"clip", "nonlinear"}
        "clip" averages the eigenvalues up to the Marchenko-Pastur edge, (1 + sqrt(n / window))^2.
        "nonlinear" is quadratic-inverse shrinkage. Both serve more assets than days.
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (..., n, n) array
        With the input's labels and absent assets.

    Raises
    ------
    ValueError
        If a matrix is no correlation matrix, or the window is unknown.

    References
    ----------
    Laloux, Cizeau, Potters and Bouchaud (2000), "Random matrix theory and financial correlations".
    Ledoit and Wolf (2022), "Quadratic shrinkage for large covariance matrices".

    Examples
    --------
    >>> noise = np.corrcoef(np.random.default_rng(0).normal(size=(20, 100)))
    >>> np.allclose(cf.denoise(noise, 100), np.eye(20))
    True
    """
    matrices = Matrices(corr)
    if (window := agreed_window(window, matrices.window)) is None:
        raise ValueError("denoise needs window=, the number of returns behind each matrix")
    half_life = matrices.labels.attrs.get("half_life") if matrices.labels else None
    days = effective_days(window, half_life)
    return matrices.by_pair(denoised(matrices, method, days, True, workers))
