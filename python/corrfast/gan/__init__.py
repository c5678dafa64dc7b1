"""Generators of realistic correlation matrices. docs/generators.md is the guide."""

from importlib.util import find_spec

if not find_spec("torch"):
    raise ImportError('the generators need PyTorch: run pip install ".[gan]" in corrfast\'s folder')

from corrfast.gan.factor_model import FactorModel
from corrfast.gan.loading import load
from corrfast.gan.mlp_model import MlpModel
from corrfast.gan.models import Model
from corrfast.gan.training import DivergedError, train

__all__ = ["DivergedError", "FactorModel", "MlpModel", "Model", "load", "train"]
