"""One self-contained HTML page of text, tables and figures. All text is escaped."""

import html
import os
from abc import ABC, abstractmethod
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


class Report(ABC):
    """A result that has a page, which a notebook shows."""

    @abstractmethod
    def to_html(self) -> str: ...

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Write the page to a file."""
        save_page(path, self.to_html())

    def _repr_html_(self) -> str:
        # A frame keeps the page's style away from the notebook's.
        page = html.escape(self.to_html())
        return f'<iframe sandbox srcdoc="{page}" width="100%" height="900" frameborder=0></iframe>'
