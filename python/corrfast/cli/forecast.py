from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import corrfast as cf
from corrfast.cli import books
from corrfast.cli.options import SeedOption, Workers
from corrfast.cli.prices import PriceOptions, takes_prices
from corrfast.engine.wording import counted, examples, when

if TYPE_CHECKING:
    from corrfast.forecasting.risk import Risk


@takes_prices
def forecast(
    prices: books.Prices,
    horizon: books.Horizon = 21,
    weights: books.Weights = None,
    weights_column: books.WeightsColumn = None,
    html: books.Page = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The .csv or .xlsx for the covariance of one day."),
    ] = None,
    level: Annotated[float, typer.Option(help="Of the value at risk.")] = 0.99,
    mean_corr: Annotated[
        float | None, typer.Option(help="Stress the mean correlation to this level.")
    ] = None,
    vol_scale: Annotated[float, typer.Option(help="Stress the volatilities by this factor.")] = 1,
    count: Annotated[
        int | None, typer.Option(min=1, help="Scenarios to draw.", show_default="10,000")
    ] = None,
    model: books.ModelFile = None,
    seed: SeedOption = 0,
    workers: Workers = None,
    *,
    reading: PriceOptions,
) -> None:
    """Forecast the covariance of the coming days, and a book's risk."""
    import pandas as pd

    from corrfast.forecasting.book import kind_of
    from corrfast.market.notes import printable, tell
    from corrfast.storage.formats import MATRIX_SUFFIXES
    from corrfast.storage.save_matrix import save_matrix

    books.check_outputs(output, MATRIX_SUFFIXES, html, prices, weights, model)
    book, history = books.read_book(weights, weights_column, reading), reading.read(prices, workers)
    outlook = cf.forecast(history.returns, horizon, model, workers=workers)
    outlook = outlook.stressed(mean_corr, vol_scale)
    if html is None:
        risk = outlook.risk(book, level, count=count, rng=seed)
    else:
        risk = outlook.save_html(html, book, level, count=count, rng=seed, name=history.name)
    if output is not None:
        save_matrix(output, pd.DataFrame(outlook.covariance))
    tell(history.notes)
    if len(absent := history.returns.columns[~outlook.present]):
        tell([f"Absent from the forecast, for having hardly traded of late: {examples(absent)}."])
    stress = f" Stressed: {'; '.join(outlook.stresses)}." if outlook.stresses else ""
    typer.echo(
        f"{counted(int(outlook.present.sum()), 'asset')}, over the {risk.pace.span(horizon)} after "
        f"{when(outlook.date)}.{stress}\nThe book has {kind_of(book)} on {risk.exposure()}."
    )
    typer.echo(f"\n{risk}\n\n{printable(_largest_parts(risk))}")
    books.say_written(output, html)


def _largest_parts(risk: Risk) -> str:
    parts = risk.contributions.query("weight != 0")["expected_shortfall"].nlargest(5)
    listed = ", ".join(f"{name} {risk.money(part)}" for name, part in parts.items())
    return f"The largest parts of the shortfall: {listed}."
