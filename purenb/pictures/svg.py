"""Write SVG. A picture has no style sheet and no ids, so several can share a page."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..atomic import write_text
from ..errors import show
from ..explain.document import plain
from ..explain.forms import html_text
from ..terminal import width as cells

Point = tuple[float, float]
INK, MUTED, FAINT = "#222", "#666", "#ddd"
CELL = 7.2  # pixels that a character of 12 px text may take; a Chinese one takes two


@dataclass(frozen=True, repr=False)
class Picture:
    """An SVG image. It displays itself in a notebook."""

    title: str
    svg: str

    def save(self, path: str | os.PathLike[str]) -> None:
        if os.path.splitext(path)[1].lower() not in ("", ".svg"):
            name = show(os.fspath(path))
            raise ValueError(f"a picture is SVG, so its name must end in .svg, unlike {name}")
        write_text(path, self.svg)

    def __str__(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Picture: {self.title}>"

    _repr_svg_ = __str__


def card(title: str, width: int, height: int, parts: Iterable[str]) -> Picture:
    """The parts on a white card, which keeps them legible on a dark page."""
    paper = tag("rect", width=width, height=height, rx=8, fill="#fff")
    content = "\n".join([tag("title", html_text(title)), paper, *parts])
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    font = f'font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{INK}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" {font}>'
    return Picture(title, f"{start}\n{content}\n</svg>\n")


def tag(name: str, content: str = "", **attributes: object) -> str:
    """An element. `content` is markup, so a user's words come in only through `text`."""
    written = "".join(
        f' {key.replace("_", "-")}="{rounded(value) if isinstance(value, float) else value}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def rounded(x: float) -> str:
    return f"{round(x, 1) + 0.0:g}"


def text(x: float, y: float, words: str, anchor: str | None = None, **style: object) -> str:
    return tag("text", html_text(plain(words)), x=x, y=y, text_anchor=anchor, **style)


def text_width(*lines: str) -> float:
    """Of the longest line. It is an estimate, since the reader's font is unknown."""
    return CELL * max(cells(plain(words)) for words in lines)


def stroke(lines: Iterable[Sequence[Point]], ink: str, width: float = 1, dash: str = "") -> str:
    d, dashes = "".join(map(trace, lines)), dash or None
    return tag("path", d=d, fill="none", stroke=ink, stroke_width=width, stroke_dasharray=dashes)


def area(loops: Iterable[Sequence[Point]], ink: str, opacity: float = 1) -> str:
    """What these loops enclose. A loop inside another is a hole."""
    return tag("path", fill=ink, fill_rule="evenodd", opacity=opacity, d="".join(map(trace, loops)))


def trace(points: Sequence[Point]) -> str:
    """Path data through these points.

    >>> trace([(0, 0.04), (1.26, 2)])
    'M0 0 1.3 2'
    """
    return "M" + " ".join(f"{rounded(x)} {rounded(y)}" for x, y in points)
