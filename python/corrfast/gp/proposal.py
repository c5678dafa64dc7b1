"""A mixture of Student-t distributions, fitted to the posterior by importance sampling.

When the data say little of rho, the posterior is a bent ridge or has several modes, which one
distribution cannot cover. The fitting is the population Monte Carlo of Cappé, Douc, Guillin, Marin
and Robert (2008).
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp, softmax

from corrfast.engine.arguments import Array
from corrfast.engine.beta import BetaKernels
from corrfast.gp.laplace import Frame

_TRIALS, _TRIALS_PER_DIMENSION = 500, 40
_MOST_ROUNDS, _CLOSE_ENOUGH, _HOPELESS = 5, 1.6, 100
_LEAST_SHARE = 0.02  # so that no region goes without proposals
_SCOUT_WIDTHS = 2.0, 0.8  # in the coordinates of alpha and rho


@dataclass(frozen=True)
class Proposal:
    """Each frame has two Student-t blocks: a heavy one for alpha and rho, a light one for Sigma."""

    kernels: BetaKernels
    frames: list[Frame]
    shares: Array

    def draw(self, count: int, generator: np.random.Generator) -> tuple[Array, Array]:
        """Points, and the logs of their importance weights."""
        points = generator.standard_normal((count, self.kernels.dimension))
        for block, freedom in self._blocks(points):
            block *= np.sqrt((freedom - 2) / generator.chisquare(freedom, (count, 1)))
        owners = generator.choice(len(self.frames), count, p=self.shares)
        for index, frame in enumerate(self.frames):
            points[owners == index] = frame.points(points[owners == index])
        return points, self.log_weights(points)

    def log_weights(self, points: Array) -> Array:
        return self.kernels.log_densities(points) - np.logaddexp.reduce(self._log_parts(points))

    def refined(self, points: Array, log_weights: Array) -> Proposal:
        """Each frame moved to the weighted moments of its part of the points."""
        parts = softmax(self._log_parts(points), axis=0) * softmax(log_weights)
        masses = parts.sum(1)
        frames = [
            _moved(frame, points, part / mass) if mass > _LEAST_SHARE / 4 else frame
            for frame, part, mass in zip(self.frames, parts, masses, strict=True)
        ]
        shares = np.maximum(masses, _LEAST_SHARE)
        return Proposal(self.kernels, frames, shares / shares.sum())

    def _log_parts(self, points: Array) -> Array:
        """Each frame's share times its density, up to a factor that they have in common."""
        parts = np.empty((len(self.frames), *points.shape[:-1]))
        for part, frame, share in zip(parts, self.frames, self.shares, strict=True):
            part[:] = np.log(share) - np.linalg.slogdet(frame.basis)[1]
            for block, freedom in self._blocks(frame.positions(points)):
                squares = np.einsum("...i,...i", block, block)
                part -= (freedom + block.shape[-1]) / 2 * np.log1p(squares / (freedom - 2))
        return parts

    def _blocks(self, positions: Array) -> list[tuple[Array, int]]:
        first = 2 * self.kernels.factors
        return [
            (positions[..., :first], 5),
            (positions[..., first:], 5 + 2 * self.kernels.dimension),
        ]


def fit_proposal(
    kernels: BetaKernels, frame: Frame, guesses: Array, pilot: Array, generator: np.random.Generator
) -> tuple[Proposal, float]:
    """A proposal, and its mismatch: 1 if it is perfect, and about the proposals a draw costs.

    That is the mean weight under the posterior, relative to the mean under the proposal. Proposals
    cannot reveal a region that they never reach, so the pilot's draws give a second estimate.
    """
    scouts = [_scout(frame, guess, kernels.factors) for guess in guesses]
    shares = np.r_[0.5, np.full(len(scouts), 0.5 / len(scouts))]
    proposal = Proposal(kernels, [frame, *scouts], shares)
    points, trials = proposal.draw(_TRIALS, generator)
    for _ in range(_MOST_ROUNDS):
        if _mismatch(trials) > _HOPELESS:
            return proposal, math.inf
        more = proposal.draw(_TRIALS_PER_DIMENSION * kernels.dimension, generator)
        proposal = proposal.refined(np.vstack([points, more[0]]), np.hstack([trials, more[1]]))
        points, trials = proposal.draw(_TRIALS, generator)
        if _mismatch(trials) < _CLOSE_ENOUGH:
            break
    visited = proposal.log_weights(pilot)
    by_pilot = math.exp(min(_log_mean(visited) - _log_mean(trials), math.log(_HOPELESS)))
    return proposal, max(_mismatch(trials), by_pilot)


def _scout(frame: Frame, guess: Array, factors: int) -> Frame:
    """A wide frame at a guess's alpha and rho, with the Sigma of the mode."""
    first = 2 * factors
    basis = np.diag(np.r_[np.repeat(_SCOUT_WIDTHS, factors), np.zeros(len(guess) - first)])
    basis[first:, first:] = np.linalg.cholesky(frame.basis[first:] @ frame.basis[first:].T)
    return Frame(np.r_[guess[:first], frame.centre[first:]], basis)


def _moved(frame: Frame, points: Array, weights: Array) -> Frame:
    """To the weighted moments, as far as they stand out from their own noise."""
    positions = frame.positions(points)
    mean, identity = weights @ positions, np.eye(positions.shape[1])
    change = (positions - mean).T * weights @ (positions - mean) - identity
    change[np.abs(change) < 3 * np.linalg.norm(weights)] = 0
    values, vectors = np.linalg.eigh(identity + change)
    root = np.linalg.cholesky(vectors * np.maximum(values, 0.25) @ vectors.T)
    return Frame(frame.points(mean), frame.basis @ root)


def _mismatch(log_weights: Array) -> float:
    if not np.isfinite(log_weights).any():
        return math.inf
    return len(log_weights) * float(np.square(softmax(log_weights)).sum())


def _log_mean(logs: Array) -> float:
    return float(logsumexp(logs) - math.log(logs.size))
