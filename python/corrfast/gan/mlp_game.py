"""The MLP against its discriminator."""

import math
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from corrfast.engine.arguments import Array
from corrfast.engine.canonical import canonical
from corrfast.engine.pack import pack
from corrfast.gan.game import Game
from corrfast.gan.mlp_model import MlpModel
from corrfast.gan.mlp_networks import LATENT, Discriminator, mlp_generator
from corrfast.gan.torch_backend import TorchBackend


class MlpGame(Game):
    batch = 256
    order: Tensor

    def __init__(self, real: Array, window: int, seed: int, device: torch.device) -> None:
        super().__init__()
        self.assets, self.window, self.device = real.shape[-1], window, device
        self.diet = f"{len(real):,} matrices"
        self.real = torch.from_numpy(pack(canonical(real))).to(device)
        self.register_buffer("order", torch.arange(len(real)))
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            self.generator = mlp_generator(self.assets)
            self.discriminator = Discriminator(self.assets)
        self.to(device, torch.float32)
        self.adams = [
            torch.optim.Adam(network.parameters(), lr=1e-4, eps=1e-7, fused=True)
            for network in (self.generator, self.discriminator)
        ]

    def optimisers(self) -> dict[str, torch.optim.Optimizer]:
        return {str(place): optimiser for place, optimiser in enumerate(self.adams)}

    def model(self, training: dict[str, Any]) -> MlpModel:
        weights = {name: part.cpu().numpy() for name, part in self.generator.state_dict().items()}
        return MlpModel(weights, self.assets, self.window, training, str(self.device))

    def step(self, number: int, progress: float, on: TorchBackend) -> Tensor:
        place = number % math.ceil(len(self.real) / self.batch) * self.batch
        if place == 0:
            self.order.copy_(on.put(on.rng.permutation(len(self.real))))
        real = self.real[self.order[place : place + self.batch]]
        on_fake = self.discriminator(self.generator(on.normal(self.batch, LATENT)), on)
        on_real = self.discriminator(real, on)

        # Non-saturating cross-entropy; both networks step from this one forward pass.
        losses = (
            F.softplus(-on_fake).mean(),
            F.softplus(-on_real).mean() + F.softplus(on_fake).mean(),
        )
        for optimiser, loss in zip(self.adams, losses, strict=True):
            optimiser.zero_grad()
            torch.autograd.backward(
                loss, inputs=optimiser.param_groups[0]["params"], retain_graph=True
            )
        for optimiser in self.adams:
            optimiser.step()
        return (losses[0] + losses[1]).detach()
