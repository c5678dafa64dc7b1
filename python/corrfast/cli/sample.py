from pathlib import Path
from typing import Annotated

import typer

from corrfast.cli.options import DeviceOption, SeedOption, Workers, check_output
from corrfast.storage.npy import save_npy_chunks


def sample(
    model: Annotated[str, typer.Argument(help="A model file, or sp500 for the bundled model.")],
    count: Annotated[int, typer.Option(min=1, help="Matrices to generate.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .npy file to write.")],
    assets: Annotated[int | None, typer.Option(min=1, help="Assets in each matrix.")] = None,
    window: Annotated[int | None, typer.Option(min=2, help="Days to simulate.")] = None,
    mean_corr: Annotated[float | None, typer.Option(help="The mean correlation to hit.")] = None,
    raw: Annotated[bool, typer.Option("--raw", help="Leave an MLP's output unrepaired.")] = False,
    device: DeviceOption = None,
    seed: SeedOption = 0,
    workers: Workers = None,
) -> None:
    """Generate correlation matrices from a trained model."""
    check_output(output, (".npy",), Path(model))
    from corrfast import gan

    generator = gan.load(model, device)
    chunks = generator.batches(
        count, assets, window, mean_corr, repair=not raw, rng=seed, workers=workers
    )
    save_npy_chunks(output, count, chunks)
    n = assets or generator.assets
    typer.echo(f"Wrote {count:,} matrices of {n} x {n} to {output}.")
