"""Decision regions over two columns, with a panel for each model."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from math import dist
from random import Random
from typing import Any

from ..explain.phrases import language, say
from ..explain.wording import clipped, column_name, name
from ..inputs.cells import listed, ordered
from ..inputs.labels import grouped
from .chart import MARGIN, Chart, Scale, colour, pixels, room_for_y_axis, swatch, ticks
from .contours import BLANK, middle, outlines
from .plane import Plane, View, plane_of
from .spans import Span, checked_span, evenly_spaced, padded
from .svg import INK, MUTED, Picture, Point, area, stroke, tag, text, trace

ACROSS, MOST_POINTS = 3, 2000  # panels in a row, and rows that are drawn
GAP, TOP = 22, 40  # pixels between panels, and above them
TINT = 0.2  # the opacity of a region
HALO = {"stroke": "#fff", "stroke_width": "3", "paint_order": "stroke"}
SHAPES = (  # each drawn from its centre
    "m-2.8 0a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0z",
    "m0-3.8 3.5 6.3h-7z",
    "m-2.5-2.5h5v5h-5z",
    "m0-3.8 3.3 3.8-3.3 3.8-3.3-3.8z",
    "m0 3.8 3.5-6.3h-7z",
)


def regions(
    models: object,
    X: object = None,
    y: object = None,
    *,
    columns: object = None,
    xlim: object = None,
    ylim: object = None,
    lang: str = "en",
) -> Picture:
    """What a fitted model, or each of {title: model}, decides over two columns."""
    with language(lang):
        limits = checked_span(xlim, "xlim"), checked_span(ylim, "ylim")
        titled = models if isinstance(models, Mapping) else {say(type(models).__name__): models}
        if not titled or not all(hasattr(model, "predict") for model in titled.values()):
            raise ValueError("models must be a fitted classifier, or {title: classifier}")
        plane = plane_of(next(iter(titled.values())), X, y, columns)
        if plane.rows:
            usual = [padded(min(xs), max(xs), 0.07) for xs in zip(*(x for x, _ in plane.rows))]
        elif not all(limits):
            every = zip(*(View(model, plane).usual_spans() for model in titled.values()))
            usual = [(min(own)[0], max(high for _, high in own)) for own in every]
        return panels(titled, plane, *(given or usual[axis] for axis, given in enumerate(limits)))


def panels(titled: Mapping[str, Any], plane: Plane, x_span: Span, y_span: Span) -> Picture:
    side, margin = 400 if len(titled) == 1 else 260, room_for_y_axis(*y_span)
    across, up = (clipped(column_name(each), side // 7) for each in plane.names)
    square = Square(Scale(*x_span, 0, side), Scale(*y_span, side, 0), plane, titled.values())
    chart = Chart(square.x, square.y)
    for n, (title, model) in enumerate(titled.items()):
        row, column = divmod(n, ACROSS)
        left, top = margin + column * (side + GAP), TOP + row * (side + TOP + 36)
        chart.x, chart.y = Scale(*x_span, left, left + side), Scale(*y_span, top + side, top)
        chart.heading(str(title), side, left, top - 10)
        chart.x_axis(across, ticks(*x_span, 8), grid=False)
        chart.y_axis("" if column else up, ticks(*y_span, 8), grid=False)
        box = {"x": left, "y": top, "width": side, "height": side}
        chart.add(tag("svg", "\n".join(square.layers(model)), **box))  # which clips them
        chart.add(tag("rect", "", **box, fill="none", stroke=MUTED))
    chart.legend += square.legend()
    title = say("Decision regions over {0} and {1}", *map(column_name, plane.names))
    return chart.picture(title, margin + min(len(titled), ACROSS) * (side + GAP) - GAP + MARGIN)


class Square:
    """The inside of the panels. They share their rows, and a style for each class and decision."""

    def __init__(self, x: Scale, y: Scale, plane: Plane, models: Iterable[object]) -> None:
        self.x, self.y, self.plane, rows = x, y, plane, plane.rows
        drawn = Random(0).sample(rows, MOST_POINTS) if len(rows) > MOST_POINTS else rows
        self.points = grouped([c for _, c in drawn], pixels(x, y, [point for point, _ in drawn]))
        classes = {c for model in models for c in listed(getattr(model, "classes_", ()))}
        self.styles = {c: k for k, c in enumerate(ordered(classes | self.points.keys()))}
        self.extras: list[tuple[str, str]] = []  # the legend of what the panels turn out to draw

    def decide(self, view: View, spots: list[Point]) -> list[int]:
        """The style of the decision at each pixel."""
        found = view.decisions([(self.x.value(u), self.y.value(v)) for u, v in spots])
        return [BLANK if d is None else self.styles.setdefault(d, len(self.styles)) for d in found]

    def layers(self, model: Any) -> Iterator[str]:
        view, side = View(model, self.plane), self.x.end
        loops, borders = outlines(partial(self.decide, view), side)
        if loops.pop(BLANK, None):
            self.extras.append(("", say("white: every class has density 0")))
        yield from (area(loops[k], colour(k), TINT) for k in sorted(loops))
        for c, points in view.ellipses():
            yield stroke([pixels(self.x, self.y, points)], colour(self.styles[c]), 1.2)
            ring = tag("ellipse", cx=13, cy=7, rx=10, ry=6, fill="none", stroke=MUTED)
            self.extras.append((ring, say("2σ from the mean")))
        yield from (markers(self.styles[c], points) for c, points in self.points.items())
        if hasattr(model, "loss_matrix"):
            without_loss = partial(self.decide, View(model.estimator_, self.plane))
            yield stroke(outlines(without_loss, side).borders, INK, 1.2, "4 3")
            dashes = stroke([[(1, 7), (26, 7)]], INK, 1.2, "4 3")
            self.extras.append((dashes, say("boundary without the loss")))
        yield stroke(borders, INK, 1.2)
        if len(self.styles) > 3:  # more pale tints than this can look alike, so name the regions
            steps = evenly_spaced(0.075 * side, 0.925 * side, 17)
            spots = [(u, v) for u in steps for v in steps]
            for k, own in grouped(self.decide(view, spots), spots).items():
                if k != BLANK:
                    u, v = min(own, key=partial(dist, middle(own)))
                    yield text(u, v + 4, clipped(name(list(self.styles)[k]), 12), "middle", **HALO)

    def legend(self) -> Iterator[tuple[str, str]]:
        for c, k in self.styles.items():
            yield swatch(colour(k), TINT) + markers(k, [(13, 7)]) * (c in self.points), name(c)
        yield from self.extras
        if (n := len(self.plane.rows)) > MOST_POINTS:
            yield "", say("{0} of {1} rows are drawn", f"{MOST_POINTS:,}", f"{n:,}")


def markers(k: int, points: Iterable[Point]) -> str:
    d = "".join(dict.fromkeys(trace([point]) + SHAPES[k % len(SHAPES)] for point in points))
    return tag("path", d=d, fill=colour(k), stroke="#fff", stroke_width=0.5)
