"""The factor generator's adversary at one size and window."""

from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from corrfast.engine.arguments import Array
from corrfast.gan.statistics import Statistics
from corrfast.gan.structure import find_structure
from corrfast.gan.torch_backend import TorchBackend, upload
from corrfast.gan.views import Views

_WIDTH = 256
_PENALTY = 0.2
_GAP_WEIGHT, _GAP_RATE = 0.1, 0.07
_LARGEST_GRADIENT = 10
_MEMORY = 96  # generated matrices whose statistics the critic learns from


def adam(parameters: Iterable[Tensor]) -> torch.optim.Optimizer:
    return torch.optim.Adam(parameters, betas=(0.5, 0.99), fused=True)


def descend(optimiser: torch.optim.Optimizer, slopes: Iterable[Tensor], rate: float) -> None:
    parameters = optimiser.param_groups[0]["params"]
    for parameter, slope in zip(parameters, slopes, strict=True):
        parameter.grad = slope.contiguous()
    nn.utils.clip_grad_norm_(parameters, _LARGEST_GRADIENT, foreach=True)
    optimiser.param_groups[0]["lr"] = rate
    optimiser.step()


def spread_evenly(count: int, rng: np.random.Generator) -> Array:
    """A uniform number in each of `count` equal parts of [0, 1). It steadies a batch's levels."""
    return (np.arange(count) + rng.random(count)) / count


def measure(real: Iterable[Array], statistics: Statistics, device: torch.device) -> Tensor:
    with torch.no_grad():
        parts = (upload(part, device) for part in real)
        return torch.cat([statistics(part, find_structure(part)).cpu() for part in parts])


class Critic(nn.Module):
    """A network that tells real statistics from generated ones, and a running mean of their gap.

    Only what changes in training is part of its state. The rest follows from the real matrices.
    """

    recent: Tensor
    gap: Tensor

    def __init__(
        self, real: Iterable[Array], assets: int, device: torch.device, rng: np.random.Generator
    ) -> None:
        super().__init__()
        statistics = Statistics(assets).to(device)
        measured = measure(real, statistics, device)
        measured = measured[measured[:, 0].argsort(stable=True)]
        views = Views(measured)
        viewed = views(measured)
        self.fixed = (statistics, views.to(device))  # a tuple keeps them out of the state
        self.means, self.real = measured[:, 0].numpy(), viewed.to(device)
        self.sizes = [measured.shape[1], measured.shape[1], len(views.knots)]
        moments, weights = self._moments(viewed)
        shares = weights[:, 1:].double()
        gram = shares.T @ shares + 0.01 * torch.eye(shares.shape[1])
        self.usual_moments = (
            torch.linalg.solve(gram, shares.T @ moments.double()).float().to(device)
        )

        def initial(inputs: int, *shape: int) -> nn.Parameter:
            values = rng.uniform(-1, 1, shape) / inputs**0.5
            return nn.Parameter(torch.tensor(values, dtype=torch.float32))

        width = viewed.shape[1]
        self.first, self.first_bias = initial(width, width, _WIDTH), initial(width, _WIDTH)
        self.second, self.second_bias = initial(_WIDTH, _WIDTH, _WIDTH), initial(_WIDTH, _WIDTH)
        self.last = initial(_WIDTH, _WIDTH)
        self.register_buffer("recent", viewed.new_zeros(_MEMORY, width))
        self.register_buffer("gap", viewed.new_zeros(weights.shape[1], moments.shape[1]))
        self.to(device)
        self.optimiser = adam(self.parameters())

    def teach(self, seen: int, rate: float, on: TorchBackend) -> None:
        """Relativistic logistic loss, with a zero-centred gradient penalty on both sides."""
        if not seen:
            return
        fake = self.recent[:seen]
        inputs = torch.cat([self._draw_real(len(fake), on), fake]).requires_grad_()
        scores = self._scores(inputs)
        (slopes,) = torch.autograd.grad(scores.sum(), inputs, create_graph=True)
        on_real, on_fake = scores.chunk(2)
        loss = F.softplus(on_fake - on_real[:, None]).mean()
        loss = loss.add((slopes**2).sum(), alpha=_PENALTY / len(inputs))
        descend(self.optimiser, torch.autograd.grad(loss, list(self.parameters())), rate)

    def loss(self, corr: Tensor, seen: int, rate: float, on: TorchBackend) -> Tensor:
        """The generator's, for matrices that follow `seen` earlier ones. The critic first learns
        from those, while the host searches these."""
        statistics, views = self.fixed
        fake = views(statistics(corr, find_structure(corr, lambda: self.teach(seen, rate, on))))
        places = (seen + np.arange(len(fake))) % _MEMORY
        self.recent.index_copy_(0, on.put(places), fake.detach())
        with torch.no_grad():
            on_real = self._scores(self._draw_real(32, on))
        loss = F.softplus(on_real[:, None] - self._scores(fake)).mean()

        # The network forgets, and a small lasting bias hides in its noise; a running mean finds it.
        moments, weights = self._moments(fake)
        with torch.no_grad():
            pull = weights @ self.gap / self.gap.norm().clamp(min=1)
            misses = moments.addmm(weights[:, 1:], self.usual_moments, alpha=-1)
            self.gap.addmm_(weights.T, misses, beta=1 - _GAP_RATE, alpha=_GAP_RATE / len(fake))
        return loss.add((moments * pull).sum(), alpha=_GAP_WEIGHT / len(fake))

    def _scores(self, views: Tensor) -> Tensor:
        hidden = F.silu(torch.addmm(self.first_bias, views, self.first))
        return F.silu(torch.addmm(self.second_bias, hidden, self.second)) @ self.last

    def _draw_real(self, count: int, on: TorchBackend) -> Tensor:
        rows = (spread_evenly(count, on.rng) * len(self.real)).astype(np.int64)
        return self.real.index_select(0, on.put(rows))

    def _moments(self, views: Tensor) -> tuple[Tensor, Tensor]:
        """Both views and the square of the standard one; and each matrix's weight in the gap over
        all levels and in that of each band."""
        standard, surprise, bands = views.split(self.sizes, 1)  # type: ignore[no-untyped-call]
        weights = F.pad(bands.detach() * 0.6, (1, 0), value=1)
        return torch.cat([standard, surprise, standard**2], 1), weights
