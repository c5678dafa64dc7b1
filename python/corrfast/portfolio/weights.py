"""What both weight calls share: volatilities, bounds and absent assets."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine.absent import Placing, on_present
from corrfast.engine.arguments import Array
from corrfast.engine.labels import PerAsset
from corrfast.engine.matrices import Kernel, Matrices
from corrfast.engine.tables import as_array

type Bounds = tuple[ArrayLike | None, ArrayLike | None]

_NONE = np.empty(0)
_SLACK = 1e-9  # ten bounds of 0.1 must count as reaching 1


def allocate(
    kernel: Kernel,
    cov: ArrayLike,
    vols: ArrayLike | None,
    bounds: Bounds | None,
    long_only: bool,
    workers: int | None,
    *options: object,
) -> PerAsset:
    matrices = Matrices(cov)
    given = None if vols is None else _per_asset(vols, "vols", matrices)
    limits = None if bounds is None else _limits(bounds, long_only, matrices)

    def compute(part: Matrices) -> list[Array]:
        inputs = [_NONE if given is None else checked_vols(part.own(given, 1), part), _NONE, _NONE]
        if limits is not None:
            inputs[1:] = _checked_bounds(part.own(limits[0], 1), part.own(limits[1], 1), part)
        weights = part.allocate(part.n)
        if any(values.ndim > 1 for values in inputs):
            rows = [
                np.ascontiguousarray(np.broadcast_to(x, (part.count, x.shape[-1]))) for x in inputs
            ]
            part.run(kernel, workers, [weights, *rows], part.rounding, *options)
        else:
            part.run(kernel, workers, [weights], *inputs, part.rounding, *options)
        return [weights]

    return matrices.by_asset(*on_present(matrices, compute, Placing(1, 0)))


def _per_asset(values: Any, what: str, matrices: Matrices) -> Array:
    return broadcast(matrices.aligned(values, what), what, matrices.shape, matrices.n)


def broadcast(values: Any, what: str, leading: tuple[int, ...], n: int) -> Array:
    """(n,) if all matrices share the values, or else a row for each."""
    given = np.asarray(as_array(values), np.float64)
    try:
        full = np.broadcast_to(given, (*leading, n) if given.ndim > 1 else n)
    except ValueError:
        shapes = f"({n},) or {(*leading, n)}" if leading else f"({n},)"
        raise ValueError(
            f"{what} must be a number or have shape {shapes}, not {given.shape}"
        ) from None
    return np.require(full.reshape(-1, n) if given.ndim > 1 else full, requirements=["C", "A"])


def checked_vols(vols: Array, matrices: Matrices | None = None) -> Array:
    usable = (vols == 0) | ((vols > 1e-150) & (vols < 1e150))
    if usable.all():
        return vols
    index, asset = np.argwhere(~np.atleast_2d(usable))[0].tolist()
    which = "one" if matrices is None else f"that of asset {matrices.assets_of(index)[asset]!r}"
    if matrices is not None and vols.ndim > 1:
        which += f" in {matrices.name_of(index)}"
    raise ValueError(f"vols must be finite and not negative, but {which} is {vols[~usable][0]}")


def _limits(bounds: Bounds, long_only: bool, matrices: Matrices) -> list[Array]:
    if not isinstance(bounds, tuple | list) or len(bounds) != 2:
        raise TypeError("bounds must be (low, high), each a number, one per asset, or None")
    low, high = (
        _per_asset(default if side is None else side, f"the {name} bound", matrices)
        for name, side, default in zip(("lower", "upper"), bounds, (-np.inf, np.inf), strict=True)
    )
    sides = np.broadcast_arrays(np.maximum(low, 0) if long_only else low, high)
    return [np.ascontiguousarray(side) for side in sides]


def _checked_bounds(low: Array, high: Array, matrices: Matrices) -> list[Array]:
    lows, highs = np.atleast_2d(low, high)

    def refuse(index: int, cause: str) -> ValueError:
        where = f" in {matrices.name_of(index)}" if low.ndim > 1 else ""
        return ValueError(f"no weights fit the bounds{where}: {cause}")

    if (crossed := np.argwhere(~((lows <= highs) & (lows < np.inf) & (highs > -np.inf)))).size:
        index, asset = crossed[0].tolist()
        raise refuse(
            index,
            f"asset {matrices.assets_of(index)[asset]!r} has the lower bound "
            f"{lows[index, asset]:g} and the upper bound {highs[index, asset]:g}",
        )
    for name, sign, sums in (("lower", 1, lows.sum(1)), ("upper", -1, highs.sum(1))):
        if (beyond := np.flatnonzero(sign * (sums - 1) > _SLACK)).size:
            raise refuse(
                int(beyond[0]),
                f"the {name} bounds of its {matrices.n} assets sum to {sums[beyond[0]]:.9g}, and "
                "the weights must sum to 1",
            )
    return [low, high]
