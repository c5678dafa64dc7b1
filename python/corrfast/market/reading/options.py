"""What the user can say about a price file that the file does not settle."""

from dataclasses import dataclass

from corrfast.engine.arguments import choice

CHOICES = {
    "freq": ("daily", "weekly", "monthly"),
    "calendar": ("common", "all"),
    "splits": ("mend", "keep"),
    "values": ("prices", "returns", "log-returns"),
    "decimal": (".", ","),
}


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """The keywords of `read_returns`; None leaves the matter to the file."""

    freq: str | None = None
    calendar: str | None = None
    splits: str | None = None
    values: str | None = None
    percent: bool | None = None
    dayfirst: bool | None = None
    decimal: str | None = None
    column: str | None = None
    bars: bool = True
    sheet: str | None = None
    separator: str | None = None
    encoding: str | None = None
    workers: int | None = None

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if getattr(self, name) is not None:
                choice(name, getattr(self, name), choices)
        if self.separator is not None and len(self.separator.encode()) != 1:
            raise ValueError(f"separator must be one character, not {self.separator!r}")
