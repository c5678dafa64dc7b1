"""Independence Metropolis, whose proposals need no gradient and are evaluated as a batch."""

import math
from collections.abc import Callable

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.gp.proposal import Proposal

_BLOCK = 5000


def run_metropolis(
    proposal: Proposal,
    starts: Array,
    draws: int,
    steps: int,
    generator: np.random.Generator,
    advance: Callable[[int], None],
) -> Array:
    """(chain, draws, dimension): a chain from each start, keeping one state in `steps`."""
    chains = np.empty((len(starts), draws, starts.shape[1]))
    for chain, state, level in zip(
        chains, starts, proposal.log_weights(starts).tolist(), strict=True
    ):
        for kept in np.array_split(chain, math.ceil(draws * steps / _BLOCK)):
            points, log_weights = proposal.draw(len(kept) * steps, generator)
            reaches = log_weights + generator.standard_exponential(len(points))
            accepted = np.zeros(len(points), np.intp)
            for step, (reach, log_weight) in enumerate(
                zip(reaches.tolist(), log_weights.tolist(), strict=True)
            ):
                if reach > level:
                    accepted[step], level = step + 1, log_weight
            kept[:] = np.vstack([state, points])[
                np.maximum.accumulate(accepted)[steps - 1 :: steps]
            ]
            state = kept[-1]
            advance(len(kept))
    return chains
