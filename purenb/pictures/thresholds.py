"""The decision on one column: each P(c) p(x|c), the thresholds, and the errors shaded."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from ..analysis import prior_of, thresholds_text, uncalibrated
from ..explain.model import loss_of
from ..explain.phrases import language, say
from ..explain.wording import column_name, figure, name
from ..likelihoods.base import Column
from ..one_column import OneColumn
from .axes import Span, checked_span, padded, usual_span
from .chart import Chart
from .columns import column_of
from .legend import colour
from .svg import INK, MUTED, Picture, tag, text, text_width, trace

TOP, SHADE = 80, 0.35


def decision(
    model: object, column: Column = None, *, xlim: object = None, lang: str = "en"
) -> Picture:
    """The decision that a model takes from this continuous column alone."""
    with language(lang):
        return draw(model, column, checked_span(xlim, "xlim"))


def draw(model: object, column: Column, xlim: Span | None) -> Picture:
    estimates, (decisions, loss) = uncalibrated(model), loss_of(model)
    names, prior = list(estimates.columns), prior_of(estimates)
    column = names[0] if column is None and len(names) == 1 else column
    likelihood = column_of(estimates, column)
    rule, has_loss = OneColumn(likelihood, prior, loss), hasattr(model, "decisions_")
    shown, thresholds = rule.possible, rule.thresholds
    facts = [thresholds_text(thresholds, 4)]
    with suppress(ValueError):  # a density whose area is not 1 can still be drawn
        risk = figure(rule.risk())
        error = say("Bayes error of this column {0}", risk)
        facts.append(say("Bayes risk of this column {0}", risk) if has_loss else error)
    low, high = xlim or with_a_threshold(
        usual_span([rule.support.ranges[k] for k in shown]), thresholds
    )
    ends = [low, *(x for x in thresholds if low < x < high), high]
    chart = Chart(likelihood, {k: prior[k] for k in shown}, (low, high), TOP, ends)
    x, y, parts = chart.x, chart.y, []
    for start, end in zip(ends, ends[1:]):
        chosen, a, b = rule.decide((start + end) / 2), x.pixel(start), x.pixel(end)
        for k in shown:
            if loss[chosen][k] > min(costs[k] for costs in loss):  # another decision suits class k
                area = trace(
                    [(a, y.start), *chart.points(k, start, end), (b, y.start)], closed=True
                )
                parts.append(tag("path", d=area, fill=colour(k), opacity=SHADE))
        labels = say("decide {0}", name(decisions[chosen])), name(decisions[chosen])
        for label in [each for each in labels if text_width(each) < b - a][:1]:
            parts.append(text((a + b) / 2, TOP - 8, label, "middle"))
        if start > low:
            line = trace([(a, TOP - 20), (a, y.start)])
            parts.append(tag("path", d=line, stroke=INK, stroke_dasharray="4 3"))
    shaded = say("shaded: the losses") if has_loss else say("shaded: the errors")
    title, subtitle = say("The decision on {0}", column_name(column)), say("; ").join(facts)
    return chart.picture(title, "P(c) p(x|c)", subtitle, parts, [(shade_sample, shaded)])


def with_a_threshold(span: Span, thresholds: Sequence[float]) -> Span:
    """If no threshold is in the span, widen it to show the nearest."""
    low, high = span
    if not thresholds or any(low < x < high for x in thresholds):
        return span if low < high else padded(low, high, 0)
    nearest = min(thresholds, key=lambda x: abs(x - (low + high) / 2))
    return padded(min(low, nearest), max(high, nearest), 0.1)


def shade_sample(x: float, y: float) -> str:
    return tag("rect", x=x - 10, y=y - 7, width=20, height=14, fill=MUTED, opacity=SHADE)
