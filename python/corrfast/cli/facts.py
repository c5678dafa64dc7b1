from pathlib import Path
from typing import Annotated

import typer

import corrfast as cf
from corrfast.cli.options import Workers, check_output, status_summary
from corrfast.storage.npy import open_npy


def facts(
    batch: Annotated[Path, typer.Argument(help="A .npy file of correlation matrices.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .csv or .parquet to write.")],
    window: Annotated[
        int | None,
        typer.Option(min=2, help="Days behind each matrix; adds the Marchenko-Pastur facts."),
    ] = None,
    workers: Workers = None,
) -> None:
    """Measure the stylized facts of every matrix in a file."""
    from corrfast.storage.tables import TABLE_SUFFIXES, save_table

    check_output(output, TABLE_SUFFIXES, batch)
    table = cf.facts(open_npy(batch), window, workers=workers)
    save_table(output, table)
    statuses = {str(name): count for name, count in table["status"].value_counts().items()}
    typer.echo(
        f"Wrote the facts of {len(table):,} matrices to {output}: {status_summary(statuses)}."
    )
