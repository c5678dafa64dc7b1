from pathlib import Path
from typing import Annotated

import typer

import corrfast as cf
from corrfast.cli.options import (
    End,
    Packed,
    SeedOption,
    Start,
    Window,
    Workers,
    between,
    check_output,
    status_summary,
)
from corrfast.engine.arguments import USUAL_WINDOW


def profile(
    source: Annotated[
        str, typer.Argument(help="A file or folder of matrices, or with --assets a price file.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .profile file to write.")],
    window: Window = None,
    packed: Packed = None,
    assets: Annotated[
        int | None, typer.Option(min=2, help="Draw matrices of this size from prices.")
    ] = None,
    count: Annotated[int, typer.Option(min=1, help="Matrices to draw from prices.")] = 2000,
    start: Start = None,
    end: End = None,
    seed: SeedOption = 0,
    workers: Workers = None,
) -> None:
    """Save a small summary of any number of matrices, for `compare` to use in their place."""
    check_output(output, (".profile",), Path(source))
    if assets is not None:
        from corrfast.evaluate.history import profile_history

        returns = between(cf.read_returns(source), start, end)
        summary = profile_history(returns, count, assets, window or USUAL_WINDOW, seed, workers)
    elif start or end or source.lower().endswith(".parquet"):
        raise ValueError("to draw matrices from a price file, give their size with --assets")
    else:
        summary = cf.profile(source, seed, window=window, packed=packed, workers=workers)
    summary.save(output)
    typer.echo(
        f"Wrote the profile of {summary.count:,} matrices to {output}: "
        f"{status_summary(summary.statuses)}."
    )
