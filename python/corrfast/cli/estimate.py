from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import corrfast as cf
from corrfast.cli.options import SeedOption, Workers, check_output
from corrfast.storage.npy import save_npy

if TYPE_CHECKING:
    import pandas as pd


def estimate(
    prices: Annotated[Path, typer.Argument(help="CSV or Parquet: dates, then a column per asset.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .npy file to write.")],
    count: Annotated[int, typer.Option(min=1, help="Matrices to draw.")] = 2000,
    assets: Annotated[int, typer.Option(min=1, help="Assets in each matrix.")] = 100,
    window: Annotated[int, typer.Option(min=2, help="Days behind each matrix.")] = 252,
    start: Annotated[str | None, typer.Option(help="First year, month or date.")] = None,
    end: Annotated[str | None, typer.Option(help="Last year, month or date, included.")] = None,
    seed: SeedOption = 0,
    workers: Workers = None,
) -> None:
    """Draw correlation matrices of random windows and random assets from a price file."""
    check_output(output, (".npy",), prices)
    returns = _between(cf.read_returns(prices), start, end)
    save_npy(
        output, cf.sample_correlations(returns, count, assets, window, rng=seed, workers=workers)
    )
    typer.echo(
        f"Wrote {count:,} matrices of {assets} x {assets} to {output}: windows of {window} days "
        f"from {returns.index[0]:%Y-%m-%d} to {returns.index[-1]:%Y-%m-%d}."
    )


def _between(returns: "pd.DataFrame", start: str | None, end: str | None) -> "pd.DataFrame":
    import pandas as pd

    for flag, text in (("--start", start), ("--end", end)):
        if text is not None and pd.isna(pd.to_datetime(text, format="ISO8601", errors="coerce")):
            raise ValueError(f"{flag} must look like 2008, 2008-09 or 2008-09-15, not {text!r}")
    chosen = returns.loc[slice(start, end)]
    if chosen.empty:
        raise ValueError(
            "no dates lie between --start and --end; the returns run from "
            f"{returns.index[0]:%Y-%m-%d} to {returns.index[-1]:%Y-%m-%d}"
        )
    return chosen
