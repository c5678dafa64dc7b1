"""Between log prices and log returns, as (assets, rows) arrays with NaN for what is missing."""

import numpy as np

from corrfast.engine.arguments import Array


def latest_known(known: Array) -> Array:
    """For each row, the last one up to it that is known, or else 0."""
    return np.maximum.accumulate(known * np.arange(known.shape[-1], dtype=np.int32), axis=-1)


def steps_of(levels: Array) -> Array:
    """The change since the last known level, so that a step spans any gap before it.

    The shape stays, and the first row is NaN.
    """
    steps = np.empty_like(levels)
    steps[:, 0] = np.nan
    np.subtract(levels[:, 1:], levels[:, :-1], out=steps[:, 1:])
    known = ~np.isnan(levels)
    for asset in np.flatnonzero(~known.all(1)):
        rows = np.flatnonzero(known[asset])
        steps[asset, rows[1:]] = np.diff(levels[asset, rows])
    return steps


def levels_of(steps: Array) -> Array:
    """With one more row in front. An asset starts at 0 on the row before its first step."""
    known = ~np.isnan(steps)
    levels = np.full((len(steps), steps.shape[1] + 1), np.nan)
    levels[:, 1:] = np.where(known, np.nancumsum(steps, axis=1), np.nan)
    levels[np.arange(len(steps)), known.argmax(1)] = np.where(known.any(1), 0, np.nan)
    return levels


def with_bases_first(levels: Array) -> Array:
    """Each asset's first level moves to the first row, so that no period's start can hide it."""
    each, first = np.arange(len(levels)), np.isnan(levels).argmin(1)
    moved = levels.copy()
    moved[each, first] = np.nan
    moved[:, 0] = levels[each, first]
    return moved


def listed(known: Array) -> Array:
    """Whether each row lies between an asset's first known value and its last."""
    started = np.logical_or.accumulate(known, axis=1)
    return started & np.logical_or.accumulate(known[:, ::-1], axis=1)[:, ::-1]
