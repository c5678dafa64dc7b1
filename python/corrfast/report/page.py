"""One self-contained HTML page of text, tables and figures. All text is escaped."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Literal

import jinja2

from corrfast.storage.atomic import replacing

Tone = Literal["good", "warning", "bad", "neutral"]


@dataclass(frozen=True)
class Badge:
    text: str
    tone: Tone


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[str | Badge]]
    numeric: Sequence[int] = ()  # columns to align right


@dataclass(frozen=True)
class Section:
    heading: str
    text: str = ""
    table: Table | None = None
    images: Sequence[str] = ()  # from style.render


def render_page(title: str, subtitle: str, headline: Badge, sections: Sequence[Section]) -> str:
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    template = environment.from_string(files(__package__).joinpath("page.html").read_text("utf-8"))
    return template.render(title=title, subtitle=subtitle, headline=headline, sections=sections)


def save_page(path: str | os.PathLike[str], page: str) -> None:
    with replacing(path) as file:
        file.write(page.encode(errors="replace"))  # a file's name may not be valid Unicode
