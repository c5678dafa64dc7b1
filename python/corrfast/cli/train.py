import enum
from pathlib import Path
from typing import Annotated

import typer

from corrfast.cli.options import Assets, DeviceOption, Packed, Window, check_output
from corrfast.cli.prices import PriceOptions, takes_prices


class Kind(enum.StrEnum):
    factor = "factor"
    mlp = "mlp"


@takes_prices
def train(
    real: Annotated[Path, typer.Argument(help="A file or folder of real matrices, or of prices.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .safetensors file to write.")],
    kind: Annotated[Kind, typer.Option(help="mlp is the baseline.")] = Kind.factor,
    window: Window = None,
    packed: Packed = None,
    assets: Assets = None,
    minutes: Annotated[float | None, typer.Option(help="Time to train.", show_default="10")] = None,
    steps: Annotated[int | None, typer.Option(min=1, help="Steps to train, instead.")] = None,
    from_model: Annotated[
        str | None, typer.Option(help="A factor model to start from: a file, or sp500.")
    ] = None,
    device: DeviceOption = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from OUTPUT.checkpoint.")] = False,
    gif: Annotated[Path | None, typer.Option(help="Write an animation of the samples.")] = None,
    seed: Annotated[
        int,
        typer.Option(min=0, help="With --steps on one CPU, the same seed gives the same model."),
    ] = 0,
    *,
    reading: PriceOptions,
) -> None:
    """Train a generator. After Ctrl-C or a crash, the same command with --resume goes on."""
    check_output(output, (".safetensors",), real, from_model)
    if gif is not None:
        check_output(gif, (".gif",), real)
    from corrfast import gan

    train_model = gan.train  # before any reading, in case PyTorch is missing
    source = reading.read_if_prices(real, assets) or real
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    try:
        model = train_model(
            source,
            kind.value,
            window,
            minutes,
            steps,
            device,
            assets=assets,
            start=from_model,
            packed=packed,
            rng=seed,
            checkpoint=checkpoint,
            resume=resume,
            gif=gif,
        )
    except KeyboardInterrupt:
        if checkpoint.exists():
            typer.echo(f"Stopped; add --resume to go on from {checkpoint}.", err=True)
        raise
    model.save(output)
    checkpoint.unlink()
    typer.echo(f"Wrote {output}: the weights of step {model.training['steps']:,}.")
