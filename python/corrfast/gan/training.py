"""The training loop that both kinds share."""

import math
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import numpy as np
import torch

from corrfast.engine.arguments import Seed, choice, whole_number
from corrfast.engine.devices import Device, choose_device
from corrfast.gan.animation import save_animation
from corrfast.gan.factor_model import check_enough_days
from corrfast.gan.loading import load
from corrfast.gan.models import Model
from corrfast.gan.progress import TrainingDisplay
from corrfast.gan.run import Ledger, Run
from corrfast.gan.torch_backend import TorchBackend, own_settings
from corrfast.gan.training_data import TrainingData
from corrfast.storage.atomic import check_writable

DEFAULT_MINUTES = 10
_REVIEWS = 20
_STEPS_BETWEEN_CHECKS = 50  # of the loss, which makes a GPU wait
_SECONDS_BETWEEN_CHECKPOINTS = 15
_MOST_DRAWS, _USUAL_STEPS_A_MINUTE = 20_000, 1000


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
    assets: int | None = None,
    start: Model | str | os.PathLike[str] | None = None,
    packed: bool | None = None,
    rng: Seed = None,
    checkpoint: str | os.PathLike[str] | None = None,
    resume: bool = False,
    gif: str | os.PathLike[str] | None = None,
    progress: bool = True,
) -> Model:
    """Train a generator of correlation matrices. This needs PyTorch.

    Parameters
    ----------
    real : table of returns, price file, or any source of matrices
        From returns, a factor model learns every size from 10 to 400 assets and every window from
        21 to 1,000 rows that they can fill. From matrices it learns their size and window.
    kind : {"factor", "mlp"}
    window : int, optional
        The days behind each matrix: what the source records, or else 252.
    minutes, steps : optional
        The budget, whichever ends first; with neither, 10 minutes.
    device : {"cpu", "cuda", "cuda:N"}, optional
        By default CUDA, if there is a GPU that works.
    assets : int, optional
        With returns, the model's own size: 100, or as many as fit.
    start : Model or path, optional
        A factor model whose weights to start from, such as "sp500".
    packed : bool, optional
        Whether a 2-D array holds triangles or returns.
    rng : int or numpy.random.Generator, optional
        With `steps` alone, it decides the result on one CPU with one number of threads. CUDA adds
        in no fixed order, so its runs differ.
    checkpoint : path, optional
        A file that is written every 15 seconds and on Ctrl-C.
    resume : bool
        Whether to go on from it, with the rest of its budget unless a new total is given.
    gif : path, optional
        A file for an animation of the samples.
    progress : bool
        Whether to show the scores on standard error.

    Returns
    -------
    Model
        With the latest weights that did not score clearly worse than earlier ones.

    Raises
    ------
    ValueError
        If there are fewer than 8 valid matrices, or the checkpoint is another run's.
    DivergedError
        If training reaches NaN or infinity.

    Examples
    --------
    >>> from corrfast import gan
    >>> real = gan.load("sp500").sample(50, assets=6, rng=0)
    >>> gan.train(real, steps=2, rng=0, progress=False).sample(3).shape
    (3, 6, 6)
    """
    started = time.monotonic()
    choice("kind", kind, ("factor", "mlp"))
    target = choose_device(device)
    steps = None if steps is None else whole_number("steps", steps, 1)
    if minutes is not None and not 0 < minutes < math.inf:
        raise ValueError(f"minutes must be positive, not {minutes}")
    path = _checked_checkpoint(checkpoint, resume)
    if gif is not None:
        check_writable(Path(gif))
    first = start if start is None or isinstance(start, Model) else load(start, "cpu")
    if first and (kind, first.kind) != ("factor", "factor"):
        raise ValueError("only a factor model can start from another, and only from a factor model")
    data = TrainingData(real, assets, window, packed, definite=kind == "factor")
    if kind == "factor":
        check_enough_days(data.matrices.shape[-1], data.window)
    seed = int(np.random.default_rng(rng).integers(2**63))

    with own_settings(torch.device(target), gradients=True), TrainingDisplay(progress) as display:
        if path and resume:
            run = Run.resumed(path, data, kind, target, seed)
        else:
            ledger = Ledger(data.fingerprint, DEFAULT_MINUTES, None, _draws_for(minutes, steps))
            run = Run(data, kind, ledger, target, seed, first)
        if minutes or steps:
            run.ledger.minutes, run.ledger.steps = minutes and float(minutes), steps
        left_out = f"; {data.left_out:,} more are not positive definite" if data.left_out else ""
        display.console.print(f"Training the {kind} GAN on {run.game.diet}, on {target}{left_out}")
        loop = _Loop(run, started, path, gif is not None, display)
        try:
            loop.play()
        except FloatingPointError:
            raise _diverged(run, path) from None
        except KeyboardInterrupt:
            loop.save()
            raise
    if gif is not None:
        save_animation(gif, run.frames, run.ledger.frame_steps)
    return run.best


