"""What the critic needs found by search: eigenvectors, trees and sort orders.

The engine finds them on the host, without gradients, in the one synchronisation of a step.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from corrfast.engine.arguments import Array
from corrfast.engine.eigh import eigh
from corrfast.engine.linkage import Method
from corrfast.engine.mst import mst
from corrfast.engine.simulation import merge_steps, neighbours, tree_shape
from corrfast.gan.torch_backend import upload

NEIGHBOURS = 8
LINKAGES: tuple[Method, ...] = ("single", "average", "ward")
LEAST_EIGENVALUE = 1e-5
SWAP_BANDWIDTH = 0.01


class Structure(NamedTuple):
    values: Tensor
    vectors: Tensor
    # In the flattened matrix: the spanning tree's edges, strongest first, then the neighbours.
    places: Tensor
    neighbours: Tensor
    steps: Tensor  # (linkages, count, pairs): the merge that joins each pair
    shares: Tensor  # (linkages, count, n - 1): of all pairs, that each merge joins
    heights: Tensor  # (linkages, count, n - 1)
    shape: Tensor  # of the spanning tree
    shape_slopes: Tensor


def find_structure(corr: Tensor, meanwhile: Callable[[], None] = lambda: None) -> Structure:
    """Beside a GPU the search has its own thread, and `meanwhile` gives the device other work."""
    host, workers = corr.detach().cpu().numpy(), torch.get_num_threads()
    if not np.isfinite(host).all():
        raise FloatingPointError
    if corr.device.type == "cpu":
        meanwhile()
        found = _search(host, workers)
    else:
        with ThreadPoolExecutor(1) as pool:
            search = pool.submit(_search, host, workers)
            meanwhile()
            found = search.result()
    structure = Structure(*(upload(part, corr.device) for part in found))
    return structure._replace(steps=structure.steps.long())  # they travel as small numbers


def _search(corr: Array, workers: int) -> tuple[Array, ...]:
    count, n, _ = corr.shape
    values, vectors = map(np.asarray, eigh(corr, workers=workers))
    vectors[..., -1] *= np.where(vectors[..., -1].sum(1, keepdims=True) < 0, -1, 1)
    edges = np.asarray(mst(corr, workers=workers)) @ [n, 1]
    strengths = np.take_along_axis(corr.reshape(count, -1), edges, 1)
    edges = np.take_along_axis(edges, np.argsort(-strengths), 1)
    nearest = neighbours(corr, NEIGHBOURS, workers)
    merges = [merge_steps(corr, method, workers) for method in LINKAGES]
    steps, pairs, heights = zip(*merges, strict=True)
    return (
        np.maximum(values, LEAST_EIGENVALUE),
        vectors,
        np.hstack([edges, (nearest + n * np.arange(n)[:, None]).reshape(count, -1)]),
        nearest,
        np.stack(steps, dtype=np.uint8 if n <= 256 else np.uint16, casting="unsafe"),
        np.stack(pairs) / steps[0].shape[1],
        np.stack(heights),
        *tree_shape(corr, SWAP_BANDWIDTH, workers),
    )


def ascending(values: Tensor) -> Tensor:
    """Sorted along the last axis. On a CPU, NumPy's SIMD sort finds the order."""
    if values.device.type != "cpu":
        return values.sort().values
    if not values.requires_grad:
        return torch.from_numpy(np.sort(values.numpy()))
    # An entry's place rides in the low bits of its key, which sorts faster than an argsort.
    bits = values.detach().numpy().view(np.int32)
    keys = (bits ^ (bits >> 31 & 0x7FFFFFFF)).astype(np.int64) << 32 | np.arange(bits.shape[-1])
    keys.sort()
    return values.gather(-1, torch.from_numpy(keys & 0xFFFFFFFF))
