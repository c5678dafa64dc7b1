"""The options of every command that takes prices or returns."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from corrfast.estimate.presence import LONGEST_GAP
from corrfast.market.reading.options import CHOICES, ReadOptions

if TYPE_CHECKING:
    import pandas as pd

    from corrfast.estimate.history import History

_FROM_FILE = "from the file"


def _option(*flags: str, help: str, default: str | bool = _FROM_FILE, **more: Any) -> Any:
    return typer.Option(*flags, help=help, show_default=default, **more)


def _one_of(name: str) -> str:
    return f"One of {', '.join(CHOICES[name])}."


@dataclasses.dataclass
class PriceOptions:
    start: Annotated[str | None, _option(help="First year, month or date.", default=False)] = None
    end: Annotated[
        str | None, _option(help="Last year, month or date, included.", default=False)
    ] = None
    freq: Annotated[str | None, _option(help=_one_of("freq"), default="the file's")] = None
    calendar: Annotated[
        str | None,
        _option(help="common: days on which all assets trade; all: weekends too.", default=False),
    ] = None
    mend_splits: Annotated[
        bool | None,
        _option(
            "--mend-splits/--keep-splits",
            help="Take out jumps that look like splits, or keep every jump.",
            default="by the evidence",
        ),
    ] = None
    max_gap: Annotated[
        int, _option(min=0, help="Most missing returns in a row in a window.", default=True)
    ] = LONGEST_GAP
    values: Annotated[str | None, _option(help=_one_of("values"))] = None
    percent: Annotated[bool | None, _option("--percent/--fraction", help="Unit of returns.")] = None
    dayfirst: Annotated[
        bool | None, _option("--day-first/--month-first", help="How to read 01/02/2024.")
    ] = None
    decimal: Annotated[str | None, _option(help="The decimal mark, . or ,")] = None
    column: Annotated[
        str | None, _option(help="The field to read.", default="adjusted close, or close")
    ] = None
    no_bars: Annotated[
        bool, _option("--no-bars", help="Columns that look like one bar are assets.", default=False)
    ] = False
    sheet: Annotated[str | None, _option(help="The sheet of a workbook.")] = None
    separator: Annotated[str | None, _option(help="The character between cells.")] = None
    encoding: Annotated[str | None, _option(help="Of a text file, such as cp1250.")] = None

    def options(self, workers: int | None = None) -> ReadOptions:
        splits = None if self.mend_splits is None else "mend" if self.mend_splits else "keep"
        given = {**vars(self), "splits": splits, "bars": not self.no_bars, "workers": workers}
        return ReadOptions(
            **{field.name: given[field.name] for field in dataclasses.fields(ReadOptions)}
        )

    def between(self, returns: pd.DataFrame) -> pd.DataFrame:
        return _between(returns, self.start, self.end)

    def read(self, path: Path, workers: int | None = None) -> History:
        from corrfast.estimate.history import History

        history = History.read(path, self.options(workers))
        return dataclasses.replace(
            history, returns=self.between(history.returns), max_gap=self.max_gap
        )

    def read_if_prices(
        self, source: str | Path, assets: int | None = None, workers: int | None = None
    ) -> History | None:
        """None for matrices. `assets` is the command's own option that needs prices."""
        from corrfast.market.holds_prices import holds_prices

        if holds_prices(Path(source)):
            return self.read(Path(source), workers)
        if self != PriceOptions() or assets:
            raise ValueError(f"{source} is not a price file, so it takes no options for those")
        return None


def takes_prices(command: Callable[..., None]) -> Callable[..., None]:
    """Replaces the command's parameter `reading` by an option for each of its fields."""
    own = inspect.signature(command).parameters
    shared = inspect.signature(PriceOptions).parameters

    @functools.wraps(command)
    def gathered(**given: Any) -> None:
        reading = PriceOptions(**{name: given.pop(name) for name in shared})
        command(**given, reading=reading)

    parameters = [p for p in (*own.values(), *shared.values()) if p.name != "reading"]
    gathered.__annotations__ = {p.name: p.annotation for p in parameters}
    vars(gathered)["__signature__"] = inspect.Signature(parameters)
    return gathered


def _between(returns: pd.DataFrame, start: str | None, end: str | None) -> pd.DataFrame:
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
