"""What the training loop needs from a kind of GAN."""

import abc

import torch
from torch import Tensor, nn

from corrfast.gan.noise import Noise


class Game(nn.Module, abc.ABC):
    """A generator, its adversary, their optimisers and the real data, on one device."""

    generator: nn.Module  # the network to sample from
    optimisers: list[torch.optim.Optimizer]

    @staticmethod
    @abc.abstractmethod
    def usual_batch(device: torch.device, assets: int, window: int) -> int: ...

    @abc.abstractmethod
    def step(self, number: int, progress: float, noise: Noise) -> Tensor:
        """Update both sides once, `progress` of the way through; return a loss, unsynchronised."""

    def snapshot(self) -> dict[str, Tensor]:
        """All that changes in training."""
        tensors = dict(self.state_dict())
        for owner, optimiser in enumerate(self.optimisers):
            for index, state in optimiser.state_dict()["state"].items():
                tensors |= {f"optimisers.{owner}.{index}.{key}": state[key] for key in state}
        return tensors

    def restore(self, tensors: dict[str, Tensor]) -> None:
        states = [optimiser.state_dict() for optimiser in self.optimisers]
        weights = {}
        for name, tensor in tensors.items():
            if name.startswith("optimisers."):
                _, owner, index, key = name.split(".")
                states[int(owner)]["state"].setdefault(int(index), {})[key] = tensor
            else:
                weights[name] = tensor
        self.load_state_dict(weights)
        for optimiser, state in zip(self.optimisers, states, strict=True):
            optimiser.load_state_dict(state)
