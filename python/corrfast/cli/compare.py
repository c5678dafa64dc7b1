import json
from pathlib import Path
from typing import Annotated, Any

import typer

import corrfast as cf
from corrfast.cli.options import Packed, SeedOption, Window, Workers, check_output
from corrfast.cli.prices import PriceOptions, takes_prices


@takes_prices
def compare(
    real: Annotated[
        str, typer.Argument(help="Real matrices, their profile, a price file, or sp500.")
    ],
    generated: Annotated[
        list[str],
        typer.Argument(help="The matrices to judge, or their profile; several are ranked."),
    ],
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
    """Score generated matrices against real ones, beside what sampling noise alone gives."""
    from corrfast.cli.comparison_tables import print_comparison, print_ranking

    if html is not None:
        check_output(html, (".html", ".htm"), real, *generated, train)
    source = reading.read_if_prices(real, workers=workers) or real
    judged: Any = generated[0] if len(generated) == 1 else {name: name for name in generated}
    comparison: cf.Comparison | cf.Ranking = cf.compare(
        source, judged, train=train, window=window, packed=packed, rng=seed, workers=workers
    )
    if html is not None:  # first, since a closed pipe ends the printing
        comparison.save_html(html)
        typer.echo(f"Wrote {html}.", err=True)
    if as_json:
        typer.echo(json.dumps(comparison.to_dict(), indent=2, allow_nan=False))
    elif isinstance(comparison, cf.Ranking):
        print_ranking(comparison)
    else:
        print_comparison(comparison)
