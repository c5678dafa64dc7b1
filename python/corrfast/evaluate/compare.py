"""Generated matrices against real ones."""

from collections.abc import Mapping
from typing import Any, TypedDict, Unpack, overload

import numpy as np

from corrfast.engine.arguments import Seed, thread_count
from corrfast.evaluate.comparison import Comparison
from corrfast.evaluate.gaps import SCORES, Yardstick, feature_table, verdict_table
from corrfast.evaluate.novelty import novelty
from corrfast.evaluate.open_source import open_matrices
from corrfast.evaluate.ranking import Ranking
from corrfast.evaluate.sides import Sides, on_side, sides_of
from corrfast.evaluate.summary import Profile
from corrfast.evaluate.verdicts import STYLIZED_FACTS


class _Options(TypedDict, total=False):
    train: Any
    window: int | None
    packed: bool | None
    rng: Seed
    workers: int | None


@overload
def compare(real: Any, generated: Mapping[str, Any], **options: Unpack[_Options]) -> Ranking: ...
@overload
def compare(real: Any, generated: object, **options: Unpack[_Options]) -> Comparison: ...
def compare(
    real: Any,
    generated: Any,
    *,
    train: Any = None,
    window: int | None = None,
    packed: bool | None = None,
    rng: Seed = 0,
    workers: int | None = None,
) -> Comparison | Ranking:
    """Score generated matrices against real ones, beside what sampling noise alone gives.

    The larger side is sampled down to the smaller, and both to 5,000. The real-against-real ranges
    come from pairs of bootstrap samples of that size from the real side.

    Parameters
    ----------
    real : Profile, or anything that `profile` takes
        From a table of returns or a price file, matrices of the generated size are drawn, over the
        generated side's window, or `window`, or 252 days. "sp500" has 10, 20, 50, 100 and 200
        assets; larger matrices are cut down to random assets, as many as the next size below.
    generated : Profile, any source of matrices, or a dict of those
        A dict names several generators, to be ranked.
    train : any source of matrices, optional
        The generator's training matrices, which add the novelty score. Several generators
        share them, unless this is a dict too.
    window : int, optional
        The number of days behind each matrix, if the sources do not record it.
    packed : bool, optional
        Whether an array with two axes holds upper triangles, or else returns.
    rng : int or numpy.random.Generator
    workers : int, optional
        The number of threads; by default, all the cores that the process may use.

    Returns
    -------
    Comparison, or for a dict a Ranking

    Raises
    ------
    ValueError
        If the sides differ in size or window, or either has under five measurable matrices.

    Examples
    --------
    >>> comparison = cf.compare(cf.lkj(200, 5, eta=1, rng=0), cf.lkj(200, 5, eta=50, rng=1))
    >>> comparison.scores["auc"] > 0.9
    True
    """
    several = isinstance(generated, Mapping)
    sources = dict(generated) if several else {"generated": generated}
    if not sources:
        raise ValueError("the dict of generators is empty")
    generator = np.random.default_rng(rng)
    sides = sides_of(real, sources, window, packed, generator, workers)
    novelties = {} if train is None else _novelties(sides, train, bool(packed))
    yardstick = Yardstick(
        sides.real, list(sides.generated.values()), generator, thread_count(workers)
    )
    found = {
        name: _comparison(yardstick, side, novelties.get(name), sides.cut_from.get(name))
        for name, side in sides.generated.items()
    }
    if not several:
        return found["generated"]
    return Ranking(dict(sorted(found.items(), key=lambda item: item[1].rank_key)))


def _novelties(sides: Sides, train: Any, triangles: bool) -> dict[str, float]:
    names = list(sides.generated)
    groups = (
        [([name], own) for name, own in train.items()]
        if isinstance(train, Mapping)
        else [(names, train)]
    )
    found: dict[str, float] = {}
    for group, source in groups:
        if group[0] not in names:
            raise ValueError(
                f"train has matrices for {group[0]!r}, which is not among the generators"
            )
        if not sides.cut_from.keys().isdisjoint(group):
            raise ValueError(
                "novelty cannot recognise a copy once it is cut down to a bundled size; compare "
                "with real matrices of the full size, or leave out train"
            )
        profiles = [sides.generated[name] for name in group]
        with on_side("training"):
            known = open_matrices(source, sides.real.window or profiles[0].window, None, triangles)
        found.update(zip(group, novelty(sides.real, profiles, known), strict=True))
    return found


def _comparison(
    yardstick: Yardstick, generated: Profile, novelty: float | None, cut_from: int | None
) -> Comparison:
    table = yardstick.gaps(generated)
    scored = dict(zip(SCORES, table.loc[list(SCORES)].to_numpy().tolist(), strict=True))
    scores = {name: value for name, (value, _, _) in scored.items()}
    features = feature_table(table.loc[yardstick.names], yardstick.real, generated)
    return Comparison(
        scores=scores if novelty is None else scores | {"novelty": novelty},
        ranges={name: (low, high) for name, (_, low, high) in scored.items()},
        features=features,
        verdicts=verdict_table(table.loc[list(STYLIZED_FACTS)], features),
        size=yardstick.size,
        real=yardstick.real,
        generated=generated,
        cut_from=cut_from,
    )
