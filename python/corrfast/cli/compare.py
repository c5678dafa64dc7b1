import json
from pathlib import Path
from typing import Annotated

import typer

import corrfast as cf
from corrfast.cli.options import Packed, SeedOption, Window, Workers, check_output
from corrfast.cli.prices import PriceOptions, takes_prices


@takes_prices
def compare(
    real: Annotated[
        str, typer.Argument(help="Real matrices, their profile, a price file, or sp500.")
    ],
    generated: Annotated[str, typer.Argument(help="The matrices to judge, or their profile.")],
    html: Annotated[Path | None, typer.Option(help="Write a report to this file.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")] = False,
    train: Annotated[str | None, typer.Option(help="The training matrices; adds novelty.")] = None,
    window: Window = None,
    packed: Packed = None,
    seed: SeedOption = 0,
    workers: Workers = None,
    *,
    reading: PriceOptions,
) -> None:
    """Score one set of matrices against another, beside what sampling noise alone gives."""
    from corrfast.cli.comparison_tables import print_comparison

    if html is not None:
        check_output(html, (".html", ".htm"))
    source = reading.read_if_prices(real, workers=workers) or real
    comparison = cf.compare(
        source, generated, train=train, window=window, packed=packed, rng=seed, workers=workers
    )
    if html is not None:  # first, since a closed pipe ends the printing
        comparison.save_html(html)
        typer.echo(f"Wrote {html}.", err=True)
    if as_json:
        typer.echo(json.dumps(comparison.to_dict(), indent=2, allow_nan=False))
    else:
        print_comparison(comparison)
