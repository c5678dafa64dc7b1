"""Model files, back into models."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from corrfast.engine.arguments import Array
from corrfast.engine.devices import Device, choose_device, need_torch
from corrfast.gan.calibration import Calibration
from corrfast.gan.factor_model import FactorModel
from corrfast.gan.migration import migrate
from corrfast.gan.models import FORMAT_VERSION, Model
from corrfast.storage.tensors import load_tensors

BUNDLED = {"sp500": Path(__file__).with_name("sp500.safetensors")}


def load(path: str | os.PathLike[str], device: Device = None) -> Model:
    """Open a generator. A factor model on a CPU needs no PyTorch.

    Parameters
    ----------
    path : path or "sp500"
        A saved model, a checkpoint, whose best model is taken, or the bundled model's name.
    device : {"cpu", "cuda", "cuda:N"}, optional
        By default CUDA, if there is a GPU that works.

    Returns
    -------
    Model

    Raises
    ------
    ValueError
        If the file is damaged, holds something else, or comes from a newer release.

    Examples
    --------
    >>> from corrfast import gan
    >>> gan.load("sp500", "cpu")
    FactorModel(100 assets, 252 days, on cpu)
    """
    found = BUNDLED.get(path, path) if isinstance(path, str) else path
    return load_with_rest(found, choose_device(device))[0]


def load_with_rest(
    path: str | os.PathLike[str], device: str
) -> tuple[Model, dict[str, Any], dict[str, Array]]:
    """The model, and the header and arrays that `save_with` added."""
    header, arrays = load_tensors(path, "model", FORMAT_VERSION)
    try:
        migrate(header, arrays)
        return _model(header, arrays, device), header, arrays
    except (KeyError, TypeError) as error:
        raise ValueError(f"{path} does not hold a model that corrfast knows ({error})") from None


def _model(header: Mapping[str, Any], arrays: Mapping[str, Array], device: str) -> Model:
    weights = section(arrays, "network")
    rest = header["assets"], header["window"], header["training"], device
    if header["kind"] == "factor":
        return FactorModel(weights, Calibration(**section(arrays, "calibration")), *rest)
    if header["kind"] != "mlp":
        raise KeyError(header["kind"])
    need_torch("an MLP model")
    from corrfast.gan.mlp_model import MlpModel

    return MlpModel(weights, *rest)


def section(arrays: Mapping[str, Array], name: str) -> dict[str, Array]:
    prefix = f"{name}."
    return {key.removeprefix(prefix): arrays[key] for key in arrays if key.startswith(prefix)}
