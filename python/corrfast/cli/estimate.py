from pathlib import Path
from typing import Annotated

import typer

from corrfast.cli.options import Assets, SeedOption, Workers, check_output
from corrfast.cli.prices import PriceOptions, takes_prices
from corrfast.storage.limits import check_matrices
from corrfast.storage.npy import save_npy


@takes_prices
def estimate(
    prices: Annotated[
        Path, typer.Argument(help="Prices or returns: CSV, Excel, Parquet, or a folder of those.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .npy file to write.")],
    count: Annotated[int, typer.Option(min=1, help="Matrices to draw.")] = 2000,
    assets: Assets = None,
    window: Annotated[
        int | None,
        typer.Option(min=2, help="Days behind each matrix.", show_default="252, if they fit"),
    ] = None,
    seed: SeedOption = 0,
    workers: Workers = None,
    *,
    reading: PriceOptions,
) -> None:
    """Draw correlation matrices of random windows and random assets from a price file."""
    check_output(output, (".npy",), prices)
    check_matrices(count, assets or 2, 8, "lower --count or --assets")
    history = reading.read(prices, workers)
    sampler, dates = history.sampler(assets, window), history.returns.index
    matrices = sampler.draw(count, seed, workers)
    save_npy(output, matrices.shape, [matrices], sampler.window)
    typer.echo(
        f"Wrote {count:,} matrices of {sampler.assets} x {sampler.assets} to {output}: windows of "
        f"{sampler.window} days from {dates[0]:%Y-%m-%d} to {dates[-1]:%Y-%m-%d}."
    )
