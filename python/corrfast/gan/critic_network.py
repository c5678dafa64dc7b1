"""The critic's network. Its gradients are written out, in half of autograd's operations."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

_WIDTH = 256
PENALTY = 0.2

_through_silu = torch.ops.aten.silu_backward  # (slope, x) -> slope * silu'(x)


class Pass(NamedTuple):
    """Each layer's values before and after its bend, and the score's slope by them."""

    scores: Tensor
    slopes: Tensor  # by the inputs
    first: Tensor
    first_bent: Tensor
    second: Tensor
    second_bent: Tensor
    by_first: Tensor
    by_first_bent: Tensor
    by_second: Tensor


class CriticNetwork(nn.Module):
    """Two hidden layers and a score, which is higher for real matrices."""

    def __init__(self, inputs: int, rng: np.random.Generator) -> None:
        super().__init__()

        def initial(fan_in: int, *shape: int) -> nn.Parameter:
            values = rng.uniform(-1, 1, shape) / fan_in**0.5
            return nn.Parameter(torch.tensor(values, dtype=torch.float32), requires_grad=False)

        self.first, self.first_bias = initial(inputs, inputs, _WIDTH), initial(inputs, _WIDTH)
        self.second, self.second_bias = initial(_WIDTH, _WIDTH, _WIDTH), initial(_WIDTH, _WIDTH)
        self.last = initial(_WIDTH, _WIDTH)

    def forward(self, inputs: Tensor) -> Pass:
        first = torch.addmm(self.first_bias, inputs, self.first)
        first_bent = F.silu(first)
        second = torch.addmm(self.second_bias, first_bent, self.second)
        second_bent = F.silu(second)
        by_second = _through_silu(self.last.expand_as(second), second)
        by_first_bent = by_second @ self.second.T
        by_first = _through_silu(by_first_bent, first)
        values = first, first_bent, second, second_bent, by_first, by_first_bent, by_second
        return Pass(second_bent @ self.last, by_first @ self.first.T, *values)

    def gradients(self, inputs: Tensor) -> list[Tensor]:
        """By each parameter, of the loss for as many real rows as generated ones after them.

        The loss is the mean over pairs of softplus(generated score - real score), plus PENALTY
        times the mean over rows of the squared length of the score's slope.
        """
        seen = self.forward(inputs)
        on_real, on_fake = seen.scores.chunk(2)
        mistakes = (on_fake - on_real[:, None]).sigmoid_().div_(len(on_real) ** 2)
        to_scores = torch.cat([-mistakes.sum(1), mistakes.sum(0)])

        # The penalty goes forwards through the steps that made the slopes.
        to_slopes = seen.slopes * (2 * PENALTY / len(inputs))
        early = to_slopes @ self.first
        early_bent = _through_silu(early, seen.first)
        late = early_bent @ self.second
        to_second = _through_curvature(late * self.last, seen.second)
        to_second.addcmul_(seen.by_second, to_scores[:, None])
        to_first = _through_curvature(early * seen.by_first_bent, seen.first)
        to_first += _through_silu(to_second @ self.second.T, seen.first)
        return [
            (inputs.T @ to_first).addmm_(to_slopes.T, seen.by_first),
            to_first.sum(0),
            (seen.first_bent.T @ to_second).addmm_(early_bent.T, seen.by_second),
            to_second.sum(0),
            _through_silu(late, seen.second).sum(0).addmv_(seen.second_bent.T, to_scores),
        ]


def _through_curvature(slope: Tensor, x: Tensor) -> Tensor:
    """slope * silu''(x), which is s (1 - s) (2 + x - 2 x s) for s = sigmoid(x)."""
    s = x.sigmoid()
    return torch.ops.aten.sigmoid_backward(torch.addcmul(x, x, s, value=-2).add_(2).mul_(slope), s)
