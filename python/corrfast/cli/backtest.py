from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

import corrfast as cf
from corrfast.cli import books
from corrfast.cli.options import SeedOption, Workers
from corrfast.cli.prices import PriceOptions, takes_prices


@takes_prices
def backtest(
    prices: books.Prices,
    horizon: books.Horizon = 21,
    weights: books.Weights = None,
    weights_column: books.WeightsColumn = None,
    html: books.Page = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The .csv or .parquet for each date's records."),
    ] = None,
    since: Annotated[
        str | None,
        typer.Option(help="First year, month or date to score; earlier rows are still history."),
    ] = None,
    step: Annotated[
        int | None, typer.Option(min=1, help="Rows between forecasts.", show_default="the horizon")
    ] = None,
    count: Annotated[int, typer.Option(help="Scenarios for each forecast.")] = 1000,
    model: books.ModelFile = None,
    seed: SeedOption = 0,
    workers: Workers = None,
    *,
    reading: PriceOptions,
) -> None:
    """Score forecasts on your own history, beside the plain estimators."""
    from corrfast.market.notes import tell
    from corrfast.storage.tables import TABLE_SUFFIXES, save_table

    books.check_outputs(output, TABLE_SUFFIXES, html, prices, weights, model)
    book, history = books.read_book(weights, weights_column, reading), reading.read(prices, workers)
    record = cf.backtest(
        history.returns,
        horizon,
        model,
        weights=book,
        since=since,
        step=step,
        count=count,
        rng=seed,
        workers=workers,
    )
    tell(history.notes)
    typer.echo(record)
    if output is not None:
        save_table(output, [record.records.reset_index()])
    if html is not None:
        replace(record, name=history.name).save_html(html)
    books.say_written(output, html)
