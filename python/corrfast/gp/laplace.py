"""A Gaussian that roughly matches the posterior, in whose coordinates sampling is easy."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from corrfast.engine.arguments import Array
from corrfast.engine.beta import BetaKernels

_WIDEST = 5  # in rough widths; bounds a direction in which the mode is flat
_STEP = 1e-3
_RIVAL = 5  # in log density; a lower mode holds too little of the posterior to matter


@dataclass(frozen=True)
class Frame:
    """The coordinates v of the point centre + basis @ v."""

    centre: Array
    basis: Array

    def points(self, positions: Array) -> Array:
        return self.centre + positions @ self.basis.T

    def positions(self, points: Array) -> Array:
        return (points - self.centre) @ np.linalg.inv(self.basis).T


def laplace_frame(kernels: BetaKernels, guesses: Array, widths: Array) -> tuple[Frame, Array]:
    """The frame at the highest mode that the guesses lead to; and all the modes that rival it."""
    density = kernels.density(np.zeros_like(widths), np.diag(widths)).evaluate

    def loss(position: Array) -> tuple[float, Array]:
        value, gradient = density(position)
        return min(-value, 1e30), -gradient

    options = {"gtol": 0.02, "ftol": 1e-12, "maxiter": 500, "maxcor": 20}
    climbs = [
        minimize(loss, guess / widths, jac=True, method="L-BFGS-B", options=options)
        for guess in guesses
    ]
    best = min(climbs, key=lambda climb: climb.fun)
    mode, rivals = best.x, [climb.x for climb in climbs if climb.fun <= best.fun + _RIVAL]
    value, gradient = density(mode)
    if not np.isfinite(value):
        raise FloatingPointError(
            "the density overflows; bring x, y and the priors to ordinary scales"
        )
    steps = _STEP * np.eye(len(mode))
    curvature = np.array([gradient - density(mode + step)[1] for step in steps]) / _STEP
    values, vectors = np.linalg.eigh((curvature + curvature.T) / 2)
    # The symmetric root keeps each coordinate close to one parameter, for the sampler to rescale.
    root = vectors / np.sqrt(np.maximum(values, _WIDEST**-2)) @ vectors.T
    return Frame(mode * widths, widths[:, None] * root), np.array(rivals) * widths
