"""The factor generator against a critic for each size and window."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from corrfast.engine.arguments import USUAL_WINDOW, Array
from corrfast.gan.critic import Critic, adam, descend, spread_evenly
from corrfast.gan.curriculum import Curriculum, Shape
from corrfast.gan.factor_market import draw_markets, initial_weights
from corrfast.gan.factor_model import FactorModel
from corrfast.gan.game import Game
from corrfast.gan.torch_backend import TorchBackend

_RATE = 1.5e-3
_STEPS_AT_FULL_RATE = 600  # later, noise would carry the weights too far for their average to work
_DECAY_SHARE = 0.7  # of the run, at its end, over which the rate falls
_LEVEL_WEIGHT = 300
_MOST_KURTOSIS, _TAIL_WEIGHT = 12, 0.3  # the S&P 500 has 3 to 12 in most years


def batch_size(assets: int, window: int) -> int:
    """The same on every device. Large matrices cost more, and each says more."""
    return int(np.clip(min(32 * (100 / assets) ** 1.4, 1_800_000 / (assets * window)), 4, 48))


class FactorGame(Game):
    first_step: Tensor

    def __init__(
        self, curriculum: Curriculum, start: FactorModel | None, seed: int, device: torch.device
    ) -> None:
        super().__init__()
        self.curriculum, self.seed, self.device = curriculum, seed, device
        self.batch = batch_size(*curriculum.own)
        self.diet, self.calibration = str(curriculum), curriculum.calibration()
        if start:  # its weights expect their inputs on its scales
            most_assets = np.maximum(self.calibration.most_assets, start.calibration.most_assets)
            scales = {"span": start.calibration.span, "most_assets": most_assets}
            self.calibration = self.calibration._replace(**scales)
        weights = start.weights if start else initial_weights(np.random.default_rng(seed))
        self.learner, self.generator = (
            nn.ParameterDict({name: torch.tensor(array) for name, array in weights.items()})
            for _ in range(2)
        )
        self.generator.requires_grad_(False)  # it is the learner's moving average
        self.critics = nn.ModuleDict()
        self.to(device)
        self.halves = torch.from_numpy(_halves(curriculum.own.assets)).to(device)
        self.optimiser = adam(self.learner.values())
        self.register_buffer("first_step", torch.tensor(-1))  # of the critics; it stays on the host

    def optimisers(self) -> dict[str, torch.optim.Optimizer]:
        critics: dict[str, Any] = dict(self.critics.items())
        return {"learner": self.optimiser} | {name: critics[name].optimiser for name in critics}

    def model(self, training: dict[str, Any]) -> FactorModel:
        weights = {name: array.cpu().numpy().copy() for name, array in self.generator.items()}
        assets, window = self.curriculum.own
        return FactorModel(weights, self.calibration, assets, window, training, str(self.device))

    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        for shape in set(self.curriculum.cycle):
            if f"critics.{shape}.gap" in tensors:
                self._critic(shape)
        super().restore(tensors)

    def prepare(self, number: int) -> None:
        if self.first_step < 0:
            self.first_step.fill_(number)
        self._critic(self.curriculum.turn(number - int(self.first_step))[0])

    def _critic(self, shape: Shape) -> Any:
        """Each is made when it is first needed, since its real matrices take seconds."""
        if str(shape) not in self.critics:
            rng = np.random.default_rng((self.seed, *shape))
            real, periods = self.curriculum.real(shape), self.curriculum.periods.get(shape.window)
            self.critics[str(shape)] = Critic(real, periods, shape.assets, self.device, rng)
        return self.critics[str(shape)]

    def step(self, number: int, progress: float, on: TorchBackend) -> Tensor:
        age = number - int(self.first_step)
        shape, visits = self.curriculum.turn(age)
        critic, batch = self._critic(shape), batch_size(*shape)
        periods, shares = critic.draw_periods(batch, on.rng), spread_evenly(batch, on.rng)
        if self.curriculum.periods:
            shares = (periods + 0.5) / self.calibration.levels.shape[1]
        regimes = self.calibration.regimes(shape.window, shares, on.rng)
        markets = draw_markets(dict(self.learner), self.calibration, regimes, *shape, on)
        factors = on.factors(markets)
        corr = on.correlate(on.series(markets, factors))

        loss = critic.loss(corr, periods, visits * batch, _rate(visits, progress), on)
        if not self.curriculum.periods:  # nothing else ties a market to the level that it was given
            levels = on.put(regimes.levels.astype(np.float32))
            # The error's noise grows as the halves shrink, and would drown the critic.
            weight = _LEVEL_WEIGHT * min(1, shape.assets / 50) / batch
            loss = loss.add(_level_error(corr, levels, self.halves), alpha=weight)
        loss = loss.add(_excess_tails(factors[:, 0]), alpha=_TAIL_WEIGHT)
        learnt = list(self.learner.values())
        rate = _rate(number, progress) * min(1, (age + 1) / (5 * len(self.curriculum.cycle) + 15))
        descend(self.optimiser, torch.autograd.grad(loss, learnt), rate)
        with torch.no_grad():
            weight = max(0.005 / len(self.curriculum.cycle) ** 0.3, 10 / (number + 10))
            torch._foreach_lerp_(list(self.generator.values()), learnt, weight)
        return loss.detach()


def _rate(updates: int, progress: float) -> float:
    decay = min(1, (updates + 1) / 20, max(0.02, (1 - progress) / _DECAY_SHARE))
    return _RATE * decay / max(1, updates / _STEPS_AT_FULL_RATE) ** 0.5


def _halves(n: int) -> Array:
    """(n * n, 2): weights that average the pairs within each half of the assets, or within all of
    them if they are under four."""
    half = n // 2
    members = np.ones((n, 2)) if half < 2 else np.arange(n)[:, None] // half == [0, 1]
    pairs = (members[:, None] * members * (1 - np.eye(n))[..., None]).reshape(-1, 2)
    return (pairs / pairs.sum(0)).astype(np.float32)


def _level_error(corr: Tensor, levels: Tensor, halves: Tensor) -> Tensor:
    """It has the gradient of the squared miss of the market's level. Two halves' errors multiply
    to that without the noise of the draw of assets, which a plain square would punish."""
    misses = torch.addmm(levels[:, None], corr.flatten(1), halves, beta=-1)
    return misses.ravel() @ misses.detach().flip(1).ravel()


def _excess_tails(market: Tensor) -> Tensor:
    """Correlations hardly show the tails of the market factor, which has unit length. Left free,
    they drift until one day makes most of a window's variance in `sample_returns`."""
    days = market.shape[-1]
    most = _MOST_KURTOSIS * max(1, days / USUAL_WINDOW) ** 0.5  # a long window spans regimes
    excess = ((market**4).sum(-1) * (days / most)).log().relu()
    return F.mse_loss(excess, torch.zeros_like(excess))
