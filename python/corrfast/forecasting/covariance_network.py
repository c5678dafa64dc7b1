"""The network that turns a history's features into the coming covariance.

It adds up matrices that are positive semidefinite by construction: factors, and correlation
matrices that are cleaned, raised to element-wise powers or multiplied element by element, each
between its own volatilities. No gradient passes through an eigensolver.
"""

from typing import Any, NamedTuple

from corrfast.forecasting.features import Features
from corrfast.forecasting.layers import (
    Tensor,
    Weights,
    bounded,
    dense,
    identity,
    outer,
    sigmoid,
    swish,
)

SIZES, _MARKET, ASSET_INPUTS, _SPECTRUM = 4, 38, 71, 13
_WIDTH, _CODE, _MESSAGE = 64, 8, 16
_STYLES, _PARTS = 4, 9
_RIDGE = 1e-4
CONTEXT = SIZES + _CODE

# Inputs and outputs of each layer. Those that end in "out" start near zero.
LAYERS = {
    "state.first": (SIZES + _MARKET, 24),
    "state.code": (24, _CODE),
    "level.out": (2 * _MARKET + CONTEXT, 3),
    "asset.first": (ASSET_INPUTS, _WIDTH),
    "asset.context": (CONTEXT, _WIDTH),
    "asset.message": (_WIDTH, _MESSAGE),
    "asset.second": (_WIDTH + _MESSAGE + 1, _WIDTH),
    "asset.out": (_WIDTH, 8 + _STYLES + _PARTS),
    "asset.direct_out": (ASSET_INPUTS, 8 + _STYLES + _PARTS),
    "spectrum.first": (_SPECTRUM, 32),
    "spectrum.context": (CONTEXT, 32),
    "spectrum.second": (32, 32),
    "spectrum.out": (32, 6),
}


class Prediction(NamedTuple):
    """The covariance, of returns over their scale, is factors @ factors.T + rest."""

    factors: Tensor
    rest: Tensor

    def covariance(self) -> Tensor:
        return self.factors @ self.factors.mT + self.rest


def predict(xp: Any, weights: Weights, features: Features) -> Prediction:
    sizes, market = features.sizes, features.market
    state = swish(xp, dense(weights, "state.first", xp.concat([sizes, features.state], axis=-1)))
    context = xp.concat([sizes, xp.tanh(dense(weights, "state.code", state))], axis=-1)
    # History holds few market states, so their precise values get a linear map alone.
    linear = xp.concat([market, market * sizes[..., :1], context], axis=-1)
    levels = bounded(xp, dense(weights, "level.out", linear), 3)[..., None, :]
    context = context[..., None, :]
    out = _per_asset(xp, weights, features, context)
    cleaned, profile, total = _cleaned_correlations(xp, weights, features, context)

    # A share of each variance goes to a model without a market, for assets that have none.
    marketless = sigmoid(xp, out[..., 7] + 2 * levels[..., 2] - 2)
    common = xp.exp(out[..., 0]) * xp.sqrt(1 - marketless)
    residual_vols = features.residual_vols * xp.exp(out[..., 1] + levels[..., 1]) * common
    total_vols = features.total_vols * xp.sqrt(marketless)
    total_vols = total_vols * xp.exp(out[..., 0] + out[..., 2] + levels[..., :2].mean(axis=-1))

    betas = features.betas
    beta = betas[..., 3] + 0.5 * features.residual_vols * out[..., 3]
    beta = beta + ((betas[..., 1::3] - betas[..., 3:4]) * out[..., 4:6]).sum(axis=-1)
    beta = beta * xp.exp(levels[..., 0] + 0.3 * out[..., 6]) * common
    styles = out[..., 8 : 8 + _STYLES] * residual_vols[..., None]

    long, medium, short = (features.residuals[..., i, :, :] for i in range(3))
    squared = long * long
    near = profile * profile
    parts = (
        identity(xp, long),
        profile * long,
        squared * long,
        squared,
        medium,
        near * medium,
        near * short,
        short,
    )
    shares = xp.exp(out[..., 8 + _STYLES :])
    vols = shares * (residual_vols / xp.sqrt((shares * shares).sum(axis=-1) + 4))[..., None]
    rest = (
        outer(total_vols) * total
        + outer(2 * vols[..., 0] / shares[..., 0] + vols[..., 0]) * cleaned
    )
    for i, part in enumerate(parts, 1):
        rest = rest + outer(0.7 * vols[..., i]) * part
    rest = rest + _RIDGE * parts[0]
    return Prediction(xp.concat([beta[..., None], styles], axis=-1), rest)


def _per_asset(xp: Any, weights: Weights, features: Features, context: Tensor) -> Tensor:
    """Each asset hears from those whose residuals move with its own."""
    first = dense(weights, "asset.first", features.assets)
    first = swish(xp, first + dense(weights, "asset.context", context))
    long = features.residuals[..., 0, :, :]
    links = (long - identity(xp, long)).clip(min=0) ** 2
    strengths = links.sum(axis=-1, keepdims=True)
    heard = links @ dense(weights, "asset.message", first) / (strengths + 0.02)
    second = xp.concat([first, heard, xp.tanh(strengths)], axis=-1)
    second = swish(xp, dense(weights, "asset.second", second))
    out = dense(weights, "asset.out", second) + dense(weights, "asset.direct_out", features.assets)
    return bounded(xp, out, 4)


def _cleaned_correlations(
    xp: Any, weights: Weights, features: Features, context: Tensor
) -> list[Tensor]:
    """Two matrices without the market and one with it, each with its own new eigenvalues."""
    hidden = dense(weights, "spectrum.first", features.spectrum)
    hidden = swish(xp, hidden + dense(weights, "spectrum.context", context))
    hidden = swish(xp, dense(weights, "spectrum.second", hidden))
    gains = xp.exp(bounded(xp, 2 * dense(weights, "spectrum.out", hidden), 7))
    values, vectors = features.values[..., None], features.vectors
    bulk = xp.exp(features.spectrum[..., 6:7])
    noise = bulk * sigmoid(xp, 2 * features.sizes[..., None, 3:] - 1)
    lesser = xp.concat([values[..., :-1, :], bulk[..., :1, :]], axis=-2)
    spectra = xp.concat([lesser, lesser * lesser, values], axis=-1) * gains[..., :3]
    spectra = spectra + noise * gains[..., 3:]
    matrices = []
    for i in range(3):
        rows = vectors * xp.sqrt(spectra[..., None, :, i])
        rows = rows / xp.sqrt((rows * rows).sum(axis=-1, keepdims=True))
        matrices.append(rows @ rows.mT)
    return matrices
