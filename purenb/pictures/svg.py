"""Write SVG. A picture has no style sheet and no ids, so several can share a page."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..atomic import write_text
from ..errors import show
from ..explain.document import plain
from ..explain.forms import html_text
from ..explain.wording import clipped
from ..terminal import width as cells

Point = tuple[float, float]
INK, MUTED, FAINT = "#222", "#666", "#ddd"
MARGIN = 16
CELL = 7.2  # pixels that a character of 12 px text may take; a Chinese one takes two


@dataclass(frozen=True, repr=False)
class Picture:
    """An SVG image. It displays itself in a notebook."""

    title: str
    svg: str

    def save(self, path: str | os.PathLike[str]) -> None:
        if os.path.splitext(path)[1].lower() not in ("", ".svg"):
            raise ValueError(
                f"a picture is SVG, so its name must end in .svg, unlike {show(os.fspath(path))}"
            )
        write_text(path, self.svg)

    def __str__(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Picture: {self.title}>"

    def _repr_svg_(self) -> str:
        return self.svg


def picture(title: str, width: float, height: float, parts: Iterable[str]) -> Picture:
    """The parts on a white card, which keeps them legible on a dark page."""
    width, height = round(width), round(height)
    card = tag("rect", width=width, height=height, rx=8, fill="#fff")
    content = "\n".join(["", tag("title", html_text(title)), card, *parts, ""])
    svg = tag(
        "svg",
        content,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        role="img",
        font_family="Helvetica, Arial, sans-serif",
        font_size=12,
        fill=INK,
    )
    return Picture(title, svg + "\n")


def pixels(x: float) -> str:
    return f"{round(x, 1) + 0.0:g}"


def tag(name: str, content: str = "", **attributes: str | float | None) -> str:
    """An element. `content` is markup, so a user's words come in only through `text`."""
    written = "".join(attribute(*each) for each in attributes.items())
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def attribute(key: str, value: str | float | None) -> str:
    if value is None:
        return ""
    written = html_text(value) if isinstance(value, str) else pixels(value)
    return f' {key.replace("_", "-")}="{written}"'


def text(x: float, y: float, words: str, anchor: str | None = None, **style: str | float) -> str:
    return tag("text", html_text(plain(words)), x=x, y=y, text_anchor=anchor, **style)


def heading(x: float, y: float, words: str, room: float) -> str:
    fitted = clipped(words, int(room / CELL))
    return text(x, y, fitted, font_size=14, font_weight="bold")


def text_width(words: str) -> float:
    """An estimate, since the reader's font is unknown."""
    return CELL * cells(plain(words))


def line(start: Point, end: Point, colour: str) -> str:
    return tag("path", d=trace([start, end]), stroke=colour)


def trace(points: Sequence[Point], closed: bool = False) -> str:
    """Path data through these points.

    >>> trace([(0, 0.04), (1.26, 2)], closed=True)
    'M0 0 1.3 2z'
    """
    return "M" + " ".join(f"{pixels(x)} {pixels(y)}" for x, y in points) + "z" * closed
