"""The factor generator's adversary at one size and window."""

from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor, nn

from corrfast.engine.arguments import Array
from corrfast.gan.critic_network import CriticNetwork
from corrfast.gan.periods import Periods
from corrfast.gan.statistics import Statistics
from corrfast.gan.structure import find_structure
from corrfast.gan.torch_backend import TorchBackend, upload
from corrfast.gan.views import Views, describe_periods, regression

_GAP_WEIGHT, _GAP_RATE = 0.25, 0.04
_LARGEST_GRADIENT = 10
_RIVALS = 32  # real matrices that each generated one is held against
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


def _measure(
    real: Iterable[tuple[Array, Array]], statistics: Statistics, device: torch.device
) -> tuple[Tensor, Array]:
    """The statistics and periods of real matrices, in the order of their means."""
    tables, periods = [], []
    with torch.no_grad():
        for part, own in real:
            corr = upload(part, device)
            tables.append(statistics(corr, find_structure(corr)).cpu())
            periods.append(own)
    table = torch.cat(tables)
    order = table[:, 0].argsort(stable=True)
    return table[order], np.concatenate(periods)[order.numpy()]


class Critic(nn.Module):
    """A network that tells real statistics from generated ones, and a running mean of their gap.

    Only what changes in training is part of its state. The rest follows from the real matrices.
    """

    recent: Tensor
    gap: Tensor

    def __init__(
        self,
        real: Iterable[tuple[Array, Array]],
        periods: Periods | None,
        assets: int,
        device: torch.device,
        rng: np.random.Generator,
    ) -> None:
        super().__init__()
        statistics = Statistics(assets).to(device)
        measured, self.real_periods = _measure(real, statistics, device)
        self.described, regimes = None, None
        if periods:
            self.described = describe_periods(periods.levels, periods.latents, len(measured))
            regimes = torch.from_numpy(self.described[self.real_periods])
        views = Views(measured, regimes)
        viewed, regimes = views(measured, regimes)
        self.fixed = (statistics, views.to(device))  # a tuple keeps them out of the state
        self.usual_moments = regression(regimes, _moments(viewed)).float().to(device)
        self.real = torch.cat([viewed, regimes], 1).to(device)

        width = self.real.shape[1]
        self.network = CriticNetwork(width, rng)
        self.register_buffer("recent", viewed.new_zeros(_MEMORY, width))
        self.register_buffer("gap", viewed.new_zeros(self.usual_moments.shape))
        self.to(device)
        self.optimiser = adam(self.parameters())

    def teach(self, seen: int, rate: float, on: TorchBackend) -> None:
        if fake := min(seen, _MEMORY):
            inputs = torch.cat([self._draw_real(fake, on), self.recent[:fake]])
            descend(self.optimiser, self.network.gradients(inputs), rate)

    def loss(
        self, corr: Tensor, periods: Array, seen: int, rate: float, on: TorchBackend
    ) -> Tensor:
        """A number with the gradient of the generator's loss, for matrices that follow `seen`
        earlier ones. The critic first learns from those, while the host searches these."""
        statistics, views = self.fixed
        structure = find_structure(corr, lambda: self.teach(seen, rate, on))
        regimes = None if self.described is None else on.put(self.described[periods])
        viewed, regimes = views(statistics(corr, structure), regimes)
        count, width = viewed.shape
        with torch.no_grad():
            fake = torch.cat([viewed, regimes], 1)
            self.recent.index_copy_(0, on.put((seen + np.arange(count)) % _MEMORY), fake)
            scores, slopes, *_ = self.network(torch.cat([fake, self._draw_real(_RIVALS, on)]))
            # The loss is the mean over pairs of softplus(real score - generated score).
            shortfalls = (scores[count:] - scores[:count, None]).sigmoid_().mean(1, keepdim=True)
            pull = self._pull(viewed, regimes)
            pull.addcmul_(shortfalls, slopes[:count, :width], value=-1)
        return viewed.ravel() @ pull.div_(count).ravel()

    def _pull(self, viewed: Tensor, regimes: Tensor) -> Tensor:
        """The slope of the gap's length. The network forgets, and a small lasting bias hides in
        its noise; a running mean finds it."""
        pull = (regimes @ self.gap).div_(self.gap.norm().clamp_(min=1).div_(_GAP_WEIGHT))
        misses = _moments(viewed).addmm_(regimes, self.usual_moments, alpha=-1)
        self.gap.addmm_(regimes.T, misses, beta=1 - _GAP_RATE, alpha=_GAP_RATE / len(viewed))
        by_views, by_squares = pull.chunk(2, 1)
        return torch.addcmul(by_views, by_squares, viewed)

    def draw_periods(self, count: int, rng: np.random.Generator) -> Array:
        """As often as the real matrices have them, since a large size needs a late period."""
        return self.real_periods[(spread_evenly(count, rng) * len(self.real)).astype(int)]

    def _draw_real(self, count: int, on: TorchBackend) -> Tensor:
        rows = (spread_evenly(count, on.rng) * len(self.real)).astype(np.int64)
        return self.real.index_select(0, on.put(rows))


def _moments(views: Tensor) -> Tensor:
    return torch.cat([views, 0.5 * views * views], 1)
