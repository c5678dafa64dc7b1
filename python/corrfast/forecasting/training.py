"""A forecaster for a user's own markets."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Array, Seed, whole_number
from corrfast.engine.devices import choose_device, need_torch
from corrfast.engine.forecasting import array_arithmetic
from corrfast.forecasting import covariance_network, scenario_network
from corrfast.forecasting.examples import Batch, Market, draw_batch
from corrfast.forecasting.inputs import (
    LEAST_DAYS,
    LogReturns,
    log_returns,
    same_spacing,
    spacing_in_words,
    spacings_of,
)
from corrfast.forecasting.loading import ModelSource, as_model
from corrfast.forecasting.model import SHAPES, Model
from corrfast.report.progress import progress_bar

_LEAST_ROWS = 2 * LEAST_DAYS
_REUSES = 3  # of a batch, since drawing one takes longer than a step
_KEPT_BATCHES = 300
_COVARIANCE_STEPS_PER_SCENARIO_STEP = 3


def train(
    tables: Any,
    steps: int = 1000,
    device: Any = None,
    *,
    start: ModelSource = None,
    from_scratch: bool = False,
    log: bool | None = None,
    rng: Seed = None,
    progress: bool | None = None,
) -> Model:
    """Train a forecaster on your own markets. This needs PyTorch.

    Parameters
    ----------
    tables : table of returns, or a list or dict of them
        A table per market, as `cf.forecast` takes, each of at least 126 rows. Their rows must be
        equally far apart: all daily, or all weekly, for example.
    steps : int
        Of gradient descent on the covariance. A third as many follow on the scenarios.
    device : str or torch.device, optional
        "cpu", "cuda" or "cuda:N". By default CUDA, if there is one.
    start : Model or path, optional
        The model to adjust, in small steps. By default the bundled one, which knows the years up
        to 2014.
    from_scratch : bool
        Start from random weights. That needs decades of many assets, and more steps.
    log : bool, optional
        As in `cf.forecast`.
    rng : int or numpy.random.Generator, optional
    progress : bool, optional
        Whether to show a bar. By default only a terminal does.

    Returns
    -------
    Model
        For `cf.forecast(returns, model=model)` and `model.save(path)`. It has seen these dates, so
        a backtest is honest only after them.

    Raises
    ------
    ValueError
        If a table is too short or does not hold returns, or if the tables' spacings differ.

    Examples
    --------
    >>> import numpy as np
    >>> from corrfast import forecasting
    >>> returns = np.random.default_rng(0).normal(0, 0.01, (300, 4))
    >>> forecasting.train(returns, steps=5, rng=0).card["markets"]
    [{'assets': 4, 'rows': 300}]
    """
    need_torch("training")
    import torch

    from corrfast.forecasting.descent import Descent

    steps, target = whole_number("steps", steps, 1), torch.device(choose_device(device))
    if from_scratch and start is not None:
        raise ValueError("give either start or from_scratch=True")
    sources = list(tables.values()) if isinstance(tables, Mapping) else tables
    sources = sources if isinstance(sources, list | tuple) else [sources]
    returns = [log_returns(source, log) for source in sources]
    spacing = _common_spacing(returns)
    markets = [Market(table.values) for table in returns]
    generator = np.random.default_rng(rng)
    origin = None if from_scratch else as_model(start)
    descent = Descent(
        _random_weights(generator) if origin is None else origin.weights,
        target,
        int(generator.integers(2**63)),
    )

    rate = 2.5e-3 if from_scratch else 3e-4
    later_steps = -(-steps // _COVARIANCE_STEPS_PER_SCENARIO_STEP)
    with (
        torch.enable_grad(),
        torch.autocast(target.type, enabled=False),
        array_arithmetic(),
        progress_bar("training", steps + later_steps, progress) as advance,
    ):
        batches = _batches(markets, generator, most_assets=400, entries=600)
        descent.run(
            covariance_network.LAYERS, descent.covariance_loss, batches, steps, rate, advance
        )
        batches = _batches(markets, generator, most_assets=120, entries=300)
        descent.run(
            scenario_network.LAYERS, descent.scenario_loss, batches, later_steps, 4 * rate, advance
        )
    return Model(descent.weights(), spacing, _card(returns, steps, origin))


def _common_spacing(returns: Sequence[LogReturns]) -> float:
    """Rows without dates count as daily."""
    if not returns:
        raise ValueError("there is no table to train on")
    if (rows := min(len(table.values) for table in returns)) < _LEAST_ROWS:
        raise ValueError(f"a table to train on needs at least {_LEAST_ROWS} rows, not {rows}")
    found = (spacings_of(table.dates) for table in returns)
    spacings = [float(np.median(each)) if len(each) else 1.0 for each in found]
    if not same_spacing(min(spacings), max(spacings)):
        raise ValueError(
            f"one table's rows are {spacing_in_words(min(spacings))} apart and another's "
            f"{spacing_in_words(max(spacings))}; train a model for each"
        )
    return float(np.median(spacings))


def _random_weights(rng: np.random.Generator) -> dict[str, Array]:
    weights = {name: np.zeros(shape, np.float32) for name, shape in SHAPES.items()}
    for name, array in weights.items():
        if array.ndim == 2:
            size = 0.02 if name.endswith("out.matrix") else 0.7
            array[:] = rng.normal(0, size / len(array) ** 0.5, array.shape)
    return weights


def _batches(markets: Sequence[Market], rng: np.random.Generator, **sizes: int) -> Iterator[Batch]:
    """Each new batch, and then a few of the recent ones."""
    kept: list[Batch] = []
    while True:
        kept = [draw_batch(markets, rng, **sizes), *kept[: _KEPT_BATCHES - 1]]
        yield kept[0]
        for place in rng.integers(len(kept), size=min(_REUSES - 1, len(kept) // 10)):
            yield kept[place]


def _card(returns: Sequence[LogReturns], steps: int, origin: Model | None) -> dict[str, Any]:
    ends = [table.dates[-1] for table in returns if isinstance(table.dates, pd.DatetimeIndex)]
    dates = [str(end.date()) for end in ends]
    if origin is not None and origin.card["last_date"]:
        dates.append(origin.card["last_date"])
    return {
        "markets": [{"assets": t.values.shape[1], "rows": len(t.values)} for t in returns],
        "last_date": max(dates) if len(ends) == len(returns) else None,
        "steps": steps,
        "start": None if origin is None else origin.card,
    }
