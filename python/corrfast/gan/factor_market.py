"""The factor generator's network. It draws a market, then its assets, on any backend.

Assets are exchangeable given the market, so one set of weights serves any number of them.
"""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from corrfast.engine.arguments import USUAL_WINDOW, Array
from corrfast.engine.layers import Tensor, Weights
from corrfast.gan.backend import Backend
from corrfast.gan.calibration import LATENT, Calibration, Regimes
from corrfast.gan.markets import INDUSTRIES, Markets
from corrfast.gan.share_classes import add_classes

CODE, WIDTH = 128, 64
FACTORS, SECTORS = 28, 11
FIRMS_PER_INDUSTRY = 16
INDUSTRY_NOISE, OWN_NOISE = 4, 6
WAVES, CONTEXT = 4, 3  # inputs that describe the level, and the window and size
BENDS = (-1.0, 0.0, 1.0, 2.0)  # of the curve from a day's normal score to its log volatility

# What the market code sets: each number's usual value and its sensitivity.
HEADS: dict[str, list[tuple[float, float]]] = {
    "gain": [(1, 1)] * WIDTH,
    "shift": [(0, 1)] * WIDTH,
    "late_gain": [(1, 1)] * WIDTH,
    "late_shift": [(0, 1)] * WIDTH,
    "log_scales": [(0, 1)] * FACTORS,
    "log_scatter": [(math.log(0.08), 1)] * FACTORS,
    "volatility": [(0, 1)] * (3 * (len(BENDS) + 1)),
    "market": [(1, 1)],
    "residuals": [(0, 1)] * 3,
    "twins": [(-4, 4), (math.log(3), 1), (2.5, 3)],
}
_HEAD_SIZES = [len(head) for head in HEADS.values()]
_HEAD_UNITS = np.concatenate(list(HEADS.values()), dtype=np.float32).T.copy()
# The same for the logarithms of a residual's length, industry share and tail; and their limits.
_RESIDUAL_UNITS = np.array(
    [[0, math.log(0.4), math.log(0.2)], [1, 2, 3], [80, 79, 7.4]], np.float32
)

# Each layer's inputs and outputs, and whether each industry has its own bias.
LAYERS = {
    "first": (LATENT + 1 + 2 * WAVES + CONTEXT, CODE, False),
    "second": (CODE, CODE, False),
    "third": (CODE, CODE, False),
    "heads": (CODE, sum(_HEAD_SIZES), False),
    "asset": (INDUSTRY_NOISE + OWN_NOISE, WIDTH, True),
    "hidden": (WIDTH, WIDTH, False),
    "traits": (WIDTH, FACTORS + 3, True),
}
SHAPES = {
    f"{name}_{part}": shape
    for name, (inputs, outputs, by_industry) in LAYERS.items()
    for part, shape in (
        ("matrix", (inputs, outputs)),
        ("bias", (INDUSTRIES, outputs) if by_industry else (outputs,)),
    )
}


def initial_weights(rng: np.random.Generator) -> dict[str, Array]:
    """A market with sectors, the same at every window and size."""
    weights = {name: np.zeros(shape, np.float32) for name, shape in SHAPES.items()}
    gains = {"heads": 0.115, "asset": 0.8, "hidden": 0.58, "traits": 0.115}
    for name, (inputs, outputs, _) in LAYERS.items():
        spread = gains.get(name, 2**0.5) / inputs**0.5
        weights[f"{name}_matrix"][:] = rng.normal(0, spread, (inputs, outputs))
    weights["first_matrix"][-CONTEXT:] = 0
    weights["asset_bias"][:] = rng.normal(0, 0.5, (INDUSTRIES, WIDTH))
    weights["traits_bias"][np.arange(INDUSTRIES), 1 + np.arange(INDUSTRIES) % SECTORS] = 0.5
    return weights


