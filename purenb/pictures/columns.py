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
from .axes import Scale, padded, ticks, x_axis
from .chart import Chart, evenly_spaced
from .legend import COLOURS, colour, legend, swatch
from .svg import MARGIN, MUTED, Picture, heading, picture, tag, text, text_width

MOST_BARS, PITCH, PLOT, TOP = 36, 13, 460, 46


def distributions(model: object, column: Column, *, lang: str = "en") -> Picture:
    """P(xᵢ|c) for each class. In a model of words, `column` is a word."""
    with language(lang):
        return draw(model, column)


def draw(model: object, column: Column) -> Picture:
    estimates = fitted(model)
    shown = {k: estimates.classes[k] for k in with_rows(estimates)}
    title, most = say("{0} in each class", column_name(column)), max(2, MOST_BARS // len(shown))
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
        return curves(title, likelihood, shown)
    if support.ranges:  # whole numbers: all of them, or a few across each class's range
        low, high = min(support.ranges)[0], max(end for _, end in support.ranges)
        values = set(range(round(low), round(high) + 1)[: most + 1])
        if len(values) > most:
            steps = max(2, most // len(shown) - 1)
            values = {round(x) for k in shown for x in evenly_spaced(*support.ranges[k], steps)}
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


def curves(title: str, column: ColumnView, shown: dict[int, Label]) -> Picture:
    # Each curve is sampled over its own range, so that a narrow peak is never stepped over.
    ranges, [kind] = column.support().ranges, column.factor_kinds
    everywhere = evenly_spaced(min(ranges)[0], max(end for _, end in ranges))
    more = [] if kind == "density" else everywhere  # other densities may be high at a range's end
    samples = {k: sorted([*evenly_spaced(*ranges[k]), *more]) for k in shown}
    span = padded(min(map(min, samples.values())), max(map(max, samples.values())), 0.02)
    chart = Chart(column, dict.fromkeys(shown, 1), samples, span, TOP, PLOT + 60)
    return chart.picture(title, say("density p(x|c)"))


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
