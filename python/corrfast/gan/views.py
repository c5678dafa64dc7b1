"""Statistics as the critic sees them: beside those of real matrices of the same regime."""

import numpy as np
import torch
from torch import Tensor, nn

from corrfast.engine.arguments import Array
from corrfast.gan.gradients import Tame

_WHITENING_RIDGE = 0.003
_MOST_BANDS, _MATRICES_PER_BAND = 14, 150
_MOST_KINDS, _MATRICES_PER_KIND = 96, 50


def describe_periods(levels: Array, latents: Array, matrices: int) -> Array:
    """For each period: 1, its regime, and its share in each of some typical kinds of period.

    The weights say how much each counts in the critic's running gap.
    """
    level = (levels - levels.mean()) / (levels.std() + 1e-3)
    points = np.column_stack([2 * level, latents])
    squares = ((points[:, None] - points) ** 2).sum(2)
    kinds = [0]
    for _ in range(min(matrices // _MATRICES_PER_KIND, _MOST_KINDS, len(levels) // 4)):
        nearest = squares[:, kinds].min(1)  # the next kind is the one that brings most nearer
        kinds.append(int(np.minimum(squares, nearest).sum(1).argmin()))
    distances = squares[:, kinds] / (squares[:, kinds].min(1).mean() + 1e-3)
    shares = np.exp(distances.min(1, keepdims=True) - distances)
    shares *= 0.55 * len(kinds) ** 0.5 / shares.sum(1, keepdims=True)
    return np.column_stack([np.ones(len(levels)), 0.35 * points, shares]).astype(np.float32)


class Views(nn.Module):
    """Each statistic in real standard deviations; what its regime leaves unexplained, whitened so
    that subtle gaps show too; and that regime.

    A matrix's regime is its `period`'s description. Without periods it is the matrix's own level,
    as a share in each of some overlapping bands.
    """

    centre: Tensor
    scale: Tensor
    knots: Tensor
    usual: Tensor
    whitener: Tensor

    def __init__(self, real: Tensor, periods: Tensor | None) -> None:
        super().__init__()
        self.register_buffer("centre", real.mean(0))
        self.register_buffer("scale", real.std(0).clamp(min=1e-3))
        standard = self._standard(real).double()
        bands = min(max(len(real) // _MATRICES_PER_BAND, 1), _MOST_BANDS)
        shares = (torch.arange(bands, dtype=torch.float64) + 0.5) / bands
        level = standard[:, 0]
        # Half way between even steps and quantiles, so that no band is narrow or empty.
        knots = (level.quantile(shares) + torch.lerp(level.min(), level.max(), shares)) / 2
        self.sharpness = 2 * (bands / max(float(level.max() - level.min()), 1)) ** 2
        self.register_buffer("knots", knots)

        regimes = self._bands(standard) if periods is None else periods.double()
        usual = regression(regimes, standard)
        rest = standard - regimes @ usual
        values, vectors = torch.linalg.eigh(rest.T @ rest / len(real))
        # Few matrices leave the small directions uncertain.
        ridge = _WHITENING_RIDGE + (real.shape[1] / len(real)) ** 2 / 2
        # The symmetric root is unique, so a resumed run finds the same one on any processor.
        self.register_buffer("whitener", (vectors * (values + ridge).rsqrt()) @ vectors.T)
        self.register_buffer("usual", -usual @ self.whitener)
        self.float()

    def _standard(self, statistics: Tensor) -> Tensor:
        return Tame.apply((statistics - self.centre) / self.scale)  # type: ignore[no-untyped-call]

    def _bands(self, standard: Tensor) -> Tensor:
        level = standard[:, :1]
        shares = (-self.sharpness * (level - self.knots) ** 2).softmax(1)
        return torch.cat([torch.ones_like(level), 0.5 * level, 2 * shares], 1)

    def forward(self, statistics: Tensor, periods: Tensor | None) -> tuple[Tensor, Tensor]:
        """Both views side by side, and the regimes."""
        standard = self._standard(statistics)
        regimes = self._bands(standard) if periods is None else periods
        surprise = Tame.apply(torch.addmm(regimes @ self.usual, standard, self.whitener))  # type: ignore[no-untyped-call]
        return torch.cat([standard, surprise], 1), regimes.detach()


def regression(known: Tensor, values: Tensor) -> Tensor:
    """Least squares, with a ridge that only settles the columns that repeat others."""
    known = known.double()
    gram = known.T @ known + 0.1 * torch.eye(known.shape[1], dtype=torch.float64)
    return torch.linalg.solve(gram, known.T @ values.double())
