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


def check_output(output: Path, suffixes: tuple[str, ...], source: Path) -> None:
    if output.suffix.lower() not in suffixes:
        raise ValueError(f"the output {output} must end in {' or '.join(suffixes)}")
    check_writable(output)
    if output.exists() and source.exists() and output.samefile(source):
        raise ValueError(f"the output {output} would replace the input; choose another name")


def status_summary(statuses: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {status}" for status, count in statuses.items()) or "empty"
