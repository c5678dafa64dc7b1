from pathlib import Path
from typing import Annotated, Any

import typer

import corrfast as cf
from corrfast.cli.options import Workers, check_output
from corrfast.cli.prices import PriceOptions, takes_prices


@takes_prices
def rolling(
    prices: Annotated[
        Path, typer.Argument(help="Prices or returns: CSV, Excel, Parquet, or a folder of those.")
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The .csv or .parquet to write.")
    ] = None,
    html: Annotated[Path | None, typer.Option(help="Write a report to this file.")] = None,
    window: Annotated[
        int | None,
        typer.Option(min=2, help="Rows behind each matrix.", show_default="252, if they fit"),
    ] = None,
    step: Annotated[
        str, typer.Option(help="week, month, quarter, year, or a number of rows.")
    ] = "month",
    half_life: Annotated[
        float | None, typer.Option(help="Weight recent rows more.", show_default="equal weights")
    ] = None,
    keep_stale: Annotated[
        bool, typer.Option("--keep-stale", help="Keep assets whose prices stand still.")
    ] = False,
    workers: Workers = None,
    *,
    reading: PriceOptions,
) -> None:
    """Follow the stylized facts of all assets' correlations through time."""
    import numpy as np

    from corrfast.market.notes import tell
    from corrfast.storage.tables import TABLE_SUFFIXES, save_table

    if output is None and html is None:
        raise ValueError("name a table to write with -o, a report with --html, or both")
    for path, suffixes in ((output, TABLE_SUFFIXES), (html, (".html", ".htm"))):
        if path is not None:
            check_output(path, suffixes, prices)
    history = reading.read(prices, workers)
    tell(history.notes)
    spacing: Any = int(step) if step.lstrip("-").isdecimal() else step
    stack: Any = cf.rolling_correlations(
        history.returns,
        window,
        spacing,
        half_life=half_life,
        labelled=True,
        keep_stale=keep_stale,
        max_gap=history.max_gap,
        workers=workers,
    )
    facts = cf.facts(stack, workers=workers)
    facts.insert(0, "assets", np.isfinite(stack.values.diagonal(0, 1, 2)).sum(1))
    if output is not None:
        save_table(output, [facts.reset_index()])
    if html is not None:
        from corrfast.evaluate.rolling_page import rolling_page
        from corrfast.report.page import save_page

        save_page(html, rolling_page(stack, facts, history.name or "returns"))
    written = " and ".join(str(path) for path in (output, html) if path is not None)
    typer.echo(f"Wrote the facts of {len(facts):,} windows of {stack.window} rows to {written}.")
