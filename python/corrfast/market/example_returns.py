"""An invented market, for trying the library without data."""

import numpy as np
import pandas as pd

from corrfast.engine.arguments import Seed, whole_number
from corrfast.market.known_kind import mark_kind

# Each sector's daily volatility from the market, from its own factor, and from each firm alone.
_SECTORS = {
    "bank": (0.012, 0.008, 0.007),
    "chip": (0.013, 0.010, 0.013),
    "gold": (0.002, 0.016, 0.011),
    "water": (0.005, 0.007, 0.006),
}
_MEMORY, _AFTER_RISE, _AFTER_FALL = 0.89, 0.03, 0.14


def example_returns(days: int = 2520, assets: int = 12, *, rng: Seed = 0) -> pd.DataFrame:
    """Simulate daily log returns of invented stocks in four sectors.

    They have fat tails, and volatility that clusters and rises after falls (GJR-GARCH factors).

    Parameters
    ----------
    days : int
        The number of weekdays, from 2 January 2015.
    assets : int
        They are named bank1, chip1, gold1, water1, bank2 and so on.
    rng : int or numpy.random.Generator, optional
        The default gives the same table each time, and None a fresh one.

    Returns
    -------
    DataFrame
        As `cf.read_returns` gives it.

    Examples
    --------
    >>> cf.example_returns(assets=5).columns.tolist()
    ['bank1', 'chip1', 'gold1', 'water1', 'bank2']
    """
    days, assets = whole_number("days", days, 1), whole_number("assets", assets, 1)
    draws, sectors = np.random.default_rng(rng), list(_SECTORS)
    firm, sector = np.divmod(np.arange(assets), len(sectors))
    sizes = np.array(list(_SECTORS.values()))[sector] * draws.uniform(0.75, 1.25, (assets, 3))
    shocks = draws.standard_t(8, (days, 1 + len(sectors) + assets)) * np.sqrt(6 / 8)
    variances, floor = np.ones(shocks.shape[1]), 1 - _MEMORY - (_AFTER_RISE + _AFTER_FALL) / 2
    for day in shocks:
        day *= np.sqrt(variances)
        variances = (
            floor + _MEMORY * variances + np.where(day < 0, _AFTER_FALL, _AFTER_RISE) * day**2
        )
    table = pd.DataFrame(
        shocks[:, :1] * sizes[:, 0]
        + shocks[:, 1 + sector] * sizes[:, 1]
        + shocks[:, -assets:] * sizes[:, 2],
        pd.bdate_range("2015-01-02", periods=days, name="date"),
        [f"{sectors[kind]}{number + 1}" for number, kind in zip(firm, sector, strict=True)],
    )
    mark_kind(table, True)
    return table
