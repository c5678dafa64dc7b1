"""The network that turns a history's features into the coming covariance.

It adds up matrices that are positive semidefinite by construction: factors, and correlation
matrices that are cleaned, raised to element-wise powers or multiplied element by element, each
between its own volatilities. No gradient passes through an eigensolver.
"""

from typing import Any, NamedTuple

from corrfast.engine.layers import (
    Tensor,
    Weights,
    bounded,
    dense,
    identity,
    outer,
    sigmoid,
    swish,
)
from corrfast.forecasting.features import Features

SIZES, _MARKET, ASSET_INPUTS, _SPECTRUM = 4, 38, 72, 13
_WIDTH, _CODE, _MESSAGE = 64, 8, 16
_TWEAKS, _STYLES, _PARTS = 8, 4, 9  # the outputs for each asset
_LOG_BULK = 6  # the column of the spectrum that holds the mean of the lesser eigenvalues
_RIDGE = 3e-5
_CONTEXT = SIZES + _CODE

# Inputs and outputs of each layer. Those that end in "out" start near zero.
LAYERS = {
    "state.first": (SIZES + _MARKET, 24),
    "state.code": (24, _CODE),
    "level.out": (2 * _MARKET + _CONTEXT, 3),
    "asset.first": (ASSET_INPUTS, _WIDTH),
    "asset.context": (_CONTEXT, _WIDTH),
    "asset.message": (_WIDTH, _MESSAGE),
    "asset.second": (_WIDTH + _MESSAGE + 1, _WIDTH),
    "asset.out": (_WIDTH, _TWEAKS + _STYLES + _PARTS),
    "asset.direct_out": (ASSET_INPUTS, _TWEAKS + _STYLES + _PARTS),
    "spectrum.first": (_SPECTRUM, 32),
    "spectrum.context": (_CONTEXT, 32),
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
    market_level, residual_level, disunity = (levels[..., i] for i in range(3))
    context = context[..., None, :]
    out = _per_asset(xp, weights, features, context)
    size, residual, alone, shift, recent, old, exposure, apart = (
        out[..., i] for i in range(_TWEAKS)
    )
    cleaned, profile, total = _cleaned_correlations(xp, weights, features, context)

    # A share of each variance goes to a model without a market, for assets that have none.
    marketless = sigmoid(xp, apart + 2 * disunity - 2)
    common = xp.exp(size) * xp.sqrt(1 - marketless)
    residual_vols = features.residual_vols * xp.exp(residual + residual_level) * common
    total_vols = features.total_vols * xp.sqrt(marketless)
    total_vols = total_vols * xp.exp(size + alone + (market_level + residual_level) / 2)

    fast, usual, slow = (features.betas[..., i] for i in (1, 3, 4))
    beta = usual + 0.5 * features.residual_vols * shift
    beta = beta + ((fast - usual) * recent + (slow - usual) * old)
    beta = beta * xp.exp(market_level + 0.3 * exposure) * common
    styles = out[..., _TWEAKS:-_PARTS] * residual_vols[..., None]

    long, medium, short = (features.residuals[..., i, :, :] for i in range(3))
    # Products keep the strong pairs and mute the weak ones, which are mostly noise.
    squared = long * long
    near = profile * profile
    parts = (
        cleaned,
        identity(xp, long),
        profile * long,
        squared * long,
        squared,
        medium,
        near * medium,
        near * short,
        short,
    )
    shares = xp.exp(out[..., -_PARTS:])
    shares = xp.concat([2 + shares[..., :1], 0.7 * shares[..., 1:]], axis=-1)
    signs = features.signs
    vols = shares * (signs * residual_vols / xp.linalg.vector_norm(shares, axis=-1))[..., None]
    rest = outer(signs * total_vols) * total + _RIDGE * parts[1]
    for i, part in enumerate(parts):
        rest = rest + outer(vols[..., i]) * part
    return Prediction(xp.concat([beta[..., None], styles], axis=-1) * signs[..., None], rest)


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
    """Three matrices with new eigenvalues: without the market, the same with the strong components
    made stronger, and with the market."""
    hidden = dense(weights, "spectrum.first", features.spectrum)
    hidden = swish(xp, hidden + dense(weights, "spectrum.context", context))
    hidden = swish(xp, dense(weights, "spectrum.second", hidden))
    gains = xp.exp(bounded(xp, 2 * dense(weights, "spectrum.out", hidden), 7))
    values, vectors = features.values[..., None], features.vectors
    bulk = xp.exp(features.spectrum[..., _LOG_BULK, None])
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
