"""Bad ticks: one price far from both of its neighbours, which agree with each other."""

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.market.jumps import Jumps

_NEVER_REAL = 2.0  # a factor of 7, there and back


def are_spikes(jumps: Jumps, rows_are_days: bool) -> Array:
    """A crash and its rebound can look alike, but are smaller and seldom end where they began."""
    size = np.minimum(np.abs(jumps.move), np.abs(jumps.next_move))
    left_over, noise = np.abs(jumps.move + jumps.next_move), jumps.noise
    huge = (
        (size > 0.4) & (size > 12 * noise) & (left_over < np.minimum(0.2 * size, 0.03 + 4 * noise))
    )
    lone = (size > 40 * noise) & (left_over < 4 * noise)
    might_be_real = (np.abs(jumps.market) > 0.3 * size) | ~jumps.sudden | (not rows_are_days)
    spikes = (huge | lone) & (~might_be_real | (size > _NEVER_REAL))

    # The good price between two bad ones is as far from its neighbours as they are.
    for i in np.flatnonzero(spikes[:-1]):
        if spikes[i] and jumps.asset[i + 1] == jumps.asset[i]:
            spikes[i + 1] &= jumps.move[i + 1] != jumps.next_move[i]
    return spikes
