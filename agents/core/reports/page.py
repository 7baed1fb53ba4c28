"""One HTML file that needs no network and holds no script."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import jinja2
from markupsafe import Markup

from ninelives_agents.core.files import write_atomically
from ninelives_agents.core.reports.plots import PHONE_INCHES, svg_of

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Cell(NamedTuple):
    """A table cell with small print under it, or a colour."""

    text: object
    note: str = ""
    tone: Literal["", "high", "low"] = ""


class Page:
    """Add blocks in reading order, then `write`. Every string is shown as text, never as markup."""

    def __init__(self, title: str, subtitle: str = "") -> None:
        self._title, self._subtitle = title, subtitle
        self._blocks: list[dict[str, Any]] = []

    def _add(self, kind: str, **parts: object) -> None:
        self._blocks.append({"kind": kind, **parts})

    def heading(self, text: str) -> None:
        """Starts a section, which the page's contents list links to."""
        self._add("heading", text=text)

    def paragraph(self, text: str) -> None:
        self._add("paragraph", text=text)

    def bullets(self, lines: Iterable[str]) -> None:
        self._add("bullets", lines=list(lines))

    def table(
        self,
        headings: Sequence[str],
        rows: Iterable[Sequence[object]],
        caption: str = "",
        text_columns: int = 1,
    ) -> None:
        """The first `text_columns` are set left; the rest are numbers, and set right.

        A phone shows the first column and one or two more, so put the main figures early.
        """
        cells = [[cell if isinstance(cell, Cell) else Cell(cell) for cell in row] for row in rows]
        self._add(
            "table", headings=headings, rows=cells, caption=caption, text_columns=text_columns
        )

    def plot(
        self, draw: Callable[[Any], object], caption: str, inches: tuple[float, float] = (7, 3.5)
    ) -> None:
        """`draw` is called now with matplotlib axes, and again for a phone's narrower figure."""
        sizes = {"wide": inches, "narrow": (PHONE_INCHES, inches[1])}
        svgs = {
            name: Markup(svg_of(draw, size, f"{name}{len(self._blocks)}"))
            for name, size in sizes.items()
        }
        self._add("plot", caption=caption, **svgs)

    def html(self) -> str:
        template = _TEMPLATES.get_template("page.html")
        return template.render(title=self._title, subtitle=self._subtitle, blocks=self._blocks)

    def write(self, path: Path) -> None:
        # A file name that is not UTF-8 reaches us with lone surrogates.
        write_atomically(path, self.html().encode(errors="replace"))
