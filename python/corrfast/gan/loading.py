"""Model files, back into models."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from corrfast.gan.devices import Device, choose_device
from corrfast.gan.factor_model import FactorModel
from corrfast.gan.mlp_model import MlpModel
from corrfast.gan.models import FORMAT_VERSION, Model
from corrfast.storage.tensors import load_tensors

BUNDLED = {"sp500": Path(__file__).with_name("sp500.safetensors")}
MODELS: dict[str, type[Model]] = {"factor": FactorModel, "mlp": MlpModel}


def load(path: str | os.PathLike[str], device: Device = None) -> Model:
    """A saved model, the best one in a checkpoint, or the bundled "sp500"; on CUDA if present."""
    return load_with_rest(BUNDLED.get(path, path) if isinstance(path, str) else path, device)[0]


def load_with_rest(
    path: str | os.PathLike[str], device: Device
) -> tuple[Model, dict[str, Any], dict[str, Tensor]]:
    """The model, and the header and tensors that `save_with` added."""
    target = choose_device(device)
    header, arrays = load_tensors(path, "model", FORMAT_VERSION)
    tensors = {name: torch.from_numpy(array) for name, array in arrays.items()}
    try:
        model_type = MODELS[header["kind"]]
        with torch.random.fork_rng(devices=[]):
            network = model_type.blank_network(header["assets"])
        network.load_state_dict(section(tensors, "network"), assign=True)
        model = model_type(
            network.to(target), header["assets"], header["window"], header["training"]
        )
    except (KeyError, RuntimeError) as error:
        raise ValueError(f"{path} does not hold a model that corrfast knows ({error})") from None
    return model, header, tensors


def section(tensors: Mapping[str, Tensor], name: str) -> dict[str, Tensor]:
    prefix = f"{name}."
    return {key.removeprefix(prefix): tensors[key] for key in tensors if key.startswith(prefix)}