def _draws_for(minutes: float | None, steps: int | None) -> int:
    """A short run should not spend its time on real matrices that it will never look at."""
    by_time = (minutes or (math.inf if steps else DEFAULT_MINUTES)) * _USUAL_STEPS_A_MINUTE
    return int(min(2 * by_time, 2 * (steps or math.inf), _MOST_DRAWS))


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Holds back the signals that act as Ctrl-C. A step left half done would change the run that
    resumes from it."""
    held, caught = [], []
    if threading.current_thread() is threading.main_thread():
        names = ("SIGINT", "SIGTERM", "SIGHUP")
        stops = [stop for stop in signal.Signals if stop.name in names]
        held = [stop for stop in stops if signal.getsignal(stop) is signal.default_int_handler]
    try:
        for stop in held:
            signal.signal(stop, lambda number, _: caught.append(number))
        yield
    finally:
        for stop in held:
            signal.signal(stop, signal.default_int_handler)
    if caught:
        raise KeyboardInterrupt


class _Loop:
    def __init__(
        self,
        run: Run,
        started: float,
        checkpoint: Path | None,
        animated: bool,
        display: TrainingDisplay,
    ) -> None:
        self.run, self.checkpoint, self.animated, self.display = run, checkpoint, animated, display
        self.origin = started - run.ledger.seconds
        self.saved_at, self.reviewed_at = -math.inf, run.ledger.seconds

    def play(self) -> None:
        run, ledger = self.run, self.run.ledger
        if self.animated and not run.frames:
            run.add_frame()
        losses = torch.zeros((), device=run.device)
        while ledger.progress < 1:
            if self._review_is_due():  # first, since Ctrl-C may have come just before it
                self._review()
            run.game.prepare(ledger.step)
            # A seed by step number needs no state, so a resumed run goes on as the first would.
            on = TorchBackend((run.seed, ledger.step), run.device)
            with _uninterrupted():
                losses += run.game.step(ledger.step, ledger.progress, on)
                ledger.step += 1
            ledger.seconds = time.monotonic() - self.origin
            if ledger.step % _STEPS_BETWEEN_CHECKS == 0 and not losses.isfinite():
                raise FloatingPointError
            self.display.show_progress(ledger.progress)
            if ledger.seconds > self.saved_at + _SECONDS_BETWEEN_CHECKPOINTS:
                self.save()
        self._review()
        self.save()

    def _review_is_due(self) -> bool:
        ledger = self.run.ledger
        if ledger.step == ledger.reviewed_step:
            return False
        if ledger.minutes is None:  # by steps alone, so that a seed decides the result
            return ledger.step % min(max((ledger.steps or 0) // _REVIEWS, 100), 2000) == 0
        return ledger.seconds - self.reviewed_at > min(max(60 * ledger.minutes / _REVIEWS, 10), 120)

    def _review(self) -> None:
        run, ledger = self.run, self.run.ledger
        if not run.is_finite():
            raise FloatingPointError
        model = run.review()
        ledger.reviewed_step, self.reviewed_at = ledger.step, ledger.seconds
        scores = model.training["scores"]
        self.display.show_scores(ledger.step, ledger.seconds, scores, model is run.best)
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
