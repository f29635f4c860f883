"""One column in each class: curves for a measurement, and bars for anything else.

`decision` draws the same curves, weighted by the priors, with the thresholds and the errors.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from math import exp

from ..analysis import prior_of, thresholds_text, uncalibrated
from ..errors import show
from ..explain.columns import ColumnView
from ..explain.factors import Factor
from ..explain.kinds import feature
from ..explain.model import Fitted, fitted, loss_of, with_rows
from ..explain.phrases import language, say
from ..explain.ranking import ranked
from ..explain.summary import table
from ..explain.wording import column_name, figure, name
from ..likelihoods.base import Column, Label
from ..maths.vectors import Vector
from ..one_column import OneColumn
from .chart import COLOURS, MARGIN, Chart, Scale, colour, pixels, room_for_y_axis, swatch, ticks
from .spans import Span, checked_span, evenly_spaced, padded, usual_span
from .svg import INK, MUTED, Picture, Point, area, stroke, text, text_width

DASHES = ("", "7 3", "2 2.5", "9 3 2 3", "14 4")
MOST_BARS = 36
PITCH, TOP = 13, 46  # pixels from one bar to the next, and above the plot
SHADE = 0.3  # the opacity of a shaded area


def distributions(
    model: object, column: Column, *, xlim: object = None, lang: str = "en"
) -> Picture:
    """P(xᵢ|c) for each class. In a model of words, `column` is a word."""
    with language(lang):
        span, estimates = checked_span(xlim, "xlim"), fitted(model)
        shown = {k: estimates.classes[k] for k in with_rows(estimates)}
        title = say("{0} in each class", column_name(column))
        view = column_of(estimates, None if estimates.whole_row else column)
        support = view.support()
        if span and view.takes != "numbers":
            raise ValueError(f"xlim is for a column of numbers, unlike {show(column)}")
        if estimates.whole_row:
            if column not in support.values:
                raise ValueError(f"{show(column)} is not in the model's vocabulary")
            return bars(title, [view.factor(column, kind) for kind in view.factor_kinds], shown)
        if column in estimates.unused:
            raise ValueError(f"column {show(column)} has no density: {estimates.unused[column]}")
        if view.takes == "numbers" and not support.ranges:
            raise ValueError(f"to be drawn, the distributions of {show(column)} need ppf or icdf")
        if support.discrete:
            factors, note = values_to_draw(view, list(shown), span)
            return bars(say("{0}: {1}", title, note) if note else title, factors, shown)
        span = span or padded(*usual_span([support.ranges[k] for k in shown]), 0.02)
        return Curves(view, dict.fromkeys(shown, 1), span, say("density p(x|c)"), TOP).finish(title)


def decision(
    model: object, column: Column = None, *, xlim: object = None, lang: str = "en"
) -> Picture:
    """The decision that a model takes from this continuous column alone."""
    with language(lang):
        span, estimates = checked_span(xlim, "xlim"), uncalibrated(model)
        if column is None and len(estimates.columns) == 1:
            [column] = estimates.columns
        decisions, loss = loss_of(model)
        has_loss = hasattr(model, "loss_matrix")
        rule = OneColumn(column_of(estimates, column), prior_of(estimates), loss)
        low, high = span or span_with_a_threshold(rule)
        ends = [low, *(x for x in rule.thresholds if low < x < high), high]
        chart = Curves(rule.column, rule.possible, ends, "P(c) p(x|c)", 80)
        for start, end in zip(ends, ends[1:]):
            i = rule.decide((start + end) / 2)
            # A class is shaded where another decision would suit it better.
            mistaken = [k for k in rule.possible if loss[i][k] > min(costs[k] for costs in loss)]
            chart.region(start, end, name(decisions[i]), mistaken)
        visible_first = sorted(rule.thresholds, key=lambda x: not low < x < high)
        facts = [thresholds_text(visible_first if len(visible_first) > 4 else rule.thresholds, 4)]
        with suppress(ValueError):  # a density whose area is not 1 can still be drawn
            risk = figure(rule.risk())
            error = say("Bayes error of this column: {0}", risk)
            facts.append(say("Bayes risk of this column: {0}", risk) if has_loss else error)
        chart.add(text(MARGIN, 47, say("; ").join(facts), fill=MUTED))
        shaded = say("shaded: the losses") if has_loss else say("shaded: the errors")
        chart.legend.append((swatch(MUTED, SHADE), shaded))
        return chart.finish(say("The decision on {0}", column_name(column)))


def column_of(model: Fitted, name: Column) -> ColumnView:
    if name not in (names := list(model.columns)):
        raise ValueError(f"the model has no column {show(name)}; it has {show(names, 200)}")
    return model.columns[name]


def span_with_a_threshold(rule: OneColumn) -> Span:
    """If no threshold is in the usual span, widen it to show the nearest."""
    low, high = usual_span([rule.support.ranges[k] for k in rule.possible])
    if not rule.thresholds or any(low < x < high for x in rule.thresholds):
        return (low, high) if low < high else padded(low, high, 0)
    nearest = min(rule.thresholds, key=lambda x: abs(x - (low + high) / 2))
    return padded(min(low, nearest), max(high, nearest), 0.1)


class Curves(Chart):
    """A curve for each class k: its weight times its density. It is also computed at `ends`."""

    def __init__(
        self, column: ColumnView, weights: Mapping[int, float], ends: Vector, title: str, top: int
    ) -> None:
        ranges, low, high = column.support().ranges, ends[0], ends[-1]
        self.is_cut = any(ranges[k][0] < low or ranges[k][1] > high for k in weights)
        self.curves: dict[int, list[Point]] = {}
        for k, weight in weights.items():
            # Each is also sampled over its own range, so that a narrow peak is never stepped over.
            xs = {*evenly_spaced(low, high), *evenly_spaced(*ranges[k]), *ends}
            inside = sorted(x for x in xs if low <= x <= high)
            self.curves[k] = [(x, weight * exp(column.log_density(k, x))) for x in inside]
        highest = 1.05 * max(y for points in self.curves.values() for _, y in points) or 1
        left = room_for_y_axis(0, highest)
        super().__init__(Scale(low, high, left, left + 540), Scale(0, highest, top + 240, top))
        self.y_axis(title, ticks(0, highest))
        self.x_axis(column_name(column.name), ticks(low, high, 9))
        self.legend += [(curve(k, [(0, 7), (26, 7)]), name(column.classes[k])) for k in weights]

    def region(self, start: float, end: float, decided: str, shaded: Sequence[int]) -> None:
        """The range of one decision: its name, its threshold, and the areas under some curves."""
        for k in shaded:
            part = [(x, y) for x, y in self.curves[k] if start <= x <= end]
            outline = pixels(self.x, self.y, [(start, 0), *part, (end, 0)])
            self.add(area([outline], colour(k), SHADE))
        a, b, top = self.x.pixel(start), self.x.pixel(end), self.y.end
        if labels := [s for s in (say("decide {0}", decided), decided) if text_width(s) < b - a]:
            self.add(text((a + b) / 2, top - 8, labels[0], "middle"))
        if start > self.x.low:
            self.add(stroke([[(a, top - 20), (a, self.y.start)]], INK, dash="4 3"))

    def finish(self, title: str) -> Picture:
        self.add(*(curve(k, pixels(self.x, self.y, points)) for k, points in self.curves.items()))
        if self.is_cut:
            self.legend.append(("", say("the curves go on beyond this range")))
        self.heading(title, width := self.x.end + 2 * MARGIN)
        return self.picture(title, width)


def curve(k: int, points: Sequence[Point]) -> str:
    return stroke([points], colour(k), 2, DASHES[k % len(DASHES)])


def values_to_draw(
    column: ColumnView, shown: list[int], xlim: Span | None
) -> tuple[list[Factor], str]:
    """The values that get bars, and words that say so if some are left out."""
    most = max(2, MOST_BARS // len(shown))
    if ranges := column.support().ranges:  # whole numbers: all, or a few across each class's range
        low, high = map(round, xlim or (min(ranges)[0], max(end for _, end in ranges)))
        if high - low < most:
            return list(map(column.factor, range(low, high + 1))), ""
        ranges = [xlim] if xlim else [ranges[k] for k in shown]
        steps = max(2, most // len(ranges) - 1)
        some = {round(x) for each in ranges for x in evenly_spaced(*each, steps)}
        return list(map(column.factor, sorted(some))), say("some of its values")
    if not (telling := ranked([column], shown)):
        raise ValueError(f"column {show(column.name)} had no values in training")
    note = say("the {0} most telling of {1} values", most, f"{len(telling):,}")
    if column.takes == "text":
        note = say("the {0} most telling of {1} words", most, f"{len(telling):,}")
    return table(column, telling[:most]), note if len(telling) > most else ""


def bars(title: str, factors: Sequence[Factor], shown: dict[int, Label]) -> Picture:
    """A group of bars for each value. Each bar names its class, since colours may repeat."""
    captions = [feature(f) if f.column is None else name(f.value) for f in factors]
    left, group = MARGIN + text_width(*captions) + 8, PITCH * (len(shown) + 1)
    highest = max(exp(factor.logs[k]) for factor in factors for k in shown) or 1
    chart = Chart(Scale(0, highest, left, left + 460), Scale(0, 1, TOP + group * len(factors), TOP))
    width = chart.x.end + 70 + text_width(*map(name, shown.values())) + MARGIN
    chart.heading(title, width)
    chart.x_axis(say("probability P(x|c)"), ticks(0, highest))
    for top, caption, factor in zip(count(TOP, group), captions, factors):
        chart.add(text(left - 8, top + group / 2 + 4, caption, "end"))
        for y, (k, c) in zip(count(top + PITCH / 2, PITCH), shown.items()):
            end = chart.bar(y, 11, p := exp(factor.logs[k]), colour(k))
            chart.add(text(end + 5, y + 10, f"{name(c)}: {figure(p)}", font_size=11, fill=MUTED))
    if len(shown) <= len(COLOURS):
        chart.legend += [(swatch(colour(k)), name(c)) for k, c in shown.items()]
    return chart.picture(title, width)
