"""The baseline: Gautier Marti's 2019 GAN of dense layers, with the defaults of Keras."""

import math
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from corrfast.engine.arguments import Array
from corrfast.engine.canonical import canonical
from corrfast.engine.pack import pack
from corrfast.gan.game import Game
from corrfast.gan.noise import Noise

LATENT = 100
_SLOPE, _DROPOUT = 0.3, 0.3


def _dense(inputs: int, outputs: int, bias: bool) -> nn.Linear:
    layer = nn.Linear(inputs, outputs, bias)
    nn.init.xavier_uniform_(layer.weight)
    if bias:
        nn.init.zeros_(layer.bias)
    return layer


def mlp_generator(n: int) -> nn.Sequential:
    """From LATENT normal numbers to a packed triangle."""
    layers: list[nn.Module] = []
    for inputs, outputs in pairwise((LATENT, 512, 1024, 2048)):
        norm = nn.BatchNorm1d(outputs, eps=1e-3, momentum=0.01)
        layers += [_dense(inputs, outputs, bias=False), norm, nn.LeakyReLU(_SLOPE)]
    return nn.Sequential(*layers, _dense(2048, n * (n - 1) // 2, bias=False), nn.Tanh())


class Discriminator(nn.Module):
    def __init__(self, n: int) -> None:
        super().__init__()
        widths = (n * (n - 1) // 2, 1024, 512, 128, 64)
        self.hidden = nn.ModuleList(_dense(*pair, bias=True) for pair in pairwise(widths))
        self.logit = _dense(widths[-1], 1, bias=True)

    def forward(self, values: Tensor, noise: Noise) -> Tensor:
        for layer in self.hidden:
            values = F.leaky_relu(layer(values), _SLOPE)
            values = values * ((noise.uniform(*values.shape) >= _DROPOUT) / (1 - _DROPOUT))
        return self.logit(values)


class MlpGame(Game):
    order: Tensor

    def __init__(self, real: Array, window: int, batch: int, device: torch.device) -> None:
        super().__init__()
        self.batch = batch
        self.real = torch.from_numpy(pack(canonical(real))).to(device)
        self.register_buffer("order", torch.arange(len(real)))
        self.generator = mlp_generator(real.shape[-1])
        self.discriminator = Discriminator(real.shape[-1])
        self.to(device, torch.float32)
        self.optimisers = [
            torch.optim.Adam(network.parameters(), lr=1e-4, eps=1e-7, fused=True)
            for network in (self.generator, self.discriminator)
        ]

    @staticmethod
    def usual_batch(device: torch.device, assets: int, window: int) -> int:
        return 256

    def step(self, number: int, progress: float, noise: Noise) -> Tensor:
        place = number % math.ceil(len(self.real) / self.batch) * self.batch
        if place == 0:
            self.order.copy_(noise.permutation(len(self.real)))
        real = self.real[self.order[place : place + self.batch]]
        on_fake = self.discriminator(self.generator(noise.normal(self.batch, LATENT)), noise)
        on_real = self.discriminator(real, noise)

        # Non-saturating cross-entropy; both networks step from this one forward pass.
        losses = (
            F.softplus(-on_fake).mean(),
            F.softplus(-on_real).mean() + F.softplus(on_fake).mean(),
        )
        for optimiser, loss in zip(self.optimisers, losses, strict=True):
            optimiser.zero_grad()
            torch.autograd.backward(
                loss, inputs=optimiser.param_groups[0]["params"], retain_graph=True
            )
        for optimiser in self.optimisers:
            optimiser.step()
        return (losses[0] + losses[1]).detach()
