"""Options and messages that commands share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from corrfast.storage.atomic import check_writable

Workers = Annotated[
    int | None, typer.Option(min=1, help="Threads to use.", show_default="all cores")
]
SeedOption = Annotated[int, typer.Option(min=0, help="On one device, a seed fixes the result.")]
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


def check_output(output: Path, suffixes: tuple[str, ...], *inputs: str | Path | None) -> None:
    """Every command calls this for each file that it writes, with all that it reads."""
    if output.suffix.lower() not in suffixes:
        raise ValueError(f"the output {output} must end in {' or '.join(suffixes)}")
    check_writable(output)
    if output.exists() and any(_is_read(output, Path(source)) for source in inputs if source):
        raise ValueError(f"the output {output} would replace the input; choose another name")


def _is_read(output: Path, source: Path) -> bool:
    from corrfast.storage.containers import split_member

    source = split_member(source)[0]
    if not source.is_dir():
        return source.exists() and output.samefile(source)
    from corrfast.market.holds_prices import may_be_read

    twins = (file for file in source.iterdir() if file.exists() and output.samefile(file))
    return any(map(may_be_read, twins))


def status_summary(statuses: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {status}" for status, count in statuses.items()) or "empty"
