"""Statistics as the critic sees them: beside those of real matrices of the same level."""

import torch
from torch import Tensor, nn

from corrfast.gan.gradients import Tame

_WHITENING_RIDGE = 0.003
_MOST_BANDS, _MATRICES_PER_BAND = 14, 150


class Views(nn.Module):
    """Each statistic in real standard deviations; what its level leaves unexplained, whitened so
    that subtle gaps show too; and the level, as a share in each of some overlapping bands."""

    centre: Tensor
    scale: Tensor
    knots: Tensor
    usual: Tensor
    whitener: Tensor

    def __init__(self, real: Tensor) -> None:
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

        known = torch.cat([self._bands(standard), standard[:, :1]], 1)
        gram = known.T @ known + torch.eye(bands + 1, dtype=torch.float64)
        usual = torch.linalg.solve(gram, known.T @ standard)
        rest = standard - known @ usual
        values, vectors = torch.linalg.eigh(rest.T @ rest / len(real))
        # Few matrices leave the small directions uncertain.
        ridge = _WHITENING_RIDGE + (real.shape[1] / len(real)) ** 2 / 2
        # The symmetric root is unique, so a resumed run finds the same one on any processor.
        whitener = (vectors * (values + ridge).rsqrt()) @ vectors.T
        self.register_buffer("usual", -usual[:-1] @ whitener)
        whitener[0] -= usual[-1] @ whitener
        self.register_buffer("whitener", whitener)
        self.float()

    def _standard(self, statistics: Tensor) -> Tensor:
        return Tame.apply((statistics - self.centre) / self.scale)  # type: ignore[no-untyped-call]

    def _bands(self, standard: Tensor) -> Tensor:
        return (-self.sharpness * (standard[:, :1] - self.knots) ** 2).softmax(1)

    def forward(self, statistics: Tensor) -> Tensor:
        standard = self._standard(statistics)
        bands = self._bands(standard)
        surprise = Tame.apply(torch.addmm(bands @ self.usual, standard, self.whitener))  # type: ignore[no-untyped-call]
        return torch.cat([standard, surprise, 3 * bands.detach()], 1)
