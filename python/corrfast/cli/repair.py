from pathlib import Path
from typing import Annotated

import numpy as np
import typer

import corrfast as cf
from corrfast.cli.options import Workers, check_output
from corrfast.storage.npy import open_npy, save_npy


def repair(
    batch: Annotated[Path, typer.Argument(help="A .npy file of symmetric matrices.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .npy file to write.")],
    min_eigenvalue: Annotated[
        float | None,
        typer.Option(help="The floor on eigenvalues.", show_default="the least that is safe"),
    ] = None,
    workers: Workers = None,
) -> None:
    """Replace each matrix by the nearest valid correlation matrix."""
    check_output(output, (".npy",), batch)
    given, window = open_npy(batch)
    repaired = cf.nearest(given, min_eigenvalue, workers=workers)
    save_npy(output, repaired.shape, [repaired], window)
    changed = np.any(repaired != given, axis=(-2, -1))
    typer.echo(f"Wrote {changed.size:,} matrices to {output}; {changed.sum():,} needed repair.")
