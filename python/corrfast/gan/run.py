"""The state of a training run, and its checkpoints."""

import dataclasses
import math
from pathlib import Path
from typing import Any

import numpy as np
import torch

from corrfast.engine.arguments import Array
from corrfast.gan.animation import draw_frame
from corrfast.gan.curriculum import Curriculum
from corrfast.gan.factor_game import FactorGame
from corrfast.gan.factor_model import FactorModel
from corrfast.gan.game import Game
from corrfast.gan.loading import load_with_rest, section
from corrfast.gan.mlp_game import MlpGame
from corrfast.gan.models import Model
from corrfast.gan.training_data import TrainingData

_MOST_FRAMES = 100


@dataclasses.dataclass
class Ledger:
    """The plain numbers of a run."""

    fingerprint: int
    minutes: float | None
    steps: int | None
    draws: int  # real matrices for each size and window, if it has returns
    step: int = 0
    reviewed_step: int = 0
    seconds: float = 0
    least_distance: float | None = None
    frame_steps: list[int] = dataclasses.field(default_factory=list)

    @property
    def progress(self) -> float:
        """The run ends when the first of its budgets is spent."""
        by_time = self.seconds / 60 / (self.minutes or math.inf)
        return min(1, max(by_time, self.step / (self.steps or math.inf)))


class Run:
    def __init__(
        self,
        data: TrainingData,
        kind: str,
        ledger: Ledger,
        device: str,
        seed: int,
        start: Model | None,
    ) -> None:
        self.data, self.ledger, self.seed = data, ledger, seed
        self.device = torch.device(device)
        self.game: Game
        # One shape's score says less of a model that learns many.
        self._slack = data.score_noise * (3 if kind == "factor" and data.history else 1)
        if kind == "mlp":
            self.game = MlpGame(data.matrices, data.window, seed, self.device)
        else:
            assert start is None or isinstance(start, FactorModel)
            self.game = FactorGame(Curriculum(data, ledger.draws), start, seed, self.device)
        self.best = self._current_model()
        self.frames: list[Array] = []

    @classmethod
    def resumed(cls, path: Path, data: TrainingData, kind: str, device: str, seed: int) -> Run:
        best, header, arrays = load_with_rest(path, device)
        if "ledger" not in header:
            raise ValueError(f"{path} is a finished model, not a checkpoint")
        if (best.kind, best.window) != (kind, data.window):
            raise ValueError(
                f"{path} is a run with kind={best.kind!r} and window={best.window}; pass the same"
            )
        ledger = Ledger(**header["ledger"])
        if ledger.fingerprint != data.fingerprint:
            raise ValueError(f"{path} is a run on other matrices; resume with the same ones")
        run = cls(data, kind, ledger, device, seed, best)
        run.game.restore({key: torch.tensor(part) for key, part in section(arrays, "game").items()})
        run.best, run.frames = best, list(arrays["frames"])
        return run

    def save(self, path: Path) -> None:
        if self.ledger.least_distance is None:  # nothing has been scored yet
            self.best = self._current_model()
        arrays = {f"game.{name}": part.cpu().numpy() for name, part in self.game.snapshot().items()}
        arrays["frames"] = np.array(self.frames, np.uint8)
        self.best.save_with(path, {"ledger": dataclasses.asdict(self.ledger)}, arrays)

    def is_finite(self) -> bool:
        return all(tensor.isfinite().all() for tensor in self.game.snapshot().values())

    def _current_model(self) -> Model:
        ledger, count = self.ledger, len(self.data.matrices)
        record: dict[str, Any] = {
            "steps": ledger.step,
            "minutes": ledger.seconds / 60,
            "matrices": count,
        }
        record["epochs"] = ledger.step / math.ceil(count / self.game.batch)
        return self.game.model(record)

    def review(self) -> Model:
        """Score the current weights. They are kept unless earlier ones were clearly better."""
        model, ledger = self._current_model(), self.ledger
        model.training["scores"] = self.data.score(model)
        distance = sum(model.training["scores"].values())
        ledger.least_distance = min(distance, ledger.least_distance or math.inf)
        if distance <= ledger.least_distance + self._slack:
            self.best = model
        return model

    def add_frame(self) -> None:
        if len(self.frames) >= _MOST_FRAMES:
            del self.frames[1::2], self.ledger.frame_steps[1::2]
        self.frames.append(draw_frame(self._current_model()))
        self.ledger.frame_steps.append(self.ledger.step)
