"""The critic's view of a matrix: differentiable statistics that ignore the order of assets."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from corrfast.gan.gradients import Moments, Spectrum
from corrfast.gan.structure import LINKAGES, Structure, ascending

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

    def __init__(self, n: int) -> None:
        super().__init__()
        rows, columns = torch.triu_indices(n, n, 1)
        constants = {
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
        picked = [self.upper.expand(len(corr), -1), structure.edges, _places(structure.neighbours)]
        sizes = [part.shape[1] for part in picked]
        entries, edges, strongest = corr.flatten(1).gather(1, torch.cat(picked, 1)).split(sizes, 1)  # type: ignore[no-untyped-call]

        precision = inverse.diagonal(0, 1, 2)
        scale = precision.rsqrt()
        partial = (inverse * scale[:, None] * scale[:, :, None]).flatten(1).gather(1, picked[0])
        mean, spread, shape = Moments.apply(torch.stack([entries, partial], 1)).split([1, 1, 2], 2)  # type: ignore[no-untyped-call]
        solution = inverse.sum(2)
        total = solution.sum(1, keepdim=True).clamp(min=1e-3)
        weights = solution / total

        parts = [ascending(entries) @ self.entry_bands, edges @ self.edge_bands, strongest]
        bands, strongest = _fisher(torch.cat(parts, 1)).tensor_split([-sizes[2]], 1)
        nudge = ((entries - entries.detach())[:, None] @ structure.shape_slopes.mT)[:, 0]
        logs = values.log()
        positive = [
            _squares(values, 1),
            (vectors**2).square().sum(1) @ self.vector_bands,  # how few assets carry each
            total,
            torch.linalg.vector_norm(weights, 1, 1),
            _squares(weights, 1),
            1 + structure.shape + nudge,
            torch.linalg.vector_norm(partial, 1, 1) + 1e-3,
        ]
        series = [vectors[..., -1] * n**0.5, precision.log(), (weights * n**0.5).asinh()]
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
        row_variance = (_squares(corr, 2) - 1) / (n - 1) - row_mean**2
        row_spread = (row_variance.relu() + 1e-5).log()

        # A soft choice of nearest neighbour shows hubs and leaves, with a gradient.
        choice = (strongest / _NEIGHBOUR_TEMPERATURE).softmax(2).flatten(1)
        votes = torch.stack([choice, torch.log1p(-0.99 * choice)])
        chosen = structure.neighbours.flatten(1).expand_as(votes)
        followers, ignored = corr.new_zeros(2, len(corr), n).scatter_add_(2, chosen, votes)

        ranks = strongest.unbind(2)
        first, second, last = ranks[0], ranks[min(1, n - 2)], ranks[-1]
        gaps = [first - second, second - last, followers.log1p()]
        table = torch.stack([*series, row_mean, row_spread, first, second, last, *gaps], 1)
        centred = table - table.mean(2, keepdim=True)
        products = centred @ centred.mT
        variances = products.diagonal(0, 1, 2) + 1e-6
        scale = variances.rsqrt()
        whole, from_zero = (ascending(table) @ self.asset_bands).tensor_split([-len(gaps)], 1)
        return [
            whole,
            # The low end of those that start at zero hardly varies, and is all gradient noise.
            from_zero[..., self.asset_bands.shape[1] // 2 :],
            (products[:, 0] * scale * scale[:, :1])[:, 1:],  # how each goes with the market loading
            variances[:, 0].log(),
            ignored.exp().mean(1),
        ]


def _places(neighbours: Tensor) -> Tensor:
    n = neighbours.shape[1]
    return (neighbours + torch.arange(0, n * n, n, device=neighbours.device)[:, None]).flatten(1)


def _hierarchies(entries: Tensor, edges: Tensor, structure: Structure) -> list[Tensor]:
    """How well each hierarchy explains the distances."""
    distances = (1.00005 - entries).sqrt()
    distances = distances - distances.mean(1, keepdim=True)
    spread = _squares(distances, 1) + 1e-8
    pairs = structure.pairs
    sums = torch.zeros_like(pairs).scatter_add_(
        2, structure.steps, distances.expand(len(LINKAGES), -1, -1)
    )
    # Single linkage merges along the spanning tree. The other heights count as constants.
    heights = torch.cat([(1.00005 - edges).sqrt()[None], structure.heights[1:]])
    heights = heights - (heights * (pairs / entries.shape[1])).sum(2, keepdim=True)
    fit = (heights * sums).sum(2) * ((heights**2 * pairs).sum(2) * spread + 1e-8).rsqrt()
    explained = (sums**2 / pairs).sum(2) / spread
    return [fit.T, explained[::2].T]
