"""The factor generator against a critic of order-free statistics."""

import copy

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from corrfast.engine.arguments import Array
from corrfast.gan.correlate import Correlations, mean_correlation
from corrfast.gan.factor_market import FactorMarket
from corrfast.gan.game import Game
from corrfast.gan.noise import Noise
from corrfast.gan.simulate import draw_returns
from corrfast.gan.statistics import Statistics

_RATE = 1.5e-3
_STEPS_AT_FULL_RATE = 600  # later, noise would carry the weights too far for their average to work
_DECAY_SHARE = 0.7  # of the run, at its end, over which the rate falls
_PENALTY = 0.2
_WHITENING_RIDGE = 0.003
_LEVEL_WEIGHT = 300
_GAP_WEIGHT, _GAP_RATE = 0.1, 0.05
_LARGEST_GRADIENT = 10
_GPU_RETURNS = 256 * 100 * 252  # simulated in a step; it bounds the memory
_MOST_KURTOSIS, _TAIL_WEIGHT = 12, 0.3  # the S&P 500 has 4 to 10 in most years
_MEMORY = 3  # batches of generated statistics that the critic learns from


class Views(nn.Module):
    """Statistics in real standard deviations, and whitened, so that subtle gaps show too."""

    centre: Tensor
    scale: Tensor
    whitener: Tensor

    def __init__(self, real: Tensor) -> None:
        super().__init__()
        self.register_buffer("centre", real.mean(0))
        self.register_buffer("scale", real.std(0).clamp(min=1e-3))
        standard = self._standard(real).double()
        values, vectors = torch.linalg.eigh(standard.T @ standard / len(real))
        # Few matrices leave the small directions uncertain.
        ridge = _WHITENING_RIDGE + (real.shape[1] / len(real)) ** 2
        self.register_buffer("whitener", (vectors * (values + ridge).rsqrt()).float())

    def _standard(self, statistics: Tensor) -> Tensor:
        return _tame((statistics - self.centre) / self.scale)

    def forward(self, statistics: Tensor) -> Tensor:
        standard = self._standard(statistics)
        return torch.cat([standard, _tame(standard @ self.whitener)], 1)


def _tame(deviations: Tensor) -> Tensor:
    return 4 * (deviations / 4).asinh()


