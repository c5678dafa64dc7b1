"""Gradient descent on the two networks, one after the other."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor

from corrfast.engine.arguments import Array
from corrfast.forecasting.covariance_network import predict
from corrfast.forecasting.examples import Batch
from corrfast.forecasting.features import Features
from corrfast.forecasting.objectives import covariance_loss, scenario_loss
from corrfast.forecasting.paths import Structure, decompose, simulate
from corrfast.forecasting.scenario_network import spread

_PATHS = 16
_STATE_NOISE = 0.4
_WARM_UP = 0.03  # of the steps
_LARGEST_SLOPE = 3  # a tighter limit would mute the crashes, and so understate risk


class Descent:
    """The weights on their device, and the random numbers of a run."""

    def __init__(self, weights: dict[str, Array], device: torch.device, seed: int) -> None:
        self._device = device
        self._weights = {
            name: torch.tensor(array, device=device) for name, array in weights.items()
        }
        self._generator = torch.Generator(device).manual_seed(seed)

    def weights(self) -> dict[str, Array]:
        return {name: tensor.detach().cpu().numpy() for name, tensor in self._weights.items()}

    def run(
        self,
        layers: dict[str, tuple[int, int]],
        loss: Callable[[Batch], Tensor],
        batches: Iterator[Batch],
        steps: int,
        rate: float,
        advance: Callable[[int], None],
    ) -> None:
        """The rate rises for a few steps, and then falls in a line to zero."""
        matrices, biases = (
            [self._weights[f"{name}.{part}"].requires_grad_() for name in layers]
            for part in ("matrix", "bias")
        )
        groups: list[dict[str, Any]] = [{"params": matrices}, {"params": biases, "weight_decay": 0}]
        optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.25, fused=True)
        for step in range(steps):
            for group in optimiser.param_groups:
                group["lr"] = rate * min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
            optimiser.zero_grad()
            torch.autograd.backward(loss(next(batches)))
            if torch.nn.utils.clip_grad_norm_(
                matrices + biases, _LARGEST_SLOPE, foreach=True
            ).isfinite():
                optimiser.step()
            advance(1)

    def covariance_loss(self, batch: Batch) -> Tensor:
        cov = predict(torch, self._weights, self._features(batch)).covariance()
        return covariance_loss(cov, self._tensor(batch.futures), self._tensor(batch.scales))

    def scenario_loss(self, batch: Batch) -> Tensor:
        features, scales = self._features(batch), self._tensor(batch.scales)
        examples, horizon, _ = batch.futures.shape
        with torch.no_grad():
            cov = predict(torch, self._weights, features).covariance()
        parts = zip(*(decompose(one, 1) for one in cov.cpu().numpy()), strict=True)
        structure = Structure(*(self._tensor(np.stack(part)) for part in parts))
        shocks = simulate(
            torch,
            spread(torch, self._weights, features),
            structure,
            horizon,
            lambda *shape: self._normal(examples, _PATHS, *shape),
        )
        paths = (shocks.flatten(1, 2) @ structure.root).view_as(shocks)
        hedges = self._hedges(self._tensor(batch.hedges), cov)
        return scenario_loss(paths, self._tensor(batch.futures), scales, hedges)

    def _hedges(self, least: Tensor, cov: Tensor) -> Tensor:
        """The minimum-variance portfolio and random spreads, each of unit variance."""
        spreads = self._normal(*least.shape, 6).sign()
        if least.shape[1] > 3:
            spreads = spreads - spreads.mean(1, keepdim=True)
        hedges = torch.cat([least[..., None], spreads], -1)
        return hedges / (hedges * (cov @ hedges)).sum(1, keepdim=True).sqrt().clamp(min=1e-6)

    def _features(self, batch: Batch) -> Features:
        """History holds few market states; without noise a network learns them by heart."""
        features = Features(*map(self._tensor, batch.features))
        noise = _STATE_NOISE * self._normal(*features.state.shape)
        return features._replace(state=features.state + noise)

    def _tensor(self, array: Array) -> Tensor:
        return torch.as_tensor(array, device=self._device)

    def _normal(self, *shape: int) -> Tensor:
        return torch.randn(shape, generator=self._generator, device=self._device)
