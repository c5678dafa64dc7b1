"""The options that the forecast and the backtest share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from corrfast.cli.options import check_output
from corrfast.cli.prices import PriceOptions

if TYPE_CHECKING:
    import pandas as pd

Prices = Annotated[
    Path, typer.Argument(help="Prices or returns: CSV, Excel, Parquet, or a folder of those.")
]
Horizon = Annotated[int, typer.Option(min=1, help="The number of coming days.")]
Weights = Annotated[
    Path | None,
    typer.Option(help="Names and weights, in CSV or Excel.", show_default="equal weights"),
]
WeightsColumn = Annotated[
    str | None, typer.Option(help="The heading of the weights.", show_default="from the file")
]
ModelFile = Annotated[
    Path | None, typer.Option(help="From forecasting.train.", show_default="the bundled model")
]
Page = Annotated[Path | None, typer.Option(help="Write a report to this file.")]


def check_outputs(
    output: Path | None, suffixes: tuple[str, ...], html: Path | None, *inputs: Path | None
) -> None:
    for path, allowed in ((output, suffixes), (html, (".html", ".htm"))):
        if path is not None:
            check_output(path, allowed, *inputs)


def read_book(
    path: Path | None, column: str | None, reading: PriceOptions
) -> pd.Series[float] | None:
    from corrfast.market.read_weights import read_weights
    from corrfast.storage.containers import split_member

    if reading.max_gap != PriceOptions().max_gap:
        raise ValueError("--max-gap does not apply to forecasts, which take gaps of any length")
    if path is None:
        if column is not None:
            raise ValueError("--weights-column needs a file of weights; name it with --weights")
        return None
    file, sheet = split_member(path)
    return read_weights(
        file,
        column=column,
        sheet=sheet,
        decimal=reading.decimal,
        separator=reading.separator,
        encoding=reading.encoding,
    )


def say_written(*paths: Path | None) -> None:
    if written := [str(path) for path in paths if path is not None]:
        typer.echo(f"Wrote {' and '.join(written)}.")
