"""The critic's view of a matrix: differentiable statistics that ignore the order of assets."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from corrfast.gan.gradients import Moments, Spectrum
from corrfast.gan.structure import LINKAGES, NEIGHBOURS, Structure, ascending

_ENTRY_CUTS = (0.002, 0.007, 0.015, 0.04, 0.07, 0.15, 0.22, 0.28, 0.4, 0.47)
_EIGEN_CUTS = (0.04, 0.07, 0.14, 0.22, 0.28, 0.38, 0.47)
_ASSET_CUTS = (0.05, 0.15, 0.35)
_NEIGHBOUR_TEMPERATURE = 0.02


def _band_means(size: int, cuts: Sequence[float], lowest: int, highest: int) -> Tensor:
    """A matrix that averages sorted values between quantiles, and keeps the extremes single.

    A band's mean spreads its gradient over many values, where a quantile has it all on one.
    """
    inner = np.rint(size * np.array([*cuts, *(1 - cut for cut in cuts)]))
    edges = np.r_[inner, np.arange(lowest + 1), size - np.arange(highest + 1)]
    edges = np.unique(edges.clip(0, size))
    places = np.arange(size)[:, None]
    inside = (places >= edges[:-1]) & (places < edges[1:])
    return torch.tensor(inside / inside.sum(0), dtype=torch.float32)


def _with_mean(bands: Tensor) -> Tensor:
    return torch.cat([bands, bands.new_full((len(bands), 1), 1 / len(bands))], 1)


def _fisher(corr: Tensor) -> Tensor:
    return torch.atanh(0.999 * corr)


def _squares(values: Tensor, axis: int) -> Tensor:
    return (values**2).sum(axis)


def _cut(values: Tensor, last: int, axis: int) -> tuple[Tensor, ...]:
    """All but the last few along an axis, and those."""
    return values.split([values.shape[axis] - last, last], axis)  # type: ignore[no-untyped-call]


def _standard(values: Tensor) -> Tensor:
    """With mean 0 and variance 1 along the last axis."""
    return F.layer_norm(values, values.shape[-1:], eps=1e-7)


def _joined(parts: Sequence[Tensor]) -> Tensor:
    return torch.cat([part.reshape(len(part), -1) for part in parts], 1)


class Statistics(nn.Module):
    """The first is the mean correlation.

    A GPU pays for each operation, so parts that end in the same function go through it together.
    """

    upper: Tensor
    entry_bands: Tensor
    eigen_bands: Tensor
    vector_bands: Tensor
    asset_bands: Tensor
    edge_bands: Tensor
    ranks: Tensor

    def __init__(self, n: int) -> None:
        super().__init__()
        rows, columns = torch.triu_indices(n, n, 1)
        first, second, last = torch.eye(min(NEIGHBOURS, n - 1)).float()[[0, min(1, n - 2), -1]]
        constants = {
            "ranks": torch.stack([first, second, last, first - second, second - last]),
            "upper": rows * n + columns,
            "entry_bands": _band_means(len(rows), _ENTRY_CUTS, 1, 3),
            "eigen_bands": _with_mean(_band_means(n, _EIGEN_CUTS, 2, 7)),
            "vector_bands": _band_means(n, _ASSET_CUTS, 1, 5),
            "asset_bands": _band_means(n, _ASSET_CUTS, 1, 1),
            "edge_bands": _with_mean(_band_means(n - 1, _ASSET_CUTS, 1, 0).flip(0)),
        }
        for name, constant in constants.items():
            self.register_buffer(name, constant, persistent=False)

    def forward(self, corr: Tensor, structure: Structure) -> Tensor:
        n = corr.shape[-1]
        values, vectors, inverse = Spectrum.apply(corr, structure.values, structure.vectors)  # type: ignore[no-untyped-call]
        upper = self.upper.expand(len(corr), -1)
        sizes = [len(self.upper), n - 1, structure.neighbours[0].numel()]
        picked = corr.flatten(1).gather(1, torch.cat([upper, structure.places], 1))
        entries, edges, strongest = picked.split(sizes, 1)  # type: ignore[no-untyped-call]

        precision = inverse.diagonal(0, 1, 2)
        scale = precision.rsqrt()
        partial = (inverse * scale[:, None] * scale[:, :, None]).flatten(1).gather(1, upper)
        mean, spread, shape = Moments.apply(torch.stack([entries, partial], 1)).split([1, 1, 2], 2)  # type: ignore[no-untyped-call]
        solution = inverse.sum(2)
        total = solution.sum(1, keepdim=True).clamp(min=1e-3)
        weights = solution / total

        parts = [ascending(entries) @ self.entry_bands, edges @ self.edge_bands, strongest]
        bands, strongest = _cut(_fisher(torch.cat(parts, 1)), sizes[2], 1)
        unchanged = (entries - entries.detach())[..., None]  # zeros that carry a gradient
        tree = torch.baddbmm(1 + structure.shape[..., None], structure.shape_slopes, unchanged)
        logs = values.log()
        series = [vectors[..., -1] * n**0.5, precision.log(), (weights * n**0.5).asinh()]
        positive = [
            _squares(values, 1),
            (vectors**4).sum(1) @ self.vector_bands,  # how few assets carry each
            total,
            weights.abs().sum(1),
            _squares(weights, 1),
            tree,
            series[0].var(1) + 1e-8,
            partial.abs().sum(1) + 1e-3,
        ]
        return _joined(
            [
                mean,
                spread,
                shape.asinh(),
                bands,
                logs @ self.eigen_bands,
                (values * logs).mean(1),
                _joined(positive).log(),
                *self._by_asset(corr, series, strongest.view(len(corr), n, -1), structure),
                *_hierarchies(entries, edges, structure),
            ]
        )

    def _by_asset(
        self, corr: Tensor, series: list[Tensor], strongest: Tensor, structure: Structure
    ) -> list[Tensor]:
        """The spread over the assets of `series`, whose first is the market loading, and more."""
        n = corr.shape[-1]
        row_mean = (corr.sum(2) - 1) / (n - 1)
        row_variance = torch.add(_squares(corr, 2) - 1, row_mean**2, alpha=1 - n)
        row_spread = (row_variance.relu() + 1e-5 * n).log()

        # A soft choice of nearest neighbour shows hubs and leaves, with a gradient.
        choice = (strongest / _NEIGHBOUR_TEMPERATURE).softmax(2).flatten(1)
        votes = torch.stack([choice, torch.log1p(-0.99 * choice)])
        chosen = structure.neighbours.flatten(1).expand_as(votes)
        followers, ignored = corr.new_zeros(2, len(corr), n).scatter_add_(2, chosen, votes)

        rows = [row[:, None] for row in (*series, row_mean, row_spread)]
        table = torch.cat([*rows, self.ranks @ strongest.mT, followers.log1p()[:, None]], 1)
        market, others = _cut(_standard(table), table.shape[1] - 1, 1)
        whole, from_zero = _cut(ascending(table) @ self.asset_bands, 3, 1)
        return [
            whole,
            # The low end of those that start at zero hardly varies, and is all gradient noise.
            from_zero[..., self.asset_bands.shape[1] // 2 :],
            others @ market.mT / n,  # how each goes with the market loading
            ignored.exp().mean(1),
        ]


def _hierarchies(entries: Tensor, edges: Tensor, structure: Structure) -> list[Tensor]:
    """How well each hierarchy explains the distances."""
    distances = _standard((1.00005 - entries).sqrt()).expand(len(LINKAGES), -1, -1)
    shares = structure.shares
    sums = torch.zeros_like(shares).scatter_add_(2, structure.steps, distances) / entries.shape[1]
    # Single linkage merges along the spanning tree. The other heights count as constants.
    heights = torch.cat([(1.00005 - edges).sqrt()[None], structure.heights[1:]])
    heights = heights - (heights * shares).sum(2, keepdim=True)
    fit = (heights * sums).sum(2) * ((heights**2 * shares).sum(2) + 1e-12).rsqrt()
    return [fit.T, (sums**2 / shares).sum(2).T]
