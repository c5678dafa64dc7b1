"""Blocks of pairs that a stress test sets to a level."""

from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.defects import MatrixError
from corrfast.engine.matrices import Matrices
from corrfast.engine.nearest import can_hold, is_unattainable, solve_nearest
from corrfast.engine.wording import examples

type Block = tuple[Any, Any, float]


class Targets:
    def __init__(self, blocks: Sequence[Block], matrices: Matrices) -> None:
        n = matrices.n
        self._titles: list[str] = []
        self._owners = np.full((n, n), -1)  # the first block that sets each pair
        self._levels = np.zeros((n, n))
        for number, block in enumerate(blocks):
            if not isinstance(block, tuple | list) or len(block) != 3:
                raise TypeError("blocks must be a list of (assets, others, level)")
            self._add(
                number, _flags(block[0], matrices), _flags(block[1], matrices), block[2], matrices
            )

    def _add(self, number: int, ones: Array, others: Array, level: Any, matrices: Matrices) -> None:
        assets = matrices.assets_of(0)
        sides = (
            examples([assets[i] for i in np.flatnonzero(side).tolist()]) for side in (ones, others)
        )
        title = f"block {number + 1} ({' against '.join(sides)}, at {level})"
        if not isinstance(level, Real) or not -1 < float(level) < 1:
            raise ValueError(f"the level of {title} must lie strictly between -1 and 1")
        pairs = np.outer(ones, others) | np.outer(others, ones)
        np.fill_diagonal(pairs, False)
        if not pairs.any():
            raise ValueError(f"{title} has no pair of two assets")
        if (clashes := np.argwhere(pairs & (self._owners >= 0) & (self._levels != level))).size:
            i, j = clashes[0].tolist()
            raise ValueError(
                f"{self._titles[self._owners[i, j]]} and {title} give {assets[i]!r} and "
                f"{assets[j]!r} different levels"
            )
        self._titles.append(title)
        self._owners[pairs & (self._owners < 0)] = number
        self._levels[pairs] = level

    def met(self, matrices: Matrices, workers: int | None) -> Array:
        """The nearest valid matrices that have these levels."""
        owners, given = matrices.own(self._owners, 2), matrices.values()
        # A target must not hide a NaN, or an absent asset would come back in part.
        wanted = np.where((owners >= 0) & np.isfinite(given), matrices.own(self._levels, 2), given)
        wanted = wanted.astype(given.dtype, copy=False)
        try:
            return solve_nearest(matrices.holding(wanted), owners >= 0, 0, workers)
        except MatrixError as error:
            if not is_unattainable(error):
                raise
            index = error.index
        own = owners if owners.ndim == 2 else owners[index]
        raise ValueError(
            f"no valid (positive definite) matrix has {self._culprit(wanted[index], own)}; "
            "choose a milder level or fewer assets"
        )

    def _culprit(self, wanted: Array, owners: Array) -> str:
        for number, title in enumerate(self._titles):
            if not can_hold(wanted, owners == number):
                return title
            if number > 0 and not can_hold(wanted, (owners >= 0) & (owners <= number)):
                return f"{title} together with {examples(self._titles[:number])}"
        return f"room to spare with {examples(self._titles)}"


def _flags(assets: Any, matrices: Matrices) -> Array:
    """Which assets one side of a block names."""
    known = matrices.assets_of(0)
    is_one = isinstance(assets, str) or not isinstance(assets, Iterable)
    chosen = [assets] if is_one or (isinstance(assets, tuple) and assets in known) else list(assets)
    if any(isinstance(asset, bool | np.bool_) for asset in chosen):
        raise TypeError("a block lists assets, and takes no mask of True and False")
    if unknown := [asset for asset in chosen if asset not in known]:
        hint = f"; a matrix without names takes positions from 0 to {matrices.n - 1}"
        raise ValueError(
            f"the matrix has no asset {unknown[0]!r}{hint if matrices.names is None else ''}"
        )
    wanted = set(chosen)
    return np.array([asset in wanted for asset in known])
