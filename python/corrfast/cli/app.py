"""The `corrfast` command. Commands import what they need when they run, to keep `--help` quick."""

import signal
import sys

import typer

from corrfast.cli.backtest import backtest
from corrfast.cli.check import check
from corrfast.cli.compare import compare
from corrfast.cli.demo import demo
from corrfast.cli.estimate import estimate
from corrfast.cli.facts import facts
from corrfast.cli.forecast import forecast
from corrfast.cli.gp import gp
from corrfast.cli.profile import profile
from corrfast.cli.repair import repair
from corrfast.cli.rolling import rolling
from corrfast.cli.sample import sample
from corrfast.cli.stress import stress
from corrfast.cli.train import train

app = typer.Typer(
    help="Estimate, measure, compare and generate financial correlation matrices in bulk.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    demo,
    check,
    estimate,
    rolling,
    forecast,
    backtest,
    facts,
    profile,
    compare,
    train,
    sample,
    repair,
    stress,
    gp,
):
    app.command()(command)

# PyTorch reports a lack of memory as a RuntimeError.
_EXPECTED = (
    ValueError,
    TypeError,
    OSError,
    MemoryError,
    FloatingPointError,
    ImportError,
    RuntimeError,
)


def main() -> None:
    # These clean up as Ctrl-C does, unless nohup has them ignored. Windows has no SIGHUP.
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)
    try:
        app(prog_name="corrfast")
    except _EXPECTED as error:
        sys.exit(f"corrfast: {_one_line(error)}")


def _one_line(error: Exception) -> str:
    message = str(error) or "out of memory"
    if isinstance(error, OSError) and error.filename:
        message = f"{error.filename}: {error.strerror}"
    return " ".join(message.split())
