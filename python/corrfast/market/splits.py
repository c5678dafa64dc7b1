"""Share splits in prices that were not adjusted for them.

A split moves the price by a round ratio, give or take an ordinary day's return. So do some crashes,
and no test tells one jump's cause. The evidence is therefore that of the whole table.
"""

from fractions import Fraction

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.market.jumps import Jumps

SMALLEST_JUMP = 0.27  # a 3-for-2 split, less a very good day
_SOON = 10  # rows
_HALVING = 0.55  # bad news often takes a third off, and seldom half
# Adjusted prices of large companies have a telling jump less than once in a million days, and a
# crash that merely looks like a split about once in 25,000.
_RETURNS_PER_TELLING, _RETURNS_PER_LOOKALIKE = 100_000, 25_000

_COUNTS = (*range(2, 20), *range(20, 101, 5), 150, 200, 250, 500, 1000)
_NEW_SHARES = np.array([1.5, 2.5, *_COUNTS, *(1 / count for count in _COUNTS)])  # for each old one
_MOVES = -np.log(_NEW_SHARES)
_USUAL = (1.5, 2, 3, 4, 5, 10, 15, 20, 25, 30, 40, 50, 100)
_IS_RARE = ~np.isin(np.maximum(_NEW_SHARES, 1 / _NEW_SHARES).round(6), _USUAL)


def split_moves(jumps: Jumps) -> Array:
    """The part of each jump that a split would explain, or NaN where none would."""
    own = jumps.move - jumps.market
    misses = np.abs(own[:, None] - _MOVES)
    large = np.abs(own) > _HALVING
    allowed = np.where(
        large, np.clip(4 * jumps.noise, 0.06, 0.2), np.clip(4 * jumps.noise, 0.03, 0.09)
    )
    likely = (
        jumps.sudden
        & ~_are_undone(jumps)
        & (np.maximum(np.abs(own), np.abs(jumps.move)) > SMALLEST_JUMP)
        & (np.abs(own) > np.where(large, 4, 6) * jumps.noise)
        & (misses.min(1) < allowed)
    )
    # Large ratios lie closer together than a day's noise, so the usual ones have a head start.
    best = (misses + 2 * jumps.noise[:, None] * _IS_RARE).argmin(1)
    return np.where(likely, _MOVES[best], np.nan)


def _are_undone(jumps: Jumps) -> Array:
    """Both legs of a move that is soon taken back. Mending one would leave a false gain."""
    undone = np.zeros(len(jumps.row), bool)
    for lag in range(1, 4):
        soon = (jumps.asset[lag:] == jumps.asset[:-lag]) & (
            jumps.row[lag:] - jumps.row[:-lag] <= _SOON
        )
        pairs = soon & (
            np.abs(jumps.move[lag:] + jumps.move[:-lag]) < 0.12 * np.abs(jumps.move[lag:])
        )
        undone[lag:] |= pairs
        undone[:-lag] |= pairs
    return undone


def are_evident(jumps: Jumps, returns: int, rows_are_days: bool) -> Array:
    """Which of the jumps that look like splits may be taken for such, in a table of these returns.

    None may, unless it has more telling jumps than crashes could explain. If those are still rarer
    than crashes, most of its splits were adjusted, and only the clear ones may.
    """
    size, miss = np.abs(jumps.move), np.abs(jumps.move[:, None] - _MOVES).min(1)
    clear = (size > np.maximum(_HALVING, 20 * jumps.noise)) & (jumps.after < 3 * jumps.noise)
    telling = (
        clear
        & jumps.sudden
        & (miss < np.clip(4 * jumps.noise, 0.02, 0.035))
        & (np.abs(jumps.market) < 0.04)
    )
    # A price that flips between two levels mixes two sources or units; a split is not taken back.
    for i in np.flatnonzero(telling):
        own = jumps.move[slice(*np.searchsorted(jumps.asset, jumps.asset[i] + np.arange(2)))]
        telling[i] = np.abs(own + jumps.move[i]).min() > 0.1
    if telling.sum() < max(3 if rows_are_days else 5, returns / _RETURNS_PER_TELLING):
        return np.zeros(len(size), bool)
    return clear | (telling.sum() >= returns / _RETURNS_PER_LOOKALIKE)


def ratio_name(move: float) -> str:
    """Such as 3-for-2."""
    shares = Fraction(np.exp(-move)).limit_denominator(1000)
    return f"{shares.numerator}-for-{shares.denominator}"
