"""Model files and checkpoints of version 1, as those of version 2."""

from typing import Any

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.gan.calibration import SHARES, Calibration
from corrfast.gan.factor_market import CONTEXT

_DRAWS = 20_000


def migrate(header: dict[str, Any], arrays: dict[str, Array]) -> None:
    """In place. A factor model gives the same markets, which depend on neither window nor size.

    Its checkpoint keeps both generators, the budget and the animation. The critic, which now sees
    other statistics, and the optimisers' running means start anew.
    """
    if "batch" in header.get("ledger", ()):
        del header["ledger"]["batch"]
        header["ledger"]["draws"] = _DRAWS
    if "network.levels" not in arrays:
        return
    old = dict(arrays)
    arrays.clear()
    levels = old["network.levels"].astype(np.float64)
    ends, no_latents = levels[[0, -1]], np.empty((1, len(levels), 0), np.float16)
    no_classes = np.zeros((1, len(levels), 2), np.float32)
    window, assets = np.array([header["window"]]), np.array([header["assets"]])
    calibration = Calibration(
        window,
        levels[None],
        no_latents,
        no_classes,
        ends[None],
        0 * SHARES,
        ends,
        assets,
        np.array([0]),
    )
    arrays |= {f"calibration.{name}": table for name, table in calibration._asdict().items()}
    arrays |= _network(old, "network.")
    if "ledger" in header:
        arrays |= _network(old, "game.learner.") | _network(old, "game.generator.")
        arrays |= {"frames": old["frames"], "game.first_step": np.array(header["ledger"]["step"])}


def _network(old: dict[str, Array], prefix: str) -> dict[str, Array]:
    new = {"asset_matrix": old[f"{prefix}from_noise"], "asset_bias": old[f"{prefix}industries"]}
    names = {"first": "market.0", "second": "market.2", "third": "market.4"}
    for name in (*names, "heads", "hidden", "traits"):
        layer = prefix + names.get(name, name)
        new[f"{name}_matrix"], new[f"{name}_bias"] = old[f"{layer}.weight"].T, old[f"{layer}.bias"]
    new["first_matrix"] = np.pad(new["first_matrix"], ((0, CONTEXT), (0, 0)))
    new["traits_bias"] = new["traits_bias"] + old[f"{prefix}base"]
    return {prefix + name: np.ascontiguousarray(array) for name, array in new.items()}
