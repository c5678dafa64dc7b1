import csv
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

import corrfast as cf
from corrfast.cli.options import Workers, check_output
from corrfast.portfolio.blocks import Block


def stress(
    matrix: Annotated[Path, typer.Argument(help="One correlation matrix, in CSV or Excel.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .csv or .xlsx to write.")],
    mean_corr: Annotated[
        float | None, typer.Option(help="The mean correlation of all pairs; it comes first.")
    ] = None,
    assets: Annotated[
        list[str] | None,
        typer.Option(help="A block's names, with commas between; without names, places from 0."),
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(help="The block's other side.", show_default="the same assets"),
    ] = None,
    level: Annotated[
        list[float] | None, typer.Option(help="The block's correlation; repeat all for more.")
    ] = None,
    workers: Workers = None,
) -> None:
    """Set the mean correlation, or that of chosen pairs, and keep the matrix valid."""
    from corrfast.storage.formats import MATRIX_SUFFIXES
    from corrfast.storage.save_matrix import save_matrix

    check_output(output, MATRIX_SUFFIXES, matrix)
    ones, levels = assets or [], level or []
    others = against or ones
    if mean_corr is None and not (ones or others or levels):
        raise ValueError("give --mean-corr, or a block with --assets, --against and --level")
    if not len(ones) == len(others) == len(levels):
        raise ValueError("each block needs its own --assets and --level, and --against if any has")
    given = cf.read_matrix(matrix)
    known = {str(name): name for name in given.columns}

    def side(text: str) -> list[Any]:
        (names,) = csv.reader([text], skipinitialspace=True)
        return [known.get(name.strip(), name) for name in names]

    blocks: list[Block] = [
        (side(one), side(other), value)
        for one, other, value in zip(ones, others, levels, strict=True)
    ]
    result: Any = cf.stress(given, mean_corr, blocks=blocks or None, workers=workers)
    save_matrix(output, result)
    pairs = np.triu_indices(len(given), 1)
    before, after = (np.nanmean(frame.to_numpy()[pairs]) for frame in (given, result))
    typer.echo(f"Wrote {output}; the mean correlation went from {before:.3f} to {after:.3f}.")