def draw_markets(
    weights: Weights,
    calibration: Calibration,
    regimes: Regimes,
    assets: int,
    days: int,
    on: Backend,
) -> Markets:
    count = len(regimes.levels)
    code = on.put(_market_inputs(calibration, regimes, assets, days))[None]
    for name in ("first", "second", "third", "heads"):
        code = on.layer(code, *_layer(weights, name), bend=name != "heads")
    usual, sensitivity = on.put(_HEAD_UNITS)
    code = on.affine(code.reshape(count, 1, -1), sensitivity, usual)
    heads = dict(zip(HEADS, on.split(code, _HEAD_SIZES), strict=True))

    firms = _draw_firms(count, assets, int(calibration.universe[0]), on.rng)
    class_pulls = add_classes(firms, regimes.classes, regimes.levels, on.rng)
    industries = (firms % INDUSTRIES).astype(np.int64)
    present = np.zeros((count, INDUSTRIES), bool)
    places = industries + INDUSTRIES * np.arange(count)[:, None]
    present.ravel()[places] = True
    scales, centres = _trait_units(heads, regimes.levels, on)
    loadings, sizes = _draw_traits(weights, heads, (scales, centres), industries, places, on)
    scatter = on.xp.exp(heads["log_scatter"]) * scales[..., :FACTORS]
    loadings = on.affine(on.normal(*loadings.shape), scatter, loadings)
    residuals = _residuals(sizes, on)
    if class_pulls.any():
        # A second class adds only noise to the first. With loadings or an industry of its own, the
        # spread between the two would be a free hedge, and draw huge weights.
        market, asset = (on.put(index.copy()) for index in class_pulls.nonzero())
        loadings[market, asset] = residuals[market, asset, 3:] = on.put(np.zeros(1, np.float32))
    curves, usual = map(on.put, _volatility_curves(days))
    return Markets(
        on.softmax(heads["volatility"].reshape(count, 3, -1) @ curves + usual),
        loadings,
        residuals,
        on.put((present.cumsum(1) - 1).take(places)),
        *_draw_twins(firms, class_pulls, heads["twins"].reshape(count, -1), on),
    )


def _layer(weights: Weights, name: str) -> tuple[Tensor, Tensor]:
    return weights[f"{name}_matrix"], weights[f"{name}_bias"]


def _market_inputs(calibration: Calibration, regimes: Regimes, assets: int, days: int) -> Array:
    """Beyond the windows and sizes of its training, a market is as at the nearest."""
    (levels, latents, _), (low, high) = regimes, calibration.span
    place = (2 * (levels - low) / (high - low + 1e-6) - 1)[:, None]
    phases = place * (math.pi / 2 * 2 ** np.arange(WAVES))
    length = math.log(
        min(max(days, calibration.windows[0]), calibration.windows[-1]) / USUAL_WINDOW
    )
    # The size matters since a large matrix holds much of a market, which has only so many assets.
    context = [1.5 * length, length**2 / 2, 2 * min(assets / calibration.most_assets[0], 1)]
    parts = [latents, 2 * place, np.sin(phases), np.cos(phases)]
    return np.hstack([*parts, np.broadcast_to(context, (len(levels), CONTEXT))], dtype=np.float32)


def _draw_firms(count: int, assets: int, universe: int, rng: np.random.Generator) -> Array:
    """A firm's number modulo INDUSTRIES is its industry.

    Matrices that hold most of a small market all have much the same mix of industries, so those
    are then dealt from a pack with a card for each asset.
    """
    firms = rng.integers(INDUSTRIES * FIRMS_PER_INDUSTRY, size=(count, assets), dtype=np.int16)
    if not universe:
        return firms
    cards = np.arange(universe * math.ceil(assets / universe)) % universe % INDUSTRIES
    dealt = rng.permuted(np.tile(cards, (count, 1)), axis=1)[:, :assets]
    return firms - firms % INDUSTRIES + dealt


