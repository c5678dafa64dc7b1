"""The MLP generator's matrices."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

import torch
from numpy.typing import ArrayLike

from corrfast.engine.arguments import Array
from corrfast.engine.nearest import nearest
from corrfast.engine.unpack import unpack
from corrfast.gan.backend import Backend
from corrfast.gan.mlp_networks import LATENT, mlp_generator
from corrfast.gan.models import Model, Plan
from corrfast.gan.torch_backend import sampling_on, tensors_on


class MlpModel(Model):
    """Makes packed triangles of one size, in canonical order, and repairs them."""

    kind = "mlp"

    def __init__(
        self,
        weights: Mapping[str, Array],
        assets: int,
        window: int,
        training: dict[str, Any],
        device: str,
    ) -> None:
        super().__init__(assets, window, training, device)
        with torch.device("meta"):
            self.network = mlp_generator(assets).eval().requires_grad_(False)
        shapes = {name: part.shape for name, part in self.network.state_dict().items()}
        if shapes != {name: array.shape for name, array in weights.items()}:
            raise KeyError("its weights have other shapes")
        self.network.load_state_dict(tensors_on(device, weights), assign=True)

    def _arrays(self) -> dict[str, Array]:
        weights = self.network.state_dict()
        return {f"network.{name}": part.cpu().numpy() for name, part in weights.items()}

    def _backend(self, seed: tuple[int, int]) -> AbstractContextManager[Backend]:
        return sampling_on(self.device, seed)

    def _fill(self, plan: Plan, span: slice, seed: int, threads: int) -> Array:
        usual = torch.get_num_threads()
        try:
            return super()._fill(plan, span, seed, threads)
        finally:
            torch.set_num_threads(usual)

    def _plan(
        self,
        count: int,
        assets: int | None,
        window: int | None,
        mean_corr: ArrayLike | None,
        repair: bool,
    ) -> Plan:
        if (
            assets not in (None, self.assets)
            or window not in (None, self.window)
            or mean_corr is not None
        ):
            raise ValueError(
                f"an MLP model only imitates its training matrices of {self.assets} assets and "
                f'{self.window} days; to set assets, window or mean_corr, train kind="factor"'
            )

        def fill(out: Array, span: slice, on: Backend, threads: int) -> None:
            torch.set_num_threads(1)  # for this thread, so that `workers` changes no bit
            raw = unpack(self.network(on.normal(len(out), LATENT)), workers=threads)
            out[:] = nearest(raw, workers=threads) if repair else raw

        return Plan((self.assets, self.assets), self.window, 256, fill)
