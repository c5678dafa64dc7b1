from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

import corrfast as cf
from corrfast.cli.options import Packed, Workers, check_output
from corrfast.engine.arguments import Array
from corrfast.engine.matrices import Matrices
from corrfast.engine.nearest import nearest_to
from corrfast.engine.wording import counted
from corrfast.evaluate.matrix_files import MATRIX_TABLES
from corrfast.market.notes import printable
from corrfast.report.progress import progress_bar
from corrfast.storage.formats import MATRIX_SUFFIXES
from corrfast.storage.npy import save_npy
from corrfast.storage.sources import Source

_MOVES_SHOWN = 5


def repair(
    batch: Annotated[
        str, typer.Argument(help="One matrix in CSV or Excel, or a file or folder of matrices.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The .npy, or for one matrix the .csv or .xlsx.")
    ],
    min_eigenvalue: Annotated[
        float | None,
        typer.Option(help="The floor on eigenvalues.", show_default="the least that is safe"),
    ] = None,
    covariance: Annotated[
        bool, typer.Option("--covariance", help="They are covariances; the variances stay.")
    ] = False,
    packed: Packed = None,
    workers: Workers = None,
) -> None:
    """Replace each matrix by the nearest valid correlation matrix."""
    check_output(output, (".npy", *MATRIX_SUFFIXES), batch)
    if output.absolute().parent.resolve() == Path(batch).resolve():
        raise ValueError(f"the next repair would read {output} too; write it outside {batch}")
    source = Source(batch, packed, triangles=True, tables=MATRIX_TABLES)
    count, changed, moves = source.count or 0, 0, list[str]()
    if output.suffix.lower() in MATRIX_SUFFIXES and count != 1:
        raise ValueError(f"{output} can hold one matrix, and {batch} has {count:,}; write a .npy")

    def repaired() -> Iterator[tuple[Matrices, Array]]:
        nonlocal changed, moves
        with progress_bar("repairing", count) as advance:
            for part in source:
                if part.packed and covariance:
                    raise ValueError("packed triangles have no variances; drop --covariance")
                square = _unpacked(part, workers)
                given = square.values()
                result = nearest_to(square, min_eigenvalue, workers, covariance=covariance)
                changed += int(((result != given) & ~np.isnan(given)).any((1, 2)).sum())
                moves = list(_largest_moves(square, result[0])) if count == 1 else []
                advance(part.count)
                yield part, result

    if output.suffix.lower() in MATRIX_SUFFIXES:
        import pandas as pd

        from corrfast.storage.save_matrix import save_matrix

        ((part, (matrix,)),) = repaired()
        save_matrix(output, pd.DataFrame(matrix, part.names, part.names))
    else:
        # The result takes the form of the first file, whatever the other files of a folder have.
        shape, is_packed = source.stored_form()
        chunks = (np.asarray(cf.pack(result)) if is_packed else result for _, result in repaired())
        save_npy(output, shape, chunks, source.window)
    what = "1 matrix" if count == 1 else counted(count, "matrices")
    typer.echo("\n".join([f"Wrote {what} to {output}; {changed:,} needed repair.", *moves]))


def _unpacked(part: Matrices, workers: int | None) -> Matrices:
    if not part.packed:
        return part
    square = Matrices(cf.unpack(part.values(), workers=workers))
    square.first = part.first
    return square


def _largest_moves(given: Matrices, result: Array) -> Iterator[str]:
    before, names = given.first_matrix(), given.assets_of(0)
    sizes = np.nan_to_num(np.triu(np.abs(result - before)))
    if sizes.any():
        yield "These entries moved most:"
    for place in np.argsort(-sizes, None, "stable")[: min(_MOVES_SHOWN, np.count_nonzero(sizes))]:
        i, j = divmod(int(place), given.n)
        yield printable(f"  {names[i]} and {names[j]}: {before[i, j]:.4g} to {result[i, j]:.4g}")