def _draw_traits(
    weights: Weights,
    heads: Weights,
    units: tuple[Tensor, Tensor],
    industries: Array,
    places: Array,
    on: Backend,
) -> tuple[Tensor, ...]:
    """Each asset's loadings, and the logarithms of its residual's sizes."""
    count, assets = industries.shape
    shared = on.take(on.normal(count * INDUSTRIES, INDUSTRY_NOISE), on.put(places))
    rows = on.xp.concat([shared, on.normal(count, assets, OWN_NOISE)], axis=-1)
    kinds = on.put(industries)
    rows = on.layer(rows, *_layer(weights, "asset"), kinds, (heads["gain"], heads["shift"]))
    film = (heads["late_gain"], heads["late_shift"])
    rows = on.layer(rows, *_layer(weights, "hidden"), film=film)
    rows = on.layer(rows, *_layer(weights, "traits"), kinds, units, bend=False)
    return tuple(on.split(rows, (FACTORS, 3)))


def _trait_units(heads: Weights, levels: Array, on: Backend) -> tuple[Tensor, Tensor]:
    """The scale and centre of each trait in each market."""
    # The market's loadings centre on the size that would give this level to equal assets.
    levels = levels.clip(0.005, 0.995)
    constants = np.zeros((2, len(levels), 1, FACTORS), np.float32)
    constants[1] = 1
    constants[:, :, 0, 0] = np.sqrt(1.5 * levels / (1 - levels))
    centres, sizes = on.put(constants)
    usual, sensitivity = on.put(np.tile(_RESIDUAL_UNITS[:2, None, None], (len(levels), 1, 1)))
    scales = [sizes * on.xp.exp(heads["log_scales"]), sensitivity]
    centres = [centres * heads["market"], on.affine(heads["residuals"], sensitivity, usual)]
    return on.xp.concat(scales, axis=-1), on.xp.concat(centres, axis=-1)


def _residuals(logs: Tensor, on: Backend) -> Tensor:
    sizes = on.xp.exp(on.xp.clip(logs, None, on.put(_RESIDUAL_UNITS[2])))
    length, share, tail = on.split(sizes, (1, 1, 1))
    linear = (1 + tail * (6 + 15 * tail)) ** -0.5  # gives z + tail z^3 a variance of 1
    return on.xp.concat([length, linear, linear * tail, share], axis=-1)


@lru_cache(32)
def _volatility_curves(days: int) -> tuple[Array, Array]:
    """The curves that a market weighs to get each day's log volatility, and the one it starts from.

    The order of days does not matter to a correlation, so they take evenly spaced normal scores.
    Then the market code alone says how much a few wild days dominate.
    """
    scores = np.array([NormalDist().inv_cdf((day + 0.5) / days) for day in range(days)], np.float32)
    curves = np.stack([scores, *(np.maximum(scores - bend, 0) for bend in BENDS)])
    return 0.5 * curves, 0.25 * scores


def _draw_twins(
    firms: Array, class_pulls: Array, shapes: Tensor, on: Backend
) -> tuple[Tensor, Tensor]:
    """Assets of one firm are pulled together: share classes as given, and others as is learnt."""
    assets = firms.shape[1]
    ranked, order = np.divmod(np.sort(firms.astype(np.int32) * assets + np.arange(assets)), assets)
    markets, at = np.nonzero(ranked[:, 1:] == ranked[:, :-1])
    twins = np.stack([order[markets, at], order[markets, at + 1]]) + assets * markets
    centre, spread, ceiling = on.split(on.take(shapes, on.put(markets.copy())), (1, 1, 1))
    luck = on.put(on.rng.standard_normal((len(at), 1), np.float32))
    learnt = on.sigmoid(on.affine(luck, on.xp.exp(spread), centre)) * on.sigmoid(ceiling)
    given = class_pulls.take(twins[1])[:, None]
    most = np.where(given > 0, 0, 0.97).astype(np.float32)
    pulls = on.affine(learnt, on.put(most), on.put(given))
    return on.put(twins), pulls.reshape(-1)
