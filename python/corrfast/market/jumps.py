"""The large moves in a table of log returns, each with what happened around it."""

from typing import NamedTuple

import numpy as np

from corrfast.engine.arguments import Array

_SMALLEST = 0.15
_NEARBY = 20  # rows on either side
_LONGEST_BREAK = 5  # missing rows; a move across more is of many days
_MARKET_ASSETS = 5
_LEAST_NOISE = 0.003


class Jumps(NamedTuple):
    """Arrays with an entry per jump, by asset and then by row."""

    asset: Array
    row: Array
    move: Array
    noise: Array  # the asset's usual move, as a deviation; NaN where too few are known
    after: Array  # the size of its next few moves
    market: Array  # the median move of that row, or 0 among few assets
    sudden: Array  # whether there is a price shortly before it
    next_move: Array  # NaN unless a price follows shortly

    def only(self, chosen: Array) -> Jumps:
        return Jumps(*(field[chosen] for field in self))


def find_jumps(steps: Array) -> Jumps:
    asset, row = np.divmod(
        np.flatnonzero((steps > _SMALLEST) | (steps < -_SMALLEST)), steps.shape[1]
    )
    rows = row[:, None] + np.arange(-_NEARBY, _NEARBY + 1)
    inside = (rows >= 0) & (rows < steps.shape[1])
    around = np.where(inside, steps[asset[:, None], np.where(inside, rows, 0)], np.nan)
    before, following = around[:, :_NEARBY], around[:, _NEARBY + 1 :]

    sizes = np.abs(np.hstack([before, following]))
    usual = 1.48 * _median(np.where(sizes > 0, sizes, np.nan), least=1)
    noise = np.where((~np.isnan(sizes)).sum(1) >= 4, np.fmax(usual, _LEAST_NOISE), np.nan)
    days, day_of = np.unique(row, return_inverse=True)
    market = _median(steps[:: len(steps) // 200 + 1, days].T, _MARKET_ASSETS)[day_of]
    soon = following[:, : _LONGEST_BREAK + 1]
    return Jumps(
        asset,
        row,
        steps[asset, row],
        noise,
        np.nan_to_num(_median(np.abs(following[:, :3]), least=1)),
        np.nan_to_num(market),
        ~np.isnan(before[:, -_LONGEST_BREAK - 1 :]).all(1) | (row <= _LONGEST_BREAK),
        soon[np.arange(len(soon)), np.isnan(soon).argmin(1)],
    )


def _median(rows: Array, least: int) -> Array:
    """Of the known values of each row; NaN where they are under `least`."""
    ordered, count = np.sort(rows, axis=1), (~np.isnan(rows)).sum(1)
    each = np.arange(len(rows))
    middle = (ordered[each, (count - 1) // 2] + ordered[each, count // 2]) / 2
    return np.where(count >= least, middle, np.nan)
