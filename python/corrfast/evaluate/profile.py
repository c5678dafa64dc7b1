"""The profile of any source."""

from typing import Any

from corrfast.engine.arguments import Seed
from corrfast.estimate.history import History
from corrfast.evaluate.open_source import open_source
from corrfast.evaluate.summarise import summarise
from corrfast.evaluate.summary import Profile


def profile(
    source: Any,
    rng: Seed = 0,
    *,
    window: int | None = None,
    packed: bool | None = None,
    workers: int | None = None,
    progress: bool | None = None,
) -> Profile:
    """Summarise any number of correlation matrices in one pass and in bounded memory.

    Parameters
    ----------
    source : matrices, an iterable of batches, a Dask array, a path, or "sp500"
        A path names a file or folder of matrices, or a saved profile. From a table of returns or a
        price file, 2,000 matrices are drawn. Matrices with absent assets are counted, but not
        measured, since the facts depend on the size.
    rng : int or numpy.random.Generator
        It picks the sample that the profile keeps.
    window : int, optional
        The number of days behind each matrix, if the source does not record it.
    packed : bool, optional
        Whether the last axis holds upper triangles. By default square trailing axes mean matrices,
        and others triangles; a bare table that may be returns is refused.
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.
    progress : bool, optional
        Whether to show a progress bar; by default only a terminal does.

    Returns
    -------
    Profile

    Raises
    ------
    ValueError
        If no matrix can be measured, or the matrices differ in size or window.

    Examples
    --------
    >>> cf.profile(cf.lkj(100, 5, rng=0))
    Profile(100 matrices of 5 x 5, {'ok': 100})
    """
    opened = open_source(source, window, packed)
    if isinstance(opened, Profile):
        return opened
    if isinstance(opened, History):
        # This imports scikit-learn, which takes a second.
        from corrfast.evaluate.profile_history import USUAL_DRAWS, profile_history

        return profile_history(opened, None, window, USUAL_DRAWS, rng, workers)
    return summarise(opened, rng, workers, progress)
