"""Options and messages that commands share."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from corrfast.storage.atomic import check_writable

if TYPE_CHECKING:
    import pandas as pd

Workers = Annotated[
    int | None, typer.Option(min=1, help="Threads to use.", show_default="all cores")
]
SeedOption = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
DeviceOption = Annotated[
    str | None, typer.Option(help="cpu or cuda.", show_default="cuda if present")
]
Start = Annotated[str | None, typer.Option(help="First year, month or date.")]
End = Annotated[str | None, typer.Option(help="Last year, month or date, included.")]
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


def between(returns: "pd.DataFrame", start: str | None, end: str | None) -> "pd.DataFrame":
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
