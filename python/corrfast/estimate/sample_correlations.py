"""Correlation matrices of random windows and random assets."""

from numpy.typing import ArrayLike

from corrfast.engine.arguments import Seed
from corrfast.engine.labels import Stack, labelled_stack
from corrfast.estimate.presence import LONGEST_GAP
from corrfast.estimate.returns import unwrap_returns
from corrfast.estimate.sampler import Sampler
from corrfast.market.notes import tell


def sample_correlations(
    returns: ArrayLike,
    count: int,
    assets: int | None = None,
    window: int | None = None,
    *,
    rng: Seed = None,
    labelled: bool = False,
    max_gap: int = LONGEST_GAP,
    quiet: bool = False,
    workers: int | None = None,
) -> Stack:
    """Estimate correlation matrices of random assets in random windows.

    Each matrix takes a uniform window among those with enough usable assets, then a uniform choice
    of these. An asset is unusable in a window where it is incomplete, constant or stale: over 20%
    of its returns, or its last ten, are exactly zero. Of two that correlate at 0.999 or more, one
    gives its place to another.

    Parameters
    ----------
    returns : (days, assets) array, tensor or table
        A table may be from pandas, polars or Arrow. Its column of dates becomes the index, and its
        rows are put in order of time. NaN is a missing return.
    count : int
        The number of matrices.
    assets : int, optional
        The size of each: 100, or as many as the table and the window allow.
    window : int, optional
        The number of rows behind each matrix: 252, or half of the rows if there are fewer.
    rng : int or numpy.random.Generator, optional
    labelled : bool
        Whether to give a DataArray, which carries the window into `facts`, `compare` and training.
    max_gap : int
        The most missing returns in a row that an asset may have in a window.
    quiet : bool
        Whether to leave out the lines on standard error that say what was left out.
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    (count, assets, assets) array or DataArray

    Raises
    ------
    ValueError
        If the table holds prices, or no window has enough usable assets.

    Examples
    --------
    >>> returns = np.random.default_rng(0).normal(0, 0.01, (2000, 30))
    >>> cf.sample_correlations(returns, 100, assets=10, rng=0).shape
    (100, 10, 10)
    """
    sampler = Sampler(unwrap_returns(returns, workers), assets, window, max_gap, workers)
    matrices = sampler.draw(count, rng, workers)
    if not quiet:
        tell(sampler.notes())
    return labelled_stack(matrices, None, None, sampler.window) if labelled else matrices
