"""One column's distribution in each class: curves for a measurement, bars for anything else."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import count
from math import exp

from ..errors import show
from ..explain.columns import ColumnView
from ..explain.factors import Factor
from ..explain.kinds import feature
from ..explain.model import Fitted, fitted, with_rows
from ..explain.phrases import language, say
from ..explain.ranking import ranked
from ..explain.summary import table
from ..explain.wording import column_name, figure, name
from ..likelihoods.base import Column, Label
from .axes import Scale, Span, checked_span, padded, ticks, usual_span, x_axis
from .chart import Chart, evenly_spaced
from .legend import COLOURS, colour, legend, swatch
from .svg import MARGIN, MUTED, Picture, heading, picture, tag, text, text_width

MOST_BARS, PITCH, PLOT, TOP = 36, 13, 460, 46


def distributions(
    model: object, column: Column, *, xlim: object = None, lang: str = "en"
) -> Picture:
    """P(xᵢ|c) for each class. In a model of words, `column` is a word."""
    with language(lang):
        return draw(model, column, checked_span(xlim, "xlim"))


def draw(model: object, column: Column, xlim: Span | None) -> Picture:
    estimates = fitted(model)
    shown = {k: estimates.classes[k] for k in with_rows(estimates)}
    title, most = say("{0} in each class", column_name(column)), max(2, MOST_BARS // len(shown))
    if xlim and (estimates.whole_row or column_of(estimates, column).takes != "numbers"):
        raise ValueError(f"xlim is for a column of numbers, unlike {show(column)}")
    if estimates.whole_row:
        whole = estimates.columns[None]
        if column not in whole.support().values:
            raise ValueError(f"{show(column)} is not in the model's vocabulary")
        return bars(title, [whole.factor(column, kind) for kind in whole.factor_kinds], shown)
    likelihood = column_of(estimates, column)
    if column in estimates.unused:
        raise ValueError(f"column {show(column)} has no density: {estimates.unused[column]}")
    support = likelihood.support()
    if likelihood.takes == "numbers" and not support.ranges:
        raise ValueError(f"to be drawn, the distributions of {show(column)} need ppf or icdf")
    if not support.discrete:
        span = xlim or padded(*usual_span([support.ranges[k] for k in shown]), 0.02)
        chart = Chart(likelihood, dict.fromkeys(shown, 1), span, TOP)
        return chart.picture(title, say("density p(x|c)"))
    if support.ranges:  # whole numbers: all of them, or a few across each class's range
        low, high = xlim or (min(support.ranges)[0], max(end for _, end in support.ranges))
        values = set(range(round(low), round(high) + 1)[: most + 1])
        if len(values) > most:
            ranges = [xlim] if xlim else [support.ranges[k] for k in shown]
            steps = max(2, most // len(ranges) - 1)
            values = {round(x) for each in ranges for x in evenly_spaced(*each, steps)}
            title = say("{0}: {1}", title, say("some of its values"))
        return bars(title, list(map(likelihood.factor, sorted(values))), shown)
    telling = ranked([likelihood], list(shown))
    if not telling:
        raise ValueError(f"column {show(column)} had no values in training")
    if len(telling) > most:
        counts = most, f"{len(telling):,}"
        if likelihood.takes == "text":
            title = say("{0}: {1}", title, say("the {0} most telling of {1} words", *counts))
        else:
            title = say("{0}: {1}", title, say("the {0} most telling of {1} values", *counts))
    return bars(title, table(likelihood, telling[:most]), shown)


def column_of(model: Fitted, name: Column) -> ColumnView:
    if name not in (names := list(model.columns)):
        raise ValueError(f"the model has no column {show(name)}; it has {show(names, 200)}")
    return model.columns[name]


def bars(title: str, factors: Sequence[Factor], shown: dict[int, Label]) -> Picture:
    """A group of bars for each value. Each bar names its class, since colours may repeat."""
    captions = [feature(f) if f.column is None else name(f.value) for f in factors]
    left = MARGIN + max(map(text_width, captions)) + 8
    highest = max(exp(factor.logs[k]) for factor in factors for k in shown)
    x = Scale(0, highest or 1, left, left + PLOT)
    group = PITCH * (len(shown) + 1)
    bottom = TOP + group * len(factors)
    width = x.end + 70 + max(text_width(name(c)) for c in shown.values()) + MARGIN
    parts = [heading(MARGIN, 28, title, width)]
    parts += x_axis(x, TOP, bottom, ticks(x.low, x.high), say("probability P(x|c)"))
    for top, caption, factor in zip(count(TOP, group), captions, factors):
        parts.append(text(left - 8, top + group / 2 + 4, caption, "end"))
        for y, (k, c) in zip(count(top + PITCH / 2, PITCH), shown.items()):
            p = exp(factor.logs[k])
            end, label = x.pixel(p), f"{name(c)}: {figure(p)}"
            parts.append(tag("rect", x=left, y=y, width=end - left, height=11, fill=colour(k)))
            parts.append(text(end + 5, y + 10, label, font_size=11, fill=MUTED))
    if len(shown) > len(COLOURS):
        return picture(title, width, bottom + 36 + MARGIN, parts)
    entries = [(partial(swatch, k), name(c)) for k, c in shown.items()]
    key, height = legend(entries, bottom + 46, width)
    return picture(title, width, height, parts + key)
