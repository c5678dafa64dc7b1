"""Building blocks of the networks. `xp` is NumPy or PyTorch, so both run the same code."""

from collections.abc import Mapping
from typing import Any

type Tensor = Any  # an array of `xp`
type Weights = Mapping[str, Tensor]


def dense(weights: Weights, name: str, rows: Tensor) -> Tensor:
    return rows @ weights[f"{name}.matrix"] + weights[f"{name}.bias"]


def swish(xp: Any, values: Tensor) -> Tensor:
    return values + values * xp.tanh(values)


def bounded(xp: Any, values: Tensor, limit: float) -> Tensor:
    """The values themselves near 0, and never beyond the limit, however odd the market."""
    return limit * xp.tanh(values / limit)


def sigmoid(xp: Any, values: Tensor) -> Tensor:
    return 0.5 + 0.5 * xp.tanh(0.5 * values)


def outer(vectors: Tensor) -> Tensor:
    return vectors[..., :, None] * vectors[..., None, :]


def identity(xp: Any, like: Tensor) -> Tensor:
    return xp.eye(like.shape[-1], dtype=like.dtype, device=like.device)


def constant(xp: Any, values: Any, like: Tensor) -> Tensor:
    return xp.asarray(values, dtype=like.dtype, device=like.device)
