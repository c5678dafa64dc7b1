"""Independence Metropolis, whose proposals need no gradient and are evaluated as a batch."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp, softmax

from corrfast.engine.arguments import Array
from corrfast.engine.beta import BetaKernels
from corrfast.gp.laplace import Frame

_TRIALS, _TRIALS_PER_DIMENSION = 500, 40
_HOPELESS = 100
_BLOCK = 5000


@dataclass(frozen=True)
class Proposal:
    """Two Student-t blocks in a frame: a heavy one for alpha and rho, and a light one for Sigma."""

    kernels: BetaKernels
    frame: Frame

    def draw(self, count: int, generator: np.random.Generator) -> tuple[Array, Array]:
        """Positions in the frame, and the logs of their importance weights."""
        positions = generator.standard_normal((count, self.kernels.dimension))
        for block, freedom in self._blocks(positions):
            block *= np.sqrt((freedom - 2) / generator.chisquare(freedom, (count, 1)))
        return positions, self.log_weights(positions)

    def log_weights(self, positions: Array) -> Array:
        result = self.kernels.log_densities(self.frame.points(positions))
        for block, freedom in self._blocks(positions):
            squares = np.einsum("...i,...i", block, block)
            result += (freedom + block.shape[-1]) / 2 * np.log1p(squares / (freedom - 2))
        return result

    def refined(self, positions: Array, log_weights: Array) -> "Proposal":
        """Moved to the weighted moments, as far as they stand out from their own noise."""
        weights = softmax(log_weights)
        mean, identity = weights @ positions, np.eye(positions.shape[1])
        change = (positions - mean).T * weights @ (positions - mean) - identity
        change[np.abs(change) < 3 * np.linalg.norm(weights)] = 0
        values, vectors = np.linalg.eigh(identity + change)
        root = np.linalg.cholesky(vectors * np.maximum(values, 0.25) @ vectors.T)
        return Proposal(self.kernels, Frame(self.frame.points(mean), self.frame.basis @ root))

    def _blocks(self, positions: Array) -> list[tuple[Array, int]]:
        first = 2 * self.kernels.factors
        return [
            (positions[..., :first], 5),
            (positions[..., first:], 5 + 2 * self.kernels.dimension),
        ]


def fit_proposal(
    kernels: BetaKernels, frame: Frame, pilot: Array, generator: np.random.Generator
) -> tuple[Proposal, float]:
    """A proposal, and its mismatch: 1 if it is perfect, and about the proposals a draw costs.

    That is the mean weight under the posterior, relative to the mean under the proposal. Proposals
    cannot reveal a region that they never reach, so the pilot's draws give a second estimate.
    """
    proposal = Proposal(kernels, frame)
    for _ in range(2):
        positions, trials = proposal.draw(_TRIALS, generator)
        if _mismatch(trials) > _HOPELESS:
            return proposal, math.inf
        more = proposal.draw(_TRIALS_PER_DIMENSION * kernels.dimension, generator)
        proposal = proposal.refined(np.vstack([positions, more[0]]), np.hstack([trials, more[1]]))
    trials = proposal.draw(_TRIALS, generator)[1]
    visited = proposal.log_weights(proposal.frame.positions(pilot))
    by_pilot = math.exp(min(_log_mean(visited) - _log_mean(trials), math.log(_HOPELESS)))
    return proposal, max(_mismatch(trials), by_pilot)


def run_metropolis(
    proposal: Proposal,
    starts: Array,
    draws: int,
    steps: int,
    generator: np.random.Generator,
    advance: Callable[[int], None],
) -> Array:
    """(chain, draws, dimension): a chain from each start, keeping one state in `steps`."""
    starts = proposal.frame.positions(starts)
    chains = np.empty((len(starts), draws, starts.shape[1]))
    for chain, state, level in zip(
        chains, starts, proposal.log_weights(starts).tolist(), strict=True
    ):
        for kept in np.array_split(chain, math.ceil(draws * steps / _BLOCK)):
            positions, log_weights = proposal.draw(len(kept) * steps, generator)
            reaches = log_weights + generator.standard_exponential(len(positions))
            accepted = np.zeros(len(positions), np.intp)
            for step, (reach, log_weight) in enumerate(
                zip(reaches.tolist(), log_weights.tolist(), strict=True)
            ):
                if reach > level:
                    accepted[step], level = step + 1, log_weight
            kept[:] = np.vstack([state, positions])[
                np.maximum.accumulate(accepted)[steps - 1 :: steps]
            ]
            state = kept[-1]
            advance(len(kept))
    return proposal.frame.points(chains)


def _mismatch(log_weights: Array) -> float:
    if not np.isfinite(log_weights).any():
        return math.inf
    return len(log_weights) * float(np.square(softmax(log_weights)).sum())


def _log_mean(logs: Array) -> float:
    return float(logsumexp(logs) - math.log(logs.size))
