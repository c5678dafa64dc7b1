"""The `corrfast` command. Commands import what they need when they run, to keep `--help` quick."""

import dis
import io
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

# These come from the machine and its files, wherever they are raised.
_CIRCUMSTANCES = (OSError, MemoryError, ImportError)
_STOPS = ("SIGTERM", "SIGHUP", "SIGBREAK")  # the last is a closed console on Windows


def main() -> None:
    # These clean up as Ctrl-C does, unless nohup has them ignored.
    for stop in signal.Signals:
        if stop.name in _STOPS and signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)
    # On Windows a pipe has the locale's encoding, which may lack the letters of a name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="corrfast")
    except Exception as error:
        if not (isinstance(error, _CIRCUMSTANCES) or _is_refusal(error)):
            raise
        sys.exit(f"corrfast: {_one_line(error)}")


def _is_refusal(error: Exception) -> bool:
    """Whether one of our `raise` statements made it. Any other error is a fault of ours."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    if trace is None or not trace.tb_frame.f_globals["__name__"].startswith("corrfast."):
        return False
    return dis.opname[trace.tb_frame.f_code.co_code[trace.tb_lasti]] == "RAISE_VARARGS"


def _one_line(error: Exception) -> str:
    message = str(error) or "out of memory"
    if isinstance(error, OSError) and error.filename:
        message = f"{error.filename}: {error.strerror}"
    return " ".join(message.split())
