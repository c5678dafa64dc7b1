"""One self-contained HTML page of text, tables and figures. All text is escaped."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Literal

import jinja2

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
