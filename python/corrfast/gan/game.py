"""What the training loop needs from a kind of GAN."""

import abc
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from corrfast.gan.models import Model
from corrfast.gan.torch_backend import TorchBackend


class Game(nn.Module, abc.ABC):
    """A generator, its adversary, their optimisers and the real data, on one device."""

    batch: int  # at the model's own size
    diet: str  # what it learns from, in words

    @abc.abstractmethod
    def optimisers(self) -> Mapping[str, torch.optim.Optimizer]: ...

    @abc.abstractmethod
    def model(self, training: dict[str, Any]) -> Model:
        """A copy of the generator as it stands."""

    def prepare(self, number: int) -> None:
        """Slow work before a step, which may be interrupted."""

    @abc.abstractmethod
    def step(self, number: int, progress: float, on: TorchBackend) -> Tensor:
        """Update both sides once, `progress` of the way through; return a loss, unsynchronised."""

    def snapshot(self) -> dict[str, Tensor]:
        """All that changes in training."""
        tensors = dict(self.state_dict())
        for owner, optimiser in self.optimisers().items():
            for index, state in optimiser.state_dict()["state"].items():
                tensors |= {f"optimisers.{owner}.{index}.{key}": state[key] for key in state}
        return tensors

    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        optimisers = self.optimisers()
        states = {owner: optimiser.state_dict() for owner, optimiser in optimisers.items()}
        weights = {}
        for name, tensor in tensors.items():
            if name.startswith("optimisers."):
                _, owner, index, key = name.split(".")
                states[owner]["state"].setdefault(int(index), {})[key] = tensor
            else:
                weights[name] = tensor
        self.load_state_dict(weights)
        for owner, optimiser in optimisers.items():
            optimiser.load_state_dict(states[owner])
