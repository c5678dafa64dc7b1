import json
from pathlib import Path
from typing import Annotated

import typer

import corrfast as cf
from corrfast.cli.options import SeedOption, Workers


def compare(
    real: Annotated[Path, typer.Argument(help="A .npy file of real matrices.")],
    generated: Annotated[Path, typer.Argument(help="A .npy file of the matrices to judge.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")] = False,
    seed: SeedOption = 0,
    workers: Workers = None,
) -> None:
    """Score one set of matrices against another, beside what sampling noise alone gives."""
    from corrfast.cli.comparison_tables import print_comparison

    comparison = cf.compare(real, generated, rng=seed, workers=workers)
    if as_json:
        typer.echo(json.dumps(comparison.to_dict(), indent=2, allow_nan=False))
    else:
        print_comparison(comparison)