class FactorGame(Game):
    real: Tensor
    recent: Tensor
    gap: Tensor

    def __init__(self, real: Array, window: int, batch: int, device: torch.device) -> None:
        super().__init__()
        self.assets, self.window = real.shape[-1], window
        self.batch = batch
        self.statistics = Statistics(self.assets).to(device)
        measured, levels = [], []
        for start in range(0, len(real), 4 * self.batch):
            chunk = torch.tensor(real[start : start + 4 * self.batch], device=device)
            measured.append(self.statistics(chunk))
            levels.append(mean_correlation(chunk))
        self.views = Views(torch.cat(measured))
        self.register_buffer("real", self.views(torch.cat(measured)), persistent=False)
        width = self.real.shape[1]
        self.register_buffer("recent", torch.zeros(_MEMORY, self.batch, width))
        self.real_moments = _moments(self.real)
        self.register_buffer("gap", torch.zeros_like(self.real_moments))

        self.learner = FactorMarket().float()
        self.learner.levels.copy_(torch.cat(levels).cpu().quantile(self.learner.levels))
        self.generator = copy.deepcopy(self.learner).requires_grad_(False)  # the moving average
        self.critic = nn.Sequential(
            nn.Linear(width, 256), nn.SiLU(), nn.Linear(256, 256), nn.SiLU(), nn.Linear(256, 1)
        )
        self.to(device, torch.float32)
        self.optimisers = [
            torch.optim.Adam(network.parameters(), betas=(0.5, 0.99), fused=True)
            for network in (self.learner, self.critic)
        ]

    @staticmethod
    def usual_batch(device: torch.device, assets: int, window: int) -> int:
        fitting = _GPU_RETURNS // (assets * window)
        return min(max(fitting, 32), 256) if device.type == "cuda" else 32

    def step(self, number: int, progress: float, noise: Noise) -> Tensor:
        decay = min(1, (number + 1) / 50, max(0.02, (1 - progress) / _DECAY_SHARE))
        decay /= max(1, number / _STEPS_AT_FULL_RATE) ** 0.5
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = _RATE * decay
        levels = self.learner.draw_levels(self.batch, noise)
        markets = self.learner(levels, self.assets, self.window, noise)
        returns = draw_returns(markets, noise)
        corr = Correlations.apply(returns)  # type: ignore[no-untyped-call]
        fake = self.views(self.statistics(corr))

        self.recent[number % _MEMORY if number else slice(None)] = fake.detach()
        self._teach_critic(self.recent.flatten(0, 1), noise)

        scores = self.critic(torch.cat([self._draw_real(self.batch, noise), fake]))
        loss = F.softplus(scores[: self.batch] - scores[self.batch :].T).mean()
        # The critic forgets, and a small lasting bias hides in its noise; a running mean finds it.
        moments = _moments(fake)
        pull = self.gap / self.gap.norm().clamp(min=1)
        loss = loss + _GAP_WEIGHT * moments @ pull + _LEVEL_WEIGHT * _level_error(corr, levels)
        loss = loss + _TAIL_WEIGHT * _excess_tails(markets.factors[:, 0])
        self.gap.lerp_(moments.detach() - self.real_moments, _GAP_RATE)
        _descend(self.optimisers[0], loss)

        with torch.no_grad():
            weight = max(0.005, 10 / (number + 10))
            torch._foreach_lerp_(
                list(self.generator.parameters()), list(self.learner.parameters()), weight
            )
        return loss.detach()

    def _draw_real(self, count: int, noise: Noise) -> Tensor:
        return self.real[noise.integers(len(self.real), count)]

    def _teach_critic(self, fake: Tensor, noise: Noise) -> None:
        """Relativistic logistic loss, with a zero-centred gradient penalty on both sides."""
        inputs = torch.cat([self._draw_real(len(fake), noise), fake]).requires_grad_()
        scores = self.critic(inputs)
        (slopes,) = torch.autograd.grad(scores.sum(), inputs, create_graph=True)
        loss = F.softplus(scores[len(fake) :].T - scores[: len(fake)]).mean()
        _descend(self.optimisers[1], loss + _PENALTY * (slopes * slopes).sum(1).mean())


def _moments(views: Tensor) -> Tensor:
    """The mean of both views, and the mean square of the standard one."""
    standard = views[:, : views.shape[1] // 2]
    return torch.cat([views.mean(0), (standard * standard).mean(0)])


def _level_error(corr: Tensor, levels: Tensor) -> Tensor:
    """The squared miss of the market's level. Two halves' errors multiply to it without the noise
    of the draw of assets, which a plain square would punish."""
    half = corr.shape[-1] // 2
    if half < 2:
        return ((mean_correlation(corr) - levels) ** 2).mean() / 30
    first, second = mean_correlation(corr[:, :half, :half]), mean_correlation(corr[:, half:, half:])
    return ((first - levels) * (second - levels)).mean()


def _excess_tails(market: Tensor) -> Tensor:
    """Correlations hardly show the tails of the market factor, which has unit length. Left free,
    they drift until one day makes most of a window's variance in `sample_returns`."""
    kurtosis = market.shape[-1] * (market**4).sum(-1)
    return (F.relu((kurtosis / _MOST_KURTOSIS).log()) ** 2).mean()


def _descend(optimiser: torch.optim.Optimizer, loss: Tensor) -> None:
    parameters = optimiser.param_groups[0]["params"]
    optimiser.zero_grad()
    torch.autograd.backward(loss, inputs=parameters)
    nn.utils.clip_grad_norm_(parameters, _LARGEST_GRADIENT, foreach=True)
    optimiser.step()
