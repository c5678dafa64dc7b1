"""The MLP generator's matrices."""

import numpy as np
from numpy.typing import ArrayLike
from torch import nn

from corrfast.engine.arguments import Array
from corrfast.engine.nearest import nearest
from corrfast.engine.unpack import unpack
from corrfast.gan.mlp_game import LATENT, mlp_generator
from corrfast.gan.models import Model, Plan
from corrfast.gan.noise import Noise


class MlpModel(Model):
    """Makes packed triangles of one size, in canonical order, and repairs them."""

    kind = "mlp"

    @staticmethod
    def blank_network(assets: int) -> nn.Module:
        return mlp_generator(assets)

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

        def draw(span: slice, noise: Noise, threads: int) -> Array:
            raw = unpack(
                self.network(noise.normal(span.stop - span.start, LATENT)), workers=threads
            )
            return np.asarray(nearest(raw, workers=threads) if repair else raw)

        return Plan((self.assets, self.assets), self.window, 256, draw)
