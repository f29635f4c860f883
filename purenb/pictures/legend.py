"""How each class looks. Colour is never its only mark: it has a shape and a dash too."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from .svg import MARGIN, Point, tag, text, text_width, trace

# Okabe and Ito's colours for colour-blind readers, without their yellow, which is faint on white.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#555555")
SHAPES = (  # each drawn from its centre
    "m-2.8 0a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0z",
    "m0-3.8 3.5 6.3h-7z",
    "m-2.5-2.5h5v5h-5z",
    "m0-3.8 3.3 3.8-3.3 3.8-3.3-3.8z",
    "m0 3.8 3.5-6.3h-7z",
)
DASHES = (None, "7 3", "2 2.5", "9 3 2 3", "14 4")
Entry = tuple[Callable[[float, float], str], str]  # draws a sample about a point; and its caption


def colour(k: int) -> str:
    return COLOURS[k % len(COLOURS)]


def markers(k: int, points: Iterable[Point]) -> str:
    shape = SHAPES[k % len(SHAPES)]
    d = "".join(dict.fromkeys(trace([point]) + shape for point in points))
    return tag("path", d=d, fill=colour(k), stroke="#fff", stroke_width=0.5)


def curve(k: int, points: Sequence[Point]) -> str:
    dash = DASHES[k % len(DASHES)]
    d = trace(points)
    return tag("path", d=d, fill="none", stroke=colour(k), stroke_width=2, stroke_dasharray=dash)


def swatch(k: int, x: float, y: float, opacity: float | None = None) -> str:
    return tag("rect", x=x - 10, y=y - 7, width=20, height=14, fill=colour(k), opacity=opacity)


def legend(entries: Iterable[Entry], top: float, width: float) -> tuple[list[str], float]:
    """The entries in rows, and the height of a picture that ends with them."""
    parts, x, y = [], float(MARGIN), top + 8
    for sample, caption in entries:
        room = 32 + text_width(caption)
        if x > MARGIN and x + room > width - MARGIN:
            x, y = MARGIN, y + 20
        parts += [sample(x + 13, y), text(x + 31, y + 4, caption)]
        x += room + 10
    return parts, y + 6 + MARGIN
