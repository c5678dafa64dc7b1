"""Draws as a flat list of named quantities."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.gp.panel import Panel


def hyperparameters(
    values: Mapping[str, Any], panel: Panel, leading: int = 2
) -> tuple[list[str], Array]:
    """Names, and values along a last axis. `leading` counts the axes of chains and draws."""
    shape = np.shape(values["alpha"])[:leading]
    suffixes = [""] if panel.single else [f"[{factor}]" for factor in panel.factors]
    kinds = [kind for kind in ("level", "alpha", "rho") if kind in values]
    names = [kind + suffix for kind in kinds for suffix in suffixes]
    columns = [np.reshape(values[kind], (*shape, -1)) for kind in kinds]
    if "sigma" in values:
        assets = panel.assets
        lower, upper = np.tril_indices(len(assets), -1)
        names += [f"sigma[{asset}]" for asset in assets]
        names += [f"omega[{i}, {j}]" for i, j in zip(assets[lower], assets[upper], strict=True)]
        columns += [values["sigma"], values["omega"][..., lower, upper]]
    return names, np.concatenate(columns, axis=-1)


def beta_names(panel: Panel) -> list[str]:
    suffixes = [""] if panel.single else [f", {factor}" for factor in panel.factors]
    periods = panel.periods.to_flat_index().astype(str)
    return [f"beta[{period}{suffix}]" for period in periods for suffix in suffixes]
