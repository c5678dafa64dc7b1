"""Model files, back into models."""

import os
from functools import cache
from pathlib import Path

import numpy as np

from corrfast.forecasting.model import FORM, FORMAT_VERSION, SHAPES, Model
from corrfast.storage.tensors import load_tensors

type ModelSource = Model | str | os.PathLike[str] | None
BUNDLED = Path(__file__).with_name("markets.safetensors")


def load(path: str | os.PathLike[str] | None = None) -> Model:
    """Open a saved forecaster. This needs no PyTorch.

    Parameters
    ----------
    path : path, optional
        A file from `Model.save`. By default, the bundled model.

    Returns
    -------
    Model

    Raises
    ------
    ValueError
        If the file is damaged, holds something else, or comes from a newer release.

    Examples
    --------
    >>> from corrfast import forecasting
    >>> forecasting.load().card["last_date"]
    '2014-12-31'
    """
    header, weights = load_tensors(BUNDLED if path is None else path, FORM, FORMAT_VERSION)
    shapes = {name: array.shape for name, array in weights.items()}
    if shapes != SHAPES or not all(np.isfinite(array).all() for array in weights.values()):
        raise ValueError(f"{path} does not hold the weights of a forecaster that corrfast knows")
    return Model(weights, header["spacing"], header["card"])


def as_model(source: ModelSource) -> Model:
    if source is None:
        return _bundled()
    if isinstance(source, Model):
        return source
    if not isinstance(source, str | os.PathLike):
        raise TypeError(
            f"model must come from forecasting.train or be a path, not {type(source).__name__}"
        )
    return load(source)


_bundled = cache(load)
