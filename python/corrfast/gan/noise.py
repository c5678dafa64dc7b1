"""Seeded random tensors that leave PyTorch's global generator alone."""

import numpy as np
import torch
from torch import Tensor

from corrfast.engine.arguments import Array
from corrfast.engine.simulation import fill_normal


class Noise:
    def __init__(self, seed: int | tuple[int, ...], device: torch.device) -> None:
        self.device = device
        self._seeds = np.random.default_rng(seed)
        self._generator = torch.Generator(device).manual_seed(int(self.seeds(1)[0]))

    def seeds(self, count: int) -> Array:
        return self._seeds.integers(2**63, size=count, dtype=np.uint64)

    def normal(self, *shape: int) -> Tensor:
        out = torch.empty(shape, dtype=torch.float32, device=self.device)
        if self.device.type != "cpu":
            return out.normal_(generator=self._generator)
        fill_normal(int(self.seeds(1)[0]), out.numpy(), torch.get_num_threads())
        return out

    def uniform(self, *shape: int) -> Tensor:
        return torch.rand(shape, generator=self._generator, dtype=torch.float32, device=self.device)

    def integers(self, bound: int, *shape: int) -> Tensor:
        return torch.randint(bound, shape, generator=self._generator, device=self.device)

    def permutation(self, size: int) -> Tensor:
        return torch.randperm(size, generator=self._generator, device=self.device)
