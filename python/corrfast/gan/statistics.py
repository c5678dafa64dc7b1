"""The critic's view of a matrix: differentiable statistics that ignore the order of assets."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from corrfast.gan.structure import LINKAGES, Spectrum, Structure, ascending, find_structure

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


def _fisher(corr: Tensor) -> Tensor:
    return torch.atanh(0.999 * corr)


def _moments(values: Tensor) -> Tensor:
    """Mean, log spread, and compressed skewness and kurtosis along the last axis."""
    mean = values.mean(-1, keepdim=True)
    centred = values - mean
    squares = centred * centred
    variance = squares.mean(-1, keepdim=True) + 1e-8
    skewness = (squares * centred).mean(-1, keepdim=True) / variance**1.5
    kurtosis = (squares * squares).mean(-1, keepdim=True) / variance**2
    return torch.cat([mean, variance.log(), skewness.asinh(), kurtosis.log1p()], -1)


class Statistics(nn.Module):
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
            "eigen_bands": _band_means(n, _EIGEN_CUTS, 2, 7),
            "vector_bands": _band_means(n, _ASSET_CUTS, 1, 5),
            "asset_bands": _band_means(n, _ASSET_CUTS, 1, 1),
            "edge_bands": _band_means(n - 1, _ASSET_CUTS, 1, 0),
        }
        for name, constant in constants.items():
            self.register_buffer(name, constant, persistent=False)

    def forward(self, corr: Tensor) -> Tensor:
        structure = find_structure(corr)
        values, vectors, inverse = Spectrum.apply(corr, structure.values, structure.vectors)  # type: ignore[no-untyped-call]
        entries = self._packed(corr)
        parts = [
            _fisher(ascending(entries) @ self.entry_bands),
            _moments(entries),
            *self._spectral(values, vectors),
            *self._by_asset(corr, values, vectors, inverse, structure),
            *self._trees(corr, entries, structure),
        ]
        return torch.cat([part.reshape(len(corr), -1) for part in parts], 1)

    def _packed(self, matrices: Tensor) -> Tensor:
        return matrices.flatten(1).gather(1, self.upper.expand(len(matrices), -1))

    def _spectral(self, values: Tensor, vectors: Tensor) -> list[Tensor]:
        logs, squares = values.log(), vectors * vectors
        localisation = (squares * squares).sum(1).log()
        return [
            logs @ self.eigen_bands,
            logs.mean(1),
            (values * logs).mean(1),
            (values * values).mean(1).log(),
            localisation @ self.vector_bands,
        ]

    def _by_asset(
        self, corr: Tensor, values: Tensor, vectors: Tensor, inverse: Tensor, structure: Structure
    ) -> list[Tensor]:
        n = corr.shape[-1]
        market = vectors[..., -1] * n**0.5
        market = torch.where(market.sum(1, keepdim=True) < 0, -market, market)
        row_mean = (corr.sum(2) - 1) / (n - 1)
        row_variance = ((corr * corr).sum(2) - 1) / (n - 1) - row_mean * row_mean
        row_spread = (row_variance.clamp(min=0) + 1e-5).log()

        precision = inverse.diagonal(0, 1, 2)
        scale = precision.rsqrt()
        partial = -inverse * (scale[:, :, None] * scale[:, None])
        solution = inverse.sum(2)
        total = solution.sum(1, keepdim=True).clamp(min=1e-3)
        weights = solution / total

        strongest = _fisher(corr.gather(2, structure.neighbours))
        # A soft choice of nearest neighbour shows hubs and leaves, with a gradient.
        choice = (strongest / _NEIGHBOUR_TEMPERATURE).softmax(2).flatten(1)
        chosen = structure.neighbours.flatten(1)
        followers = torch.zeros_like(market).scatter_add(1, chosen, choice)
        ignored = torch.zeros_like(market).scatter_add(1, chosen, torch.log1p(-0.99 * choice)).exp()

        first, second = strongest[..., 0], strongest[..., min(1, n - 2)]
        series = torch.stack(
            [
                market,
                row_mean,
                row_spread,
                precision.log(),
                (weights * n**0.5).asinh(),
                first,
                second,
                strongest[..., -1],
                first - second,
                second - strongest[..., -1],
                followers.log1p(),
            ],
            1,
        )
        centred = series - series.mean(2, keepdim=True)
        unit = centred * ((centred * centred).sum(2, keepdim=True) + 1e-6).rsqrt()
        partial = self._packed(partial)
        ranked = ascending(series)
        return [
            ranked[:, :-3] @ self.asset_bands,
            # The last three start at zero. Their low end hardly varies, and is all gradient noise.
            ranked[:, -3:] @ self.asset_bands[:, self.asset_bands.shape[1] // 2 :],
            (unit[:, 2:] * unit[:, :1]).sum(2),  # how each goes with the market loading
            _moments(market)[:, 1],
            _moments(partial),
            partial.abs().mean(1),
            ignored.mean(1),
            total.log(),
            weights.abs().sum(1).log(),
            (weights * weights).sum(1).log(),
        ]

    def _trees(self, corr: Tensor, entries: Tensor, structure: Structure) -> list[Tensor]:
        """The spanning tree's edges, and how well each hierarchy explains the distances."""
        edges = ascending(corr.flatten(1).gather(1, structure.edges))
        distances = (2.0001 - 2 * entries).sqrt()
        distances = distances - distances.mean(1, keepdim=True)
        spread = (distances * distances).sum(1) + 1e-8

        blank, steps = torch.zeros_like(structure.heights), structure.steps
        pairs = blank.scatter_add(2, steps, blank.new_ones(()).expand_as(steps))
        sums = blank.scatter_add(2, steps, distances.expand(len(LINKAGES), -1, -1))
        # Single linkage merges along the spanning tree. The other heights count as constants.
        heights = torch.cat([(2.0001 - 2 * edges.flip(1)).sqrt()[None], structure.heights[1:]])
        heights = heights - (heights * pairs).sum(2, keepdim=True) / entries.shape[1]
        fit = (heights * sums).sum(2) * ((heights * heights * pairs).sum(2) * spread + 1e-8).rsqrt()
        explained = (sums * sums / pairs).sum(2) / spread
        nudge = ((entries - entries.detach())[:, None] @ structure.shape_slopes.mT)[:, 0]
        shape = (structure.shape + nudge).log1p()
        return [_fisher(edges) @ self.edge_bands, edges.mean(1), shape, fit.T, explained[::2].T]
