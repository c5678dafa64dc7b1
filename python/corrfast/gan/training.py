"""The training loop that both kinds share."""

import math
import os
import time
from pathlib import Path
from typing import Any, Literal

import numpy as np
import torch

from corrfast.engine.arguments import Seed, choice, whole_number
from corrfast.gan.animation import save_animation
from corrfast.gan.devices import Device, choose_device
from corrfast.gan.factor_model import check_enough_days
from corrfast.gan.models import Model
from corrfast.gan.noise import Noise
from corrfast.gan.progress import TrainingDisplay
from corrfast.gan.run import GAMES, Ledger, Run
from corrfast.gan.training_data import TrainingData
from corrfast.storage.atomic import check_writable

DEFAULT_MINUTES = 10
_REVIEWS = 20
_STEPS_BETWEEN_CHECKS = 50  # of the loss, which makes a GPU wait
_SECONDS_BETWEEN_CHECKPOINTS = 15


class DivergedError(FloatingPointError):
    """Training reached NaN or infinity. `model` has the best weights from before."""

    model: Model


def train(
    real: Any,
    kind: Literal["factor", "mlp"] = "factor",
    window: int | None = None,
    minutes: float | None = None,
    steps: int | None = None,
    device: Device = None,
    *,
    packed: bool | None = None,
    rng: Seed = None,
    checkpoint: str | os.PathLike[str] | None = None,
    resume: bool = False,
    gif: str | os.PathLike[str] | None = None,
    progress: bool = True,
) -> Model:
    """Train a generator on `real` matrices (a batch, file or folder) of `window` days each.

    `real` may also be a table of returns or a price file. The window defaults to what the source
    records, or else to 252. `packed` says whether a 2-D array holds triangles or returns.

    It stops after `minutes` or `steps`, whichever comes first; with neither, after 10 minutes. The
    result has the weights that scored best. `checkpoint` names a file that is written every 15
    seconds and on Ctrl-C; `resume=True` goes on from it, with the rest of its budget unless a new
    total is given. `gif` names a file for an animation of the samples.
    """
    started = time.monotonic()
    choice("kind", kind, tuple(GAMES))
    target = choose_device(device)
    steps = None if steps is None else whole_number("steps", steps, 1)
    if minutes is not None and not 0 < minutes < math.inf:
        raise ValueError(f"minutes must be positive, not {minutes}")
    path = _checked_checkpoint(checkpoint, resume)
    if gif is not None:
        check_writable(Path(gif))
    data = TrainingData(real, window, packed, definite=kind == "factor")
    window = data.window
    if kind == "factor":
        check_enough_days(data.matrices.shape[-1], window)
    seed = int(np.random.default_rng(rng).integers(2**63))

    with (
        torch.enable_grad(),
        torch.autocast(target.type, enabled=False),
        TrainingDisplay(progress) as display,
    ):
        if path and resume:
            run = Run.resumed(path, data, kind, window, target)
        else:
            batch = GAMES[kind].usual_batch(target, data.matrices.shape[-1], window)
            ledger = Ledger(data.fingerprint, batch, DEFAULT_MINUTES, None)
            run = Run(data, kind, window, ledger, target, seed)
        if minutes or steps:
            run.ledger.minutes, run.ledger.steps = minutes and float(minutes), steps
        display.console.print(
            f"Training the {kind} GAN on {len(data.matrices):,} matrices, on {target}"
            + f"; {data.left_out:,} more are not positive definite" * (data.left_out > 0)
        )
        loop = _Loop(run, seed, started, path, gif is not None, display)
        try:
            loop.play()
        except FloatingPointError:
            raise _diverged(run, path) from None
        except KeyboardInterrupt:
            loop.save()  # a step left half done does no harm
            raise
    if gif is not None:
        save_animation(gif, run.frames, run.ledger.frame_steps)
    return run.best


class _Loop:
    def __init__(
        self,
        run: Run,
        seed: int,
        started: float,
        checkpoint: Path | None,
        animated: bool,
        display: TrainingDisplay,
    ) -> None:
        self.run, self.seed, self.checkpoint, self.animated, self.display = (
            run,
            seed,
            checkpoint,
            animated,
            display,
        )
        self.origin = started - run.ledger.seconds
        self.saved_at = -math.inf

    def play(self) -> None:
        run, ledger, device = self.run, self.run.ledger, self.run.best.device
        if self.animated and not run.frames:
            run.add_frame()
        losses = torch.zeros((), device=device)
        reviewed = ledger.seconds
        if ledger.progress == 1:  # resumed with nothing left to do
            self._review()
        while ledger.progress < 1:
            # Noise by step number needs no state, so a resumed run goes on as the first would.
            losses += run.game.step(
                ledger.step, ledger.progress, Noise((self.seed, ledger.step), device)
            )
            ledger.step += 1
            ledger.seconds = time.monotonic() - self.origin
            if ledger.step % _STEPS_BETWEEN_CHECKS == 0 and not losses.isfinite():
                raise FloatingPointError
            self.display.show_progress(ledger.progress)
            if ledger.progress == 1 or self._review_is_due(reviewed):
                self._review()
                reviewed = ledger.seconds
            if (
                ledger.progress == 1
                or ledger.seconds > self.saved_at + _SECONDS_BETWEEN_CHECKPOINTS
            ):
                self.save()

    def _review_is_due(self, reviewed: float) -> bool:
        ledger = self.run.ledger
        if ledger.minutes is None:  # by steps alone, so that a seed decides the result
            return ledger.step % min(max((ledger.steps or 0) // _REVIEWS, 100), 2000) == 0
        return ledger.seconds - reviewed > min(max(60 * ledger.minutes / _REVIEWS, 10), 120)

    def _review(self) -> None:
        run = self.run
        if not run.is_finite():
            raise FloatingPointError
        model = run.review()
        self.display.show_scores(
            run.ledger.step, run.ledger.seconds, model.training["scores"], model is run.best
        )
        if self.animated:
            run.add_frame()

    def save(self) -> None:
        if self.checkpoint is not None:
            if not self.run.is_finite():
                raise FloatingPointError
            self.run.save(self.checkpoint)
        self.saved_at = self.run.ledger.seconds


def _checked_checkpoint(checkpoint: str | os.PathLike[str] | None, resume: bool) -> Path | None:
    if checkpoint is None:
        if resume:
            raise ValueError("resume=True needs the `checkpoint` to go on from")
        return None
    path = Path(checkpoint)
    check_writable(path)
    if resume and not path.exists():
        raise FileNotFoundError(f"there is no checkpoint {path} to resume from")
    if path.exists() and not resume:
        raise FileExistsError(
            f"{path} holds an earlier run; go on with resume (--resume), or delete it"
        )
    return path


def _diverged(run: Run, checkpoint: Path | None) -> DivergedError:
    kept = "the best weights so far are this error's `model`"
    if checkpoint is not None and checkpoint.exists():
        kept = f"the last good checkpoint is {checkpoint}: load it, or resume with another seed"
    error = DivergedError(f"training diverged to NaN or infinity by step {run.ledger.step}; {kept}")
    error.model = run.best
    return error
