"""What a training run shows on standard error."""

from collections.abc import Mapping

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn


class TrainingDisplay(Progress):
    """A line per scoring, and in a terminal a bar below them."""

    def __init__(self, shown: bool) -> None:
        console = Console(
            stderr=True, quiet=not shown, markup=False, highlight=False, soft_wrap=True
        )
        columns = "training", BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
        hidden = not (shown and console.is_terminal)
        super().__init__(*columns, console=console, transient=True, disable=hidden)
        self._task = self.add_task("", total=1)

    def show_progress(self, share: float) -> None:
        self.update(self._task, completed=share)

    def show_scores(
        self, step: int, seconds: float, scores: Mapping[str, float], kept: bool
    ) -> None:
        figures = "  ".join(f"{name.removeprefix('swd_')} {scores[name]:.3f}" for name in scores)
        verdict = "  kept" if kept else ""
        self.console.print(f"step {step:>6}  {seconds / 60:5.1f} min  {figures}{verdict}")
