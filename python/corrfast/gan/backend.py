"""The arrays, random numbers and costly steps behind the factor network, on a CPU."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.layers import Tensor, sigmoid
from corrfast.engine.nearest import least_eigenvalue
from corrfast.engine.simulation import (
    correlate_series,
    dense_layer,
    fill_normal,
    simulate_correlations,
    simulate_series,
)
from corrfast.gan.markets import Markets


class Backend:
    """NumPy and the engine. `TorchBackend` does the same with gradients, or on a GPU.

    One serves one chunk of matrices or one step of training, whose seed it has. `rng` makes the
    few random numbers that are needed on the host.
    """

    xp: Any = np

    def __init__(self, seed: int | tuple[int, ...]) -> None:
        self.rng = np.random.default_rng(seed)

    def seeds(self, count: int) -> Array:
        return self.rng.bit_generator.random_raw(count)

    def put(self, array: Array) -> Tensor:
        return array

    def get(self, values: Tensor) -> Array:
        return values

    def normal(self, *shape: int) -> Tensor:
        out = np.empty(shape, np.float32)
        fill_normal(int(self.seeds(1)[0]), out, 1)
        return out

    def uniform(self, *shape: int) -> Tensor:
        return self.rng.random(shape, np.float32)

    def take(self, table: Tensor, rows: Tensor) -> Tensor:
        return table.take(rows, 0)

    def split(self, values: Tensor, sizes: Sequence[int]) -> Sequence[Tensor]:
        """Along the last axis."""
        return [values[..., start:stop] for start, stop in pairwise([0, *accumulate(sizes)])]

    def sigmoid(self, values: Tensor) -> Tensor:
        return sigmoid(np, values)

    def softmax(self, values: Tensor) -> Tensor:
        powers = np.exp(values - values.max(-1, keepdims=True))
        return powers / powers.sum(-1, keepdims=True)

    def affine(self, values: Tensor, gain: Tensor, shift: Tensor) -> Tensor:
        """values * gain + shift. It may overwrite the values."""
        values *= gain
        values += shift
        return values

    def layer(
        self,
        rows: Tensor,
        matrix: Tensor,
        bias: Tensor,
        kinds: Tensor | None = None,
        film: Sequence[Tensor] | None = None,
        bend: bool = True,
    ) -> Tensor:
        """A dense layer on (markets, rows, inputs).

        With `kinds`, each row takes that row of a table of biases. `film` is a gain and a shift
        for each market. With `bend`, x / (1 + exp(-x)) comes last.
        """
        return dense_layer(rows, matrix, bias, kinds, film, bend)

    def series(self, markets: Markets) -> Tensor:
        """Returns with new shocks, as (markets, assets, days)."""
        out = np.empty((*markets.industries.shape, markets.volatility.shape[-1]), np.float32)
        simulate_series(markets, self.seeds(len(out)), out)
        return out

    def correlate(self, series: Tensor) -> Tensor:
        """In float32. A ridge of the size of its rounding keeps the matrices definite."""
        count, assets, _ = series.shape
        out = np.empty((count, assets, assets), np.float32)
        correlate_series(series, least_eigenvalue(assets, np.float32), out, 1)
        return out

    def correlations(self, markets: Markets, out: Array) -> Tensor:
        """`correlate(series(markets))`, which may be written into `out`."""
        ridge = least_eigenvalue(out.shape[-1], np.float32)
        simulate_correlations(markets, self.seeds(len(out)), ridge, out)
        return out
