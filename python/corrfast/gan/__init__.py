"""Generators of realistic correlation matrices. docs/generators.md is the guide."""

from importlib import import_module
from typing import TYPE_CHECKING

from corrfast.engine.devices import need_torch
from corrfast.gan.factor_model import FactorModel
from corrfast.gan.loading import load
from corrfast.gan.models import Model

if TYPE_CHECKING:
    from corrfast.gan.mlp_model import MlpModel
    from corrfast.gan.training import DivergedError, train

__all__ = ["DivergedError", "FactorModel", "MlpModel", "Model", "load", "train"]

_NEED_TORCH = {"DivergedError": "training", "MlpModel": "mlp_model", "train": "training"}


def __getattr__(name: str) -> object:
    if name not in _NEED_TORCH:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    need_torch(f"gan.{name}")
    return getattr(import_module(f"{__name__}.{_NEED_TORCH[name]}"), name)
