from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from corrfast.cli.options import Packed, Workers, check_output, status_summary

if TYPE_CHECKING:
    import pandas as pd


def facts(
    batch: Annotated[str, typer.Argument(help="A file or folder of correlation matrices.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .csv or .parquet to write.")],
    window: Annotated[
        int | None,
        typer.Option(min=2, help="Days behind each matrix; adds the Marchenko-Pastur facts."),
    ] = None,
    packed: Packed = None,
    workers: Workers = None,
) -> None:
    """Measure the stylized facts of every matrix."""
    from corrfast.evaluate.facts import stream_facts
    from corrfast.evaluate.open_source import open_matrices
    from corrfast.storage.overlap import read_ahead
    from corrfast.storage.tables import TABLE_SUFFIXES, save_table

    check_output(output, TABLE_SUFFIXES, batch)
    statuses = Counter[str]()

    def counted() -> Iterator[pd.DataFrame]:
        for part in stream_facts(open_matrices(batch, window, packed), window, workers):
            statuses.update(
                {str(name): count for name, count in part["status"].value_counts().items()}
            )
            yield part

    save_table(output, read_ahead(counted()))
    typer.echo(
        f"Wrote the facts of {statuses.total():,} matrices to {output}: {status_summary(statuses)}."
    )
