"""Checks of settings that are one number, or one for each factor or asset."""

import numpy as np
from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array


def numbers(name: str, value: ArrayLike, positive: bool = True) -> Array:
    array = np.asarray(value)
    usable = (
        array.dtype.kind in "fiu" and array.ndim < 2 and array.size and np.isfinite(array).all()
    )
    if not usable or (positive and array.min() <= 0):
        wanted = "positive and finite" if positive else "finite"
        raise ValueError(f"{name} must be {wanted}, not {value!r}")
    return array.astype(np.float64)


def number(name: str, value: float) -> float:
    if np.ndim(value):
        raise ValueError(f"{name} must be one number, not {value!r}")
    return float(numbers(name, value))


def one_each(name: str, value: ArrayLike, count: int, unit: str, positive: bool = True) -> Array:
    array = numbers(name, value, positive)
    if array.size not in (1, count):
        raise ValueError(
            f"{name} must be one number or {count}, one per {unit}; it has {array.size}"
        )
    return np.resize(array, count)
