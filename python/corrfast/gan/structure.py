"""What the critic needs found by search: eigenvectors, trees and sort orders.

The engine finds them on the host, without gradients, in the one synchronisation of a step.
"""

from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from corrfast.engine.eigh import eigh
from corrfast.engine.linkage import Method
from corrfast.engine.mst import mst
from corrfast.engine.simulation import merge_steps, neighbours, tree_shape

NEIGHBOURS = 8
LINKAGES: tuple[Method, ...] = ("single", "average", "ward")
LEAST_EIGENVALUE = 1e-5
SWAP_BANDWIDTH = 0.01


class Structure(NamedTuple):
    values: Tensor
    vectors: Tensor
    edges: Tensor  # of the spanning tree, as places in the flattened matrix
    neighbours: Tensor
    steps: Tensor  # (linkages, count, pairs)
    heights: Tensor  # (linkages, count, n - 1)
    shape: Tensor  # of the spanning tree
    shape_slopes: Tensor


def find_structure(corr: Tensor) -> Structure:
    host, workers = corr.detach().cpu().numpy(), torch.get_num_threads()
    if not np.isfinite(host).all():
        raise FloatingPointError
    values, vectors = eigh(host, workers=workers)
    edges = np.asarray(mst(host, workers=workers)) @ [host.shape[-1], 1]
    steps, heights = zip(*(merge_steps(host, method, workers) for method in LINKAGES), strict=True)
    found = (
        np.maximum(values, LEAST_EIGENVALUE),
        vectors,
        edges,
        neighbours(host, NEIGHBOURS, workers),
        np.stack(steps),
        np.stack(heights).astype(host.dtype),
        *tree_shape(host, SWAP_BANDWIDTH, workers),
    )
    return Structure(*(torch.from_numpy(part).to(corr.device, non_blocking=True) for part in found))


def ascending(values: Tensor) -> Tensor:
    """Sorted along the last axis. On a CPU, NumPy's SIMD sort finds the order."""
    if values.device.type != "cpu":
        return values.sort().values
    # An entry's place rides in the low bits of its key, which sorts faster than an argsort.
    bits = values.detach().numpy().view(np.int32)
    keys = (bits ^ (bits >> 31 & 0x7FFFFFFF)).astype(np.int64) << 32 | np.arange(bits.shape[-1])
    keys.sort()
    return values.gather(-1, torch.from_numpy(keys & 0xFFFFFFFF))


class Spectrum(torch.autograd.Function):
    """Eigenvalues, eigenvectors and inverse from a known decomposition, with their gradients."""

    @staticmethod
    def forward(
        ctx: Any, corr: Tensor, values: Tensor, vectors: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        ctx.save_for_backward(values, vectors)
        return values.clone(), vectors.clone(), (vectors / values[:, None]) @ vectors.mT

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        values, vectors = ctx.saved_tensors
        by_value, by_vector, by_inverse = gradients
        rows, columns = values[:, :, None], values[:, None]
        scaled = vectors / columns
        # 1 / gap is softened: near-equal eigenvalues swap their vectors with a huge, useless slope.
        gaps = columns - rows
        inner = (
            (vectors.mT @ by_vector) * gaps / torch.addcmul(gaps * gaps, rows, columns, value=0.01)
        )
        inner.diagonal(0, 1, 2).add_(by_value)
        inner.baddbmm_(scaled.mT, by_inverse @ scaled, alpha=-1)
        return vectors @ inner @ vectors.mT, None, None
