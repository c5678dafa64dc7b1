from pathlib import Path
from typing import Annotated

import numpy as np
import typer

import corrfast as cf
from corrfast.cli.options import DeviceOption, SeedOption, Workers, check_output
from corrfast.engine.arguments import Array
from corrfast.report.progress import progress_bar
from corrfast.storage.npy import save_npy
from corrfast.storage.overlap import read_ahead


def sample(
    model: Annotated[str, typer.Argument(help="A model file, or sp500 for the bundled model.")],
    count: Annotated[int, typer.Option(min=1, help="Matrices to generate.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .npy file to write.")],
    assets: Annotated[int | None, typer.Option(min=1, help="Assets in each matrix.")] = None,
    window: Annotated[int | None, typer.Option(min=2, help="Days behind each matrix.")] = None,
    mean_corr: Annotated[float | None, typer.Option(help="The mean correlation to hit.")] = None,
    raw: Annotated[bool, typer.Option("--raw", help="Leave an MLP's output unrepaired.")] = False,
    packed: Annotated[
        bool, typer.Option("--packed", help="Write upper triangles: half the size.")
    ] = False,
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
    n = assets or generator.assets
    if packed and count == n * (n - 1) // 2:
        raise ValueError(
            f"{count} triangles of {count} entries would be read as one square matrix; change "
            "--count or drop --packed"
        )
    with progress_bar("generating", count) as advance:

        def to_write(chunk: Array) -> Array:
            advance(len(chunk))
            return np.asarray(cf.pack(chunk, workers=workers)) if packed else chunk

        shape = (count, n * (n - 1) // 2) if packed else (count, n, n)
        save_npy(output, shape, read_ahead(map(to_write, chunks)), chunks.window)
    typer.echo(f"Wrote {count:,} matrices of {n} x {n} to {output}.")
