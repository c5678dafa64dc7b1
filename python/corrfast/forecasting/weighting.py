"""The weights that past days get. Every table here has a column per day, the newest last."""

from functools import lru_cache

import numpy as np

from corrfast.engine.arguments import Array

MOST_DAYS = 1260  # older rows are not read
HALF_LIVES = np.array([1.5, 4, 10, 25, 63, 160, 400])
_QUARTER = 62.9  # trading days
_AGES = np.arange(MOST_DAYS)[::-1]


def fading(half_life: float | Array) -> Array:
    """Weights that halve with age. Tiny ones are 0, since denormal numbers are slow."""
    weights = 0.5 ** np.divide.outer(_AGES, half_life).T
    return np.ascontiguousarray(np.where(weights > 1e-9, weights, 0), np.float32)


FADING = fading(HALF_LIVES)
# Columns of the square roots of the days' weights in the three correlation matrices.
LONG, MEDIUM, SHORT = (
    np.sqrt(fading(life)[-days:, None]) for life, days in ((500, MOST_DAYS), (80, 400), (16, 80))
)
QUARTERLY_WAVES = (FADING[-1] * np.sin(2 * np.pi * (_AGES / _QUARTER + [[0], [0.25]]))).astype("f")


@lru_cache(maxsize=16)
def seasons(horizon: int) -> Array:
    """Weights of the days that lie whole quarters or years before the coming ones.

    Companies report on such a schedule, and a stock's largest moves come with its reports. The last
    two rows look at the days just passed in the same way, to tell a report from lasting news.
    """
    quarters = np.arange(1, 21)
    ahead = (quarters * _QUARTER)[:, None] - _AGES

    def between(first: float, last: float, blur: float) -> Array:
        return (np.tanh((ahead - first + 0.5) / blur) - np.tanh((ahead - last - 0.5) / blur)) / 2

    sharp, loose = between(1, horizon, 1.5), between(1, horizon, 4)
    yearly = np.where(quarters % 4 == 0, 0.85**quarters, 0)
    rows = [
        0.6**quarters @ loose,
        0.9**quarters @ loose,
        0.9**quarters @ sharp,
        yearly @ sharp,
        0.9**quarters @ between(-4, 0, 3),
        0.9**quarters @ between(-20, 0, 3),
    ]
    return np.where(np.array(rows) > 1e-9, rows, 0).astype(np.float32)
