"""A forecaster's weights, and their file."""

import os
from dataclasses import dataclass, field
from typing import Any

from corrfast.engine.arguments import Array
from corrfast.forecasting import covariance_network, scenario_network
from corrfast.storage.tensors import save_tensors

FORM, FORMAT_VERSION = "forecaster", 1
SHAPES = {
    f"{name}.{part}": shape
    for name, (inputs, outputs) in (covariance_network.LAYERS | scenario_network.LAYERS).items()
    for part, shape in (("matrix", (inputs, outputs)), ("bias", (outputs,)))
}


@dataclass(frozen=True, eq=False)
class Model:
    """A trained forecaster for any assets, from `forecasting.train` or `forecasting.load`.

    Attributes
    ----------
    weights : dict of arrays
    spacing : float
        The usual time between the rows that it was trained on, in days.
    card : dict
        What it was trained on, and for how long.
    """

    weights: dict[str, Array] = field(repr=False)
    spacing: float
    card: dict[str, Any]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a safetensors file, which `forecasting.load` opens in every later release."""
        header = {"spacing": self.spacing, "card": self.card}
        save_tensors(path, FORM, FORMAT_VERSION, header, self.weights)
