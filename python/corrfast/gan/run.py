"""The state of a training run, and its checkpoints."""

import copy
import dataclasses
import math
from pathlib import Path
from typing import Any

import numpy as np
import torch

from corrfast.engine.arguments import Array
from corrfast.gan.animation import draw_frame
from corrfast.gan.factor_game import FactorGame
from corrfast.gan.game import Game
from corrfast.gan.loading import MODELS, load_with_rest, section
from corrfast.gan.mlp_game import MlpGame
from corrfast.gan.models import Model
from corrfast.gan.training_data import TrainingData

GAMES: dict[str, type[FactorGame | MlpGame]] = {"factor": FactorGame, "mlp": MlpGame}
_MOST_FRAMES = 100


@dataclasses.dataclass
class Ledger:
    """The plain numbers of a run."""

    fingerprint: int
    batch: int
    minutes: float | None
    steps: int | None
    step: int = 0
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
        window: int,
        ledger: Ledger,
        device: torch.device,
        seed: int,
    ) -> None:
        self.data, self.kind, self.window, self.ledger = data, kind, window, ledger
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            self.game: Game = GAMES[kind](data.matrices, window, ledger.batch, device)
        self.best = self._current_model()
        self.frames: list[Array] = []

    @classmethod
    def resumed(
        cls, path: Path, data: TrainingData, kind: str, window: int, device: torch.device
    ) -> "Run":
        best, header, tensors = load_with_rest(path, device)
        if "ledger" not in header:
            raise ValueError(f"{path} is a finished model, not a checkpoint")
        if (best.kind, best.window) != (kind, window):
            raise ValueError(
                f"{path} is a run with kind={best.kind!r} and window={best.window}; pass the same"
            )
        ledger = Ledger(**header["ledger"])
        if ledger.fingerprint != data.fingerprint:
            raise ValueError(f"{path} is a run on other matrices; resume with the same ones")
        run = cls(data, kind, window, ledger, device, seed=0)
        run.game.restore(section(tensors, "game"))
        run.best, run.frames = best, list(tensors["frames"].numpy())
        return run

    def save(self, path: Path) -> None:
        if self.ledger.least_distance is None:  # nothing has been scored yet
            self.best = self._current_model()
        tensors = {f"game.{name}": tensor for name, tensor in self.game.snapshot().items()}
        tensors["frames"] = torch.from_numpy(np.array(self.frames, np.uint8))
        self.best.save_with(path, {"ledger": dataclasses.asdict(self.ledger)}, tensors)

    def is_finite(self) -> bool:
        return all(tensor.isfinite().all() for tensor in self.game.snapshot().values())

    def _current_model(self) -> Model:
        ledger, count = self.ledger, len(self.data.matrices)
        record: dict[str, Any] = {
            "steps": ledger.step,
            "minutes": ledger.seconds / 60,
            "matrices": count,
        }
        record["epochs"] = ledger.step / math.ceil(count / ledger.batch)
        network = copy.deepcopy(self.game.generator)
        network.zero_grad()
        return MODELS[self.kind](network, self.data.matrices.shape[-1], self.window, record)

    def review(self) -> Model:
        """Score the current weights. They are kept unless earlier ones were clearly better."""
        model, ledger = self._current_model(), self.ledger
        model.training["scores"] = self.data.score(model)
        distance = sum(model.training["scores"].values())
        ledger.least_distance = min(distance, ledger.least_distance or math.inf)
        if distance <= ledger.least_distance + self.data.score_noise:
            self.best = model
        return model

    def add_frame(self) -> None:
        if len(self.frames) >= _MOST_FRAMES:
            del self.frames[1::2], self.ledger.frame_steps[1::2]
        self.frames.append(draw_frame(self._current_model()))
        self.ledger.frame_steps.append(self.ledger.step)
