"""Draws for the periods after the last that was fitted."""

from dataclasses import dataclass

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.gp import ewma
from corrfast.gp.model import Model


@dataclass(frozen=True)
class Forecast:
    """Joint predictive draws, from `Posterior.forecast`.

    Attributes
    ----------
    beta : (chain, draw, period) or (chain, draw, period, factor) array
    y : (chain, draw, period, asset) array
    """

    beta: Array
    y: Array


def forecast(model: Model, points: Array, x_new: Array, generator: np.random.Generator) -> Forecast:
    panel = model.panel
    kernels = model.kernels(ahead=len(x_new))
    beta, _ = kernels.draw_beta(points, generator, first=len(panel.y))
    if model.half_life is None:
        values = kernels.constrain(points)
        root = values["sigma"][..., None] * np.linalg.cholesky(values["omega"])
    else:
        covariances, ready = (
            part[-1] for part in ewma.lagged_covariances(panel.y, model.half_life, model.workers)
        )
        root = np.linalg.cholesky(covariances + np.diag(~ready))
        root[~ready] = np.nan
    shocks = generator.standard_normal((*points.shape[:-1], *x_new.shape[:2]))
    y = np.einsum("tab,...tb->...ta", x_new, beta) + shocks @ np.swapaxes(root, -1, -2)
    return Forecast(beta[..., 0] if panel.single else beta, y)
