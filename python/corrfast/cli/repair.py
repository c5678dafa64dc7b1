from pathlib import Path
from typing import Annotated

import typer

from corrfast.cli.options import Workers, check_output
from corrfast.engine.arguments import Array
from corrfast.engine.matrices import Matrices
from corrfast.engine.nearest import nearest_to
from corrfast.report.progress import progress_bar
from corrfast.storage.npy import open_npy, save_npy

_ENTRIES_AT_ONCE = 1 << 22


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
    matrices, changed = Matrices(given), 0
    size = max(64, _ENTRIES_AT_ONCE // matrices.n**2)
    with progress_bar("repairing", matrices.count) as advance:

        def repaired(start: int) -> Array:
            nonlocal changed
            part = matrices.part(start, start + size)
            result = nearest_to(part, min_eigenvalue, workers)
            for first, chunk in part.chunks():
                changed += int((result[first : first + len(chunk)] != chunk).any((1, 2)).sum())
            advance(part.count)
            return result

        save_npy(output, given.shape, map(repaired, range(0, max(matrices.count, 1), size)), window)
    typer.echo(f"Wrote {matrices.count:,} matrices to {output}; {changed:,} needed repair.")
