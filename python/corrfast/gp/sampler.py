"""Sampling the hyperparameters until they converge, or up to a limit."""

import math

import numpy as np

from corrfast.engine.arguments import Array
from corrfast.engine.beta import BetaKernels
from corrfast.gp.convergence import Convergence, diagnose
from corrfast.gp.laplace import laplace_frame
from corrfast.gp.metropolis import run_metropolis
from corrfast.gp.model import Model
from corrfast.gp.names import hyperparameters
from corrfast.gp.nuts import Chains, run_nuts
from corrfast.gp.proposal import fit_proposal
from corrfast.report.progress import progress_bar

# Warm-up is short, since the Laplace frame has done most of the adapting.
_TUNE, _PILOT_TUNE, _PILOT_DRAWS = 200, 30, 20
_SPREAD = 2  # chains start up to this many standard deviations out, so that R-hat can tell
_WORST_MISMATCH = 4  # beyond it, NUTS gives more for the time
_STEPS_PER_MISMATCH = 2.5
_LEAST_YIELD = 0.2  # effective draws per draw; less means sticking where proposals are too rare


class Sampler:
    def __init__(
        self,
        model: Model,
        kernels: BetaKernels,
        generator: np.random.Generator,
        progress: bool | None,
    ) -> None:
        self._panel, self._kernels = model.panel, kernels
        self._generator, self._progress = generator, progress
        self._guesses, widths = model.rough_points()
        self._frame, self._modes = laplace_frame(kernels, self._guesses, widths)
        self._target_accept = 0.8

    def sample(
        self, count: int, draws: int, max_draws: int, only_nuts: bool
    ) -> tuple[Array, Convergence]:
        """(count, draws or more, dimension) points, and the judgement of them."""
        starts = self._starts(count)
        if not only_nuts:
            pilot = self._nuts(starts, _PILOT_TUNE, _PILOT_DRAWS)
            if result := self._metropolis(pilot.points, draws, max_draws):
                return result
            starts = pilot.points[:, -1]

        chains = self._nuts(starts, _TUNE, draws)
        while (convergence := self._judge(chains, "NUTS")).faults:
            if (done := chains.points.shape[1]) >= max_draws:
                break
            total, ends = min(2 * done, max_draws), chains.points[:, -1]
            if convergence.too_divergent:  # those draws are biased, so they become warm-up
                self._target_accept = 1 - (1 - self._target_accept) / 4
                chains = self._nuts(ends, 2 * _TUNE, total)
            else:
                chains = chains.then(self._nuts(ends, _TUNE, total - done))
        return chains.points, convergence

    def _starts(self, count: int) -> Array:
        """Scattered around each mode in turn."""
        modes = np.resize(self._modes, (count, self._kernels.dimension))
        points = (
            modes + self._generator.uniform(-_SPREAD, _SPREAD, modes.shape) @ self._frame.basis.T
        )
        possible = np.isfinite(self._kernels.log_densities(points))
        return np.where(possible[:, None], points, modes)

    def _nuts(self, starts: Array, tune: int, draws: int) -> Chains:
        with progress_bar("NUTS", len(starts) * (tune + draws), self._progress) as advance:
            return run_nuts(
                self._kernels,
                self._frame,
                starts,
                tune,
                draws,
                self._target_accept,
                self._generator,
                advance,
            )

    def _metropolis(
        self, pilot: Array, draws: int, max_draws: int
    ) -> tuple[Array, Convergence] | None:
        """The pilot's chains carried on, if a proposal fits well enough and they do not stick."""
        proposal, mismatch = fit_proposal(
            self._kernels, self._frame, self._guesses, pilot, self._generator
        )
        if mismatch > _WORST_MISMATCH:
            return None
        steps = math.ceil(_STEPS_PER_MISMATCH * mismatch)
        starts, points = pilot[:, -1], pilot[:, :0]
        while True:
            wanted = draws - points.shape[1]
            with progress_bar("Metropolis", len(starts) * wanted, self._progress) as advance:
                more = run_metropolis(proposal, starts, wanted, steps, self._generator, advance)
            points = np.hstack([points, more])
            diverging = np.zeros(points.shape[:2], bool)
            convergence = self._judge(Chains(points, diverging), "independence Metropolis")
            if convergence.ess.min() <= _LEAST_YIELD * diverging.size:
                return None
            if not convergence.faults or draws >= max_draws:
                return points, convergence
            starts, draws = points[:, -1], min(2 * draws, max_draws)

    def _judge(self, chains: Chains, method: str) -> Convergence:
        names, values = hyperparameters(self._kernels.constrain(chains.points), self._panel)
        return Convergence(diagnose(values).set_axis(names), chains.diverging, method)
