"""Options and messages that commands share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from corrfast.storage.atomic import check_writable

Workers = Annotated[
    int | None, typer.Option(min=1, help="Threads to use.", show_default="all cores")
]
SeedOption = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
DeviceOption = Annotated[
    str | None, typer.Option(help="cpu or cuda.", show_default="cuda if present")
]
Assets = Annotated[
    int | None,
    typer.Option(min=2, help="Assets in each matrix from prices.", show_default="100, if they fit"),
]
Window = Annotated[
    int | None, typer.Option(min=2, help="Days behind each matrix, if the file does not say.")
]
Packed = Annotated[
    bool | None,
    typer.Option(
        "--packed/--square", help="Rows are upper triangles, or not.", show_default="by shape"
    ),
]


def check_output(output: Path, suffixes: tuple[str, ...], source: Path | None = None) -> None:
    if output.suffix.lower() not in suffixes:
        raise ValueError(f"the output {output} must end in {' or '.join(suffixes)}")
    check_writable(output)
    if source and output.exists() and source.exists() and output.samefile(source):
        raise ValueError(f"the output {output} would replace the input; choose another name")


def status_summary(statuses: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {status}" for status, count in statuses.items()) or "empty"
