"""Curves over one continuous column. `distributions` and `decision` both draw with this."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from math import exp

from ..explain.columns import ColumnView
from ..explain.phrases import say
from ..explain.wording import column_name, name
from .axes import Scale, Span, ticks, x_axis, y_axis, y_title
from .legend import Entry, curve, legend
from .svg import MARGIN, MUTED, Picture, Point, heading, picture, text, text_width

STEPS, WIDTH, HEIGHT = 120, 540, 240


class Chart:
    """A curve for each class: its weight times its density. The chart owns the frame and scales."""

    def __init__(
        self,
        column: ColumnView,
        weights: Mapping[int, float],
        span: Span,
        top: float,
        marks: Sequence[float] = (),
    ) -> None:
        """A class is known by its position k. Each curve has a point at each of `marks`."""
        self.column, ranges, (low, high) = column, column.support().ranges, span
        self.curves = {}
        for k, weight in weights.items():
            # Each is also sampled over its own range, so that a narrow peak is never stepped over.
            xs = sorted({*evenly_spaced(*span), *evenly_spaced(*ranges[k]), *marks, high})
            self.curves[k] = [
                (x, weight * exp(column.log_density(k, x))) for x in xs if low <= x <= high
            ]
        self.is_cut = any(ranges[k][0] < low or ranges[k][1] > high for k in weights)
        highest = max(height for points in self.curves.values() for _, height in points)
        self.y = Scale(0, 1.05 * highest or 1, top + HEIGHT, top)
        left = 42 + max(text_width(label) for _, label in ticks(self.y.low, self.y.high))
        self.x = Scale(*span, left, left + WIDTH)

    def points(self, k: int, start: float, end: float) -> list[Point]:
        """A part of one curve, in pixels."""
        part = [(x, height) for x, height in self.curves[k] if start <= x <= end]
        return [(self.x.pixel(x), self.y.pixel(height)) for x, height in part]

    def picture(
        self,
        title: str,
        up: str,
        subtitle: str = "",
        behind: Sequence[str] = (),
        entries: Sequence[Entry] = (),
    ) -> Picture:
        """`up` names the vertical axis. `behind` is drawn under the curves."""
        x, y, width = self.x, self.y, self.x.end + 2 * MARGIN
        parts = [heading(MARGIN, 28, title, width)]
        parts += [text(MARGIN, 47, subtitle, fill=MUTED)] if subtitle else []
        parts += [y_title(y, up), *y_axis(y, x.start, x.end, ticks(y.low, y.high))]
        parts += x_axis(x, y.end, y.start, ticks(x.low, x.high, 9), column_name(self.column.name))
        parts += [*behind, *(curve(k, self.points(k, x.low, x.high)) for k in self.curves)]
        classes = [(partial(curve_sample, k), name(self.column.classes[k])) for k in self.curves]
        cut = [(lambda x, y: "", say("the curves go on beyond this range"))] if self.is_cut else []
        key, height = legend([*classes, *entries, *cut], y.start + 46, width)
        return picture(title, width, height, parts + key)


def evenly_spaced(low: float, high: float, steps: int = STEPS) -> list[float]:
    return [low + (high - low) * i / steps for i in range(steps + 1)]


def curve_sample(k: int, x: float, y: float) -> str:
    return curve(k, [(x - 13, y), (x + 13, y)])
