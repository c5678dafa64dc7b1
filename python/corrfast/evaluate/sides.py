"""The profiles that a comparison sets side by side, from whatever the user passed."""

import dataclasses
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from corrfast.engine.arguments import agreed_window
from corrfast.estimate.history import History
from corrfast.evaluate.bundled import SIZES, Subsets, bundled_profile, bundled_size, is_bundled
from corrfast.evaluate.dask_blocks import DaskBlocks
from corrfast.evaluate.open_source import Batches, open_side
from corrfast.evaluate.profile_history import USUAL_DRAWS, profile_history
from corrfast.evaluate.scores import FOLDS
from corrfast.evaluate.summarise import summarise
from corrfast.evaluate.summary import Profile, check_alike


class Sides(NamedTuple):
    real: Profile
    generated: dict[str, Profile]
    cut_from: dict[str, int]  # the sizes of those that were cut down to the bundled reference's


@contextmanager
def on_side(side: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"on the {side} side, {error}") from error


def sides_of(
    real: Any,
    sources: Mapping[str, Any],
    window: int | None,
    packed: bool | None,
    generator: np.random.Generator,
    workers: int | None,
) -> Sides:
    """`sources` are the generated sides, by the names that errors give them."""
    opened: dict[str, Profile | Batches] = {}
    for name, source in sources.items():
        with on_side(name):
            side = open_side(source, window, packed)
            if isinstance(side, History):
                raise ValueError(
                    "expected matrices, got returns; `sample_correlations` makes matrices"
                )
            opened[name] = side
    if is_bundled(real):
        sides = _beside_bundled(opened, window, generator, workers)
    else:
        sides = _beside_own(real, opened, window, packed, generator, workers)
    for side in sides.generated.values():
        check_alike(sides.real, side)
    reduce(agreed_window, (side.window for side in sides.generated.values()))
    return sides


def _beside_own(
    source: Any,
    opened: Mapping[str, Profile | Batches],
    window: int | None,
    packed: bool | None,
    generator: np.random.Generator,
    workers: int | None,
) -> Sides:
    with on_side("real"):
        real = open_side(source, window, packed)
    if not isinstance(real, History):
        real = _scorable("real", real, workers)
    generated = {name: _scorable(name, side, workers) for name, side in opened.items()}
    if isinstance(real, History):
        profiles = list(generated.values())
        count = max(USUAL_DRAWS, min(len(side.sample) for side in profiles))
        days = reduce(agreed_window, (side.window for side in profiles), window)
        with on_side("real"):
            real = profile_history(real, profiles[0].n, days, count, generator, workers)
    return Sides(real, generated, {})


def _beside_bundled(
    opened: Mapping[str, Profile | Batches],
    window: int | None,
    generator: np.random.Generator,
    workers: int | None,
) -> Sides:
    sized: dict[str, Profile | Subsets] = {}
    for name, side in opened.items():
        with on_side(name):
            seed = int(generator.integers(2**63))
            sized[name] = side if isinstance(side, Profile) else Subsets(side, seed, workers)
    size = bundled_size(min(side.n for side in sized.values()))
    real = bundled_profile(size)
    agreed_window(real.window, window)
    generated = {name: _at_size(name, side, size, workers) for name, side in sized.items()}
    return Sides(real, generated, {name: side.n for name, side in sized.items() if side.n > size})


def _at_size(name: str, side: Profile | Subsets, size: int, workers: int | None) -> Profile:
    if side.n == size:  # a Dask array then stays on its cluster
        on_cluster = isinstance(side, Subsets) and isinstance(side.batches, DaskBlocks)
        return _scorable(
            name, side.batches if isinstance(side, Subsets) and on_cluster else side, workers
        )
    if isinstance(side, Profile):
        raise ValueError(
            f"on the {name} side, a profile of {side.n} assets cannot be cut down to {size}; pass "
            f"the matrices themselves, or profile one of the bundled sizes {SIZES}"
        )
    side.size = size
    summary = _scorable(name, side, workers)
    return dataclasses.replace(summary, totals=summary.totals | {"statuses": side.statuses})


def _scorable(name: str, side: Profile | Batches | Subsets, workers: int | None) -> Profile:
    with on_side(name):
        summary = side if isinstance(side, Profile) else summarise(side, 0, workers)
        if summary.measured < FOLDS:
            raise ValueError(
                f"a comparison needs at least {FOLDS} measurable matrices, and there are "
                f"{summary.measured}"
            )
        if summary.n < 2:
            raise ValueError("matrices of one asset have nothing to compare")
    return summary
