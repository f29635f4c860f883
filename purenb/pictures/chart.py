"""What every picture has: scales, axes with round ticks, a heading and a legend."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil, floor, log10
from typing import NamedTuple

from ..explain.wording import clipped
from .svg import CELL, FAINT, MUTED, Picture, Point, card, stroke, tag, text, text_width

Ticks = Iterable[tuple[float, str]]
MARGIN = 16
# Okabe and Ito's colours for colour-blind readers, without their yellow, which is faint on white.
# Colour is never a class's only mark: it has a name, a shape or a dash too.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#555555")


class Scale(NamedTuple):
    """Values from `low` to `high` lie at the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def pixel(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    def value(self, pixel: float) -> float:
        return self.low + (pixel - self.start) / (self.end - self.start) * (self.high - self.low)


class Chart:
    """A picture that is being drawn. `x` runs from left to right, and `y` upwards."""

    def __init__(self, x: Scale, y: Scale) -> None:
        self.x, self.y = x, y
        self.parts: list[str] = []
        self.legend: list[tuple[str, str]] = []  # a sample of 26 × 14 pixels, and its caption

    def add(self, *parts: str) -> None:
        self.parts += parts

    def heading(self, title: str, room: float, x: float = MARGIN, y: float = 28) -> None:
        self.add(text(x, y, clipped(title, int(room / CELL)), font_size=14, font_weight="bold"))

    def x_axis(self, title: str, marks: Ticks, grid: bool = True) -> None:
        x, bottom = self.x, self.y.start
        for value, label in marks:
            at = x.pixel(value)
            self.add(stroke([[(at, self.y.end if grid else bottom), (at, bottom + 4)]], FAINT))
            self.add(text(at, bottom + 17, label, "middle", fill=MUTED))
        self.add(stroke([[(x.start, bottom), (x.end, bottom)]], MUTED))
        self.add(text((x.start + x.end) / 2, bottom + 35, title, "middle"))

    def y_axis(self, title: str, marks: Ticks, grid: bool = True) -> None:
        """With no title, the ticks have no labels either."""
        y, left = self.y, self.x.start
        for value, label in marks:
            at = y.pixel(value)
            self.add(stroke([[(left - 4, at), (self.x.end if grid else left, at)]], FAINT))
            if title:
                self.add(text(left - 7, at + 4, label, "end", fill=MUTED))
        self.add(stroke([[(left, y.start), (left, y.end)]], MUTED))
        if title:
            self.add(text(-(y.start + y.end) / 2, 24, title, "middle", transform="rotate(-90)"))

    def bar(self, top: float, height: float, value: float, fill: str, opacity: float = 1) -> float:
        """Draw a bar from 0 to the value, or to the end of the axis. Return the pixel there."""
        zero, end = self.x.pixel(0), self.x.pixel(min(max(value, self.x.low), self.x.high))
        left, width = min(zero, end), abs(end - zero)
        self.add(tag("rect", x=left, y=top, width=width, height=height, fill=fill, opacity=opacity))
        return end

    def picture(self, title: str, width: float) -> Picture:
        """Finish it, with the legend in rows below the axis."""
        x, y = float(MARGIN), self.y.start + (54 if self.legend else 30)
        for sample, caption in dict.fromkeys(self.legend):
            room = 32 + text_width(caption)
            if x > MARGIN and x + room > width - MARGIN:
                x, y = MARGIN, y + 20
            self.add(tag("svg", sample, x=x, y=y - 7, width=26, height=14))
            self.add(text(x + 31, y + 4, caption))
            x += room + 10
        return card(title, round(width), round(y + 6 + MARGIN), self.parts)


def pixels(x: Scale, y: Scale, points: Iterable[Point]) -> list[Point]:
    return [(x.pixel(u), y.pixel(v)) for u, v in points]


def colour(k: int) -> str:
    return COLOURS[k % len(COLOURS)]


def swatch(fill: str, opacity: float | None = None) -> str:
    return tag("rect", x=3, width=20, height=14, fill=fill, opacity=opacity)


def ticks(low: float, high: float, most: int = 7) -> list[tuple[float, str]]:
    """Multiples of 1, 2 or 5 times a power of ten, with their labels. Long labels get fewer.

    >>> [label for _, label in ticks(-0.03, 0.61, 4)]
    ['0', '0.2', '0.4', '0.6']
    """
    least = (high - low) / most
    power = floor(log10(least))
    step = next(m * 10.0**power for m in (1, 2, 5, 10) if m * 10.0**power >= least)
    size = floor(log10(max(abs(low), abs(high))))
    digits = max(size - power + 1, size + 1 if size < 7 else 1)
    labels = {n: f"{n * step:.{digits}g}" for n in range(ceil(low / step), floor(high / step) + 1)}
    crowded = len(labels) > 2 and sum(len(label) + 2 for label in labels.values()) > 6 * most
    return [(n * step, label) for n, label in labels.items() if not (crowded and n % 2)]


def room_for_y_axis(low: float, high: float) -> float:
    return 42 + text_width(*(label for _, label in ticks(low, high)))
