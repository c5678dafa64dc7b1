"""The backend for training and for GPUs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import torch
from torch import Generator, Tensor
from torch.nn import functional as F

from corrfast.engine.arguments import Array
from corrfast.gan.backend import Backend
from corrfast.gan.markets import INDUSTRIES, Markets
from corrfast.gan.simulate import Correlations, simulate_returns, unit_factors


def upload(array: Array, device: torch.device) -> Tensor:
    """From pinned memory, so that the host does not wait for the device."""
    tensor = torch.from_numpy(array)
    return tensor if device.type == "cpu" else tensor.pin_memory().to(device, non_blocking=True)


@contextmanager
def own_settings(device: torch.device, gradients: bool) -> Iterator[None]:
    """Sets aside the caller's autocast, gradient mode and default device."""
    # A device's context slows every operation, so it is entered only where it is needed.
    host = nullcontext() if torch.get_default_device().type == "cpu" else torch.device("cpu")
    try:
        with host, torch.autocast(device.type, enabled=False), torch.set_grad_enabled(gradients):
            yield
    except torch.OutOfMemoryError as error:
        raise MemoryError(f"{device} is out of memory; free some, or use device 'cpu'") from error


@contextmanager
def sampling_on(device: str, seed: tuple[int, int]) -> Iterator[TorchBackend]:
    with own_settings(torch.device(device), gradients=False):
        yield TorchBackend(seed, torch.device(device))


def tensors_on(device: str, arrays: Mapping[str, Array]) -> dict[str, Tensor]:
    with own_settings(torch.device(device), gradients=False):
        return {name: torch.tensor(array, device=device) for name, array in arrays.items()}


class TorchBackend(Backend):
    """It leaves PyTorch's global generator alone."""

    xp = torch

    def __init__(self, seed: int | tuple[int, ...], device: torch.device) -> None:
        super().__init__(seed)
        self.device = device
        self._generator = Generator(device).manual_seed(int(self.seeds(1)[0]))

    def put(self, array: Array) -> Tensor:
        return upload(array, self.device)

    def get(self, values: Tensor) -> Array:
        return values.cpu().numpy()

    def normal(self, *shape: int) -> Tensor:
        if self.device.type == "cpu":
            return torch.from_numpy(super().normal(*shape))
        out = torch.empty(shape, dtype=torch.float32, device=self.device)
        return out.normal_(generator=self._generator)

    def uniform(self, *shape: int) -> Tensor:
        out = torch.empty(shape, dtype=torch.float32, device=self.device)
        return out.uniform_(generator=self._generator)

    def take(self, table: Tensor, rows: Tensor) -> Tensor:
        return table.index_select(0, rows.ravel()).view(*rows.shape, table.shape[1])

    def split(self, values: Tensor, sizes: Sequence[int]) -> Sequence[Tensor]:
        return values.split(list(sizes), -1)  # type: ignore[no-untyped-call]

    def sigmoid(self, values: Tensor) -> Tensor:
        return values.sigmoid()

    def softmax(self, values: Tensor) -> Tensor:
        return values.softmax(-1)

    def affine(self, values: Tensor, gain: Tensor, shift: Tensor) -> Tensor:
        return _Affine.apply(values, gain, shift)  # type: ignore[no-untyped-call]

    def layer(
        self,
        rows: Tensor,
        matrix: Tensor,
        bias: Tensor,
        kinds: Tensor | None = None,
        film: Sequence[Tensor] | None = None,
        bend: bool = True,
    ) -> Tensor:
        bias = bias if kinds is None else self.take(bias, kinds.ravel())
        values = torch.addmm(bias, rows.flatten(0, 1), matrix).view(*rows.shape[:2], -1)
        if film:
            values = self.affine(values, *film)
        return F.silu(values) if bend else values

    def factors(self, markets: Markets) -> Tensor:
        count, _, days = markets.volatility.shape
        shocks = self.normal(count, markets.loadings.shape[-1], days)
        return unit_factors(shocks, markets.volatility)

    def series(self, markets: Markets, factors: Tensor | None = None) -> Tensor:
        factors = self.factors(markets) if factors is None else factors
        (count, assets), days = markets.industries.shape, factors.shape[-1]
        own = self.normal(count, assets, days)
        industrial = self.normal(count, min(assets, INDUSTRIES), days)
        return simulate_returns(markets, factors, own, industrial)

    def correlate(self, series: Tensor) -> Tensor:
        return Correlations.apply(series)  # type: ignore[no-untyped-call]

    def correlations(self, markets: Markets, out: Array) -> Tensor:
        return self.correlate(self.series(markets))


class _Affine(torch.autograd.Function):
    """The gradient of `addcmul` multiplies each side by its scalar, which is 1."""

    @staticmethod
    def forward(ctx: Any, values: Tensor, gain: Tensor, shift: Tensor) -> Tensor:
        ctx.save_for_backward(values, gain)
        return torch.addcmul(shift, values, gain)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, Tensor | None, Tensor]:
        (values, gain), (slope,), needed = ctx.saved_tensors, gradients, ctx.needs_input_grad
        return slope * gain if needed[0] else None, slope * values if needed[1] else None, slope
