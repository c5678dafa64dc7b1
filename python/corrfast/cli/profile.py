from pathlib import Path
from typing import Annotated

import typer

import corrfast as cf
from corrfast.cli.options import (
    Assets,
    Packed,
    SeedOption,
    Window,
    Workers,
    check_output,
    status_summary,
)
from corrfast.cli.prices import PriceOptions, takes_prices


@takes_prices
def profile(
    source: Annotated[str, typer.Argument(help="A file or folder of matrices, or of prices.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .profile file to write.")],
    window: Window = None,
    packed: Packed = None,
    assets: Assets = None,
    count: Annotated[int, typer.Option(min=1, help="Matrices to draw from prices.")] = 2000,
    seed: SeedOption = 0,
    workers: Workers = None,
    *,
    reading: PriceOptions,
) -> None:
    """Save a small summary of any number of matrices, for `compare` to use in their place."""
    check_output(output, (".profile",), Path(source))
    if history := reading.read_if_prices(source, assets, workers):
        from corrfast.evaluate.profile_history import profile_history

        summary = profile_history(history, assets, window, count, seed, workers)
    else:
        summary = cf.profile(source, seed, window=window, packed=packed, workers=workers)
    summary.save(output)
    typer.echo(
        f"Wrote the profile of {summary.count:,} matrices to {output}: "
        f"{status_summary(summary.statuses)}."
    )
