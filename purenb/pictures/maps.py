"""Decision regions over two columns, with a panel for each model."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from math import dist
from typing import Any

from ..explain.phrases import language, say
from ..explain.wording import clipped, column_name, name
from ..inputs.cells import listed, ordered
from ..likelihoods.base import Label
from .axes import Scale, Span, checked_span, padded, ticks, x_axis, y_axis, y_title
from .contours import Outlines, middle, outlines
from .legend import Entry, colour, legend, markers, swatch
from .plane import Plane, View
from .svg import INK, MARGIN, MUTED, Picture, Point, heading, picture, tag, text, text_width, trace

ACROSS, GAP, TOP, TINT = 3, 22, 40, 0.2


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
        titled = models if isinstance(models, Mapping) else {say(type(models).__name__): models}
        return draw(titled, X, y, columns, [checked_span(xlim, "xlim"), checked_span(ylim, "ylim")])


def draw(
    titled: Mapping[str, object], X: object, y: object, columns: object, limits: list[Span | None]
) -> Picture:
    if not titled:
        raise ValueError("models is empty")
    for model in titled.values():
        if not hasattr(model, "predict"):
            raise ValueError("models must be a fitted classifier, or {title: classifier}")
    plane = Plane(next(iter(titled.values())), X, y, columns)
    if plane.rows:
        usual = [padded(min(each), max(each), 0.07) for each in zip(*(x for x, _ in plane.rows))]
    elif not all(limits):
        every = zip(*(View(model, plane).usual_spans() for model in titled.values()))
        usual = [(min(own)[0], max(high for _, high in own)) for own in every]
    spans = [given or usual[axis] for axis, given in enumerate(limits)]
    panels = Panels(plane, titled.values(), spans, side=400 if len(titled) == 1 else 260)
    left = 42 + max(text_width(label) for _, label in ticks(*panels.y[:2]))
    parts: list[str] = []
    for n, (title, model) in enumerate(titled.items()):
        down, across = divmod(n, ACROSS)
        corner = left + across * (panels.side + GAP), TOP + down * (panels.side + TOP + 36)
        parts += panels.panel(str(title), model, corner, first=not across)
    width = left + min(len(titled), ACROSS) * (panels.side + GAP) - GAP + MARGIN
    key, height = legend(panels.entries(), corner[1] + panels.side + 46, width)
    title = say("Decision regions over {0} and {1}", *map(column_name, plane.names))
    return picture(title, width, height, parts + key)


class Panels:
    """What the panels share: their scales, their rows, and a style for each class and decision."""

    def __init__(
        self, plane: Plane, models: Iterable[object], spans: list[Span], side: float
    ) -> None:
        self.plane, self.side = plane, side
        self.x, self.y = Scale(*spans[0], 0, side), Scale(*spans[1], side, 0)
        self.points: dict[Label, list[Point]] = {}
        for point, c in plane.sample():
            self.points.setdefault(c, []).append(self.pixel(point))
        classes = {c for model in models for c in listed(getattr(model, "classes_", ()))}
        self.styles = {c: k for k, c in enumerate(ordered(classes | self.points.keys()))}
        self.extras: dict[str, Entry] = {}  # legend entries for what the panels turn out to draw

    def pixel(self, point: Point) -> Point:
        return self.x.pixel(point[0]), self.y.pixel(point[1])

    def style(self, decision: Label) -> int:
        return self.styles.setdefault(decision, len(self.styles))

    def panel(self, title: str, model: object, corner: Point, first: bool) -> Iterator[str]:
        (left, top), side = corner, self.side
        x = self.x._replace(start=left, end=left + side)
        y = self.y._replace(start=top + side, end=top)
        across, up = (clipped(column_name(each), int(side / 7)) for each in self.plane.names)
        yield heading(left, top - 10, title, side)
        yield from x_axis(x, y.start, y.start, ticks(x.low, x.high, 8), across)
        yield from y_axis(y, left, left, [(v, s * first) for v, s in ticks(y.low, y.high, 8)])
        if first:
            yield y_title(y, up)
        inside = "\n".join(self.layers(model))
        yield tag("svg", inside, x=left, y=top, width=side, height=side)  # which clips them
        yield tag("rect", x=left, y=top, width=side, height=side, fill="none", stroke=MUTED)

    def layers(self, model: Any) -> Iterator[str]:
        view = View(model, self.plane)
        areas = self.areas(view)
        for k, loops in sorted(areas.loops.items()):
            yield tag("path", d=closed(loops), fill=colour(k), fill_rule="evenodd", opacity=TINT)
        for c, points in view.ellipses():
            yield ring(closed([list(map(self.pixel, points))]), colour(self.style(c)))
            self.extras["ring"] = ring_sample, say("2σ from the mean")
        yield from (markers(self.style(c), points) for c, points in self.points.items())
        if hasattr(model, "decisions_"):
            yield boundary(self.areas(View(model.estimator_, self.plane)).borders, "4 3")
            self.extras["dashes"] = dashed_sample, say("boundary without the loss")
        yield boundary(areas.borders, None)
        if len(self.styles) > 3:  # more pale tints than this can look alike, so name the regions
            yield from self.captions(view)

    def areas(self, view: View) -> Outlines:
        return outlines(partial(self.decide, view), self.side)

    def decide(self, view: View, pixels: list[Point]) -> list[int]:
        points = [(self.x.value(u), self.y.value(v)) for u, v in pixels]
        return list(map(self.style, view.decisions(points)))

    def captions(self, view: View) -> Iterator[str]:
        steps = [self.side * (n + 0.5) / 20 for n in range(1, 19)]
        spots = [(u, v) for u in steps for v in steps]
        found = self.decide(view, spots)
        for decision, k in self.styles.items():
            if mine := [spot for spot, style in zip(spots, found) if style == k]:
                u, v = min(mine, key=partial(dist, middle(mine)))
                halo = {"stroke": "#fff", "stroke_width": "3", "paint_order": "stroke"}
                yield text(u, v + 4, clipped(name(decision), 12), "middle", **halo)

    def entries(self) -> Iterator[Entry]:
        for c, k in self.styles.items():
            yield partial(class_sample, k, c in self.points), name(c)
        yield from self.extras.values()
        if (drawn := sum(map(len, self.points.values()))) < len(self.plane.rows):
            yield (
                lambda x, y: "",
                say("{0} of {1} rows are drawn", f"{drawn:,}", f"{len(self.plane.rows):,}"),
            )


def closed(loops: list[list[Point]]) -> str:
    return "".join(trace(loop, closed=True) for loop in loops)


def boundary(paths: list[list[Point]], dashes: str | None) -> str:
    d = "".join(map(trace, paths))
    return tag("path", d=d, fill="none", stroke=INK, stroke_width=1.2, stroke_dasharray=dashes)


def ring(d: str, stroke: str) -> str:
    return tag("path", d=d, fill="none", stroke=stroke, stroke_width=1.2)


def class_sample(k: int, marked: bool, x: float, y: float) -> str:
    return swatch(k, x, y, TINT) + markers(k, [(x, y)]) * marked


def ring_sample(x: float, y: float) -> str:
    return tag("ellipse", cx=x, cy=y, rx=10, ry=6, fill="none", stroke=MUTED)


def dashed_sample(x: float, y: float) -> str:
    return boundary([[(x - 12, y), (x + 13, y)]], "4 3")
