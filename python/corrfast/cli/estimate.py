from pathlib import Path
from typing import Annotated

import typer

import corrfast as cf
from corrfast.cli.options import End, SeedOption, Start, Workers, between, check_output
from corrfast.storage.npy import save_npy


def estimate(
    prices: Annotated[Path, typer.Argument(help="CSV or Parquet: dates, then a column per asset.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .npy file to write.")],
    count: Annotated[int, typer.Option(min=1, help="Matrices to draw.")] = 2000,
    assets: Annotated[int, typer.Option(min=1, help="Assets in each matrix.")] = 100,
    window: Annotated[int, typer.Option(min=2, help="Days behind each matrix.")] = 252,
    start: Start = None,
    end: End = None,
    seed: SeedOption = 0,
    workers: Workers = None,
) -> None:
    """Draw correlation matrices of random windows and random assets from a price file."""
    check_output(output, (".npy",), prices)
    returns = between(cf.read_returns(prices), start, end)
    matrices = cf.sample_correlations(returns, count, assets, window, rng=seed, workers=workers)
    save_npy(output, matrices.shape, [matrices], window)
    typer.echo(
        f"Wrote {count:,} matrices of {assets} x {assets} to {output}: windows of {window} days "
        f"from {returns.index[0]:%Y-%m-%d} to {returns.index[-1]:%Y-%m-%d}."
    )
