"""The decision on one column: each P(c) p(x|c), the thresholds, and the errors shaded."""

from __future__ import annotations

from ..analysis import (
    changes,
    decision_at,
    gaussian_thresholds,
    prior_of,
    thresholds_text,
    uncalibrated,
)
from ..errors import show
from ..explain.factors import Normal
from ..explain.model import loss_of
from ..explain.phrases import language, say
from ..explain.wording import column_name, figure, name
from ..likelihoods.base import Column
from ..likelihoods.boundaries import gaussian_risk
from .chart import Chart, evenly_spaced
from .columns import column_of
from .legend import colour
from .svg import INK, MUTED, Picture, tag, text, text_width, trace

PLOT, TOP, SHADE = 540, 80, 0.35


def decision(model: object, column: Column = None, *, lang: str = "en") -> Picture:
    """The decision that a model takes from this continuous column alone."""
    with language(lang):
        return draw(model, column)


def draw(model: object, column: Column) -> Picture:
    estimates, (decisions, loss) = uncalibrated(model), loss_of(model)
    names, prior = list(estimates.columns), prior_of(estimates)
    column = names[0] if column is None and len(names) == 1 else column
    likelihood = column_of(estimates, column)
    if (support := likelihood.support()).discrete or not support.ranges:
        raise ValueError(f"column {show(column)} has no continuous density to draw")
    has_loss = hasattr(model, "decisions_")
    shown = [k for k, p in enumerate(prior) if p]

    def decide(x: float) -> int:
        return decision_at(prior, likelihood.factor(x).logs, loss)

    ranges = [support.ranges[k] for k in shown]
    low, high = min(ranges)[0], max(end for _, end in ranges)
    grid = sorted(x for ends in [*ranges, (low, high)] for x in evenly_spaced(*ends))
    normals = [term for term in likelihood.factor(low).terms if isinstance(term, Normal)]
    thresholds = gaussian_thresholds(prior, normals, loss) if normals else [*changes(decide, grid)]
    facts = [thresholds_text(thresholds, 4)]
    if normals:
        risk = figure(gaussian_risk(prior, normals, loss, thresholds))
        facts.append(
            say("Bayes risk of this column {0}", risk)
            if has_loss
            else say("Bayes error of this column {0}", risk)
        )

    ends = [low, *(x for x in thresholds if low < x < high), high]
    samples = dict.fromkeys(shown, sorted({*grid, *ends}))
    chart = Chart(likelihood, {k: prior[k] for k in shown}, samples, (low, high), TOP, PLOT)
    x, y, parts = chart.x, chart.y, []
    for start, end in zip(ends, ends[1:]):
        chosen, a, b = decide((start + end) / 2), x.pixel(start), x.pixel(end)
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


def shade_sample(x: float, y: float) -> str:
    return tag("rect", x=x - 10, y=y - 7, width=20, height=14, fill=MUTED, opacity=SHADE)
