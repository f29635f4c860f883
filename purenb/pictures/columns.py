"""One column's distribution in each class: curves for a measurement, bars for anything else."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import compress, count
from math import exp
from typing import Any

from ..classifiers.base import Classifier
from ..errors import show
from ..explain.attributes import Attribute, Coins, Measurement, Words
from ..explain.factors import Factor
from ..explain.reading import attributes, has_rows, our_classifier
from ..explain.summary import ranked, table
from ..explain.wording import column_name, feature, figure, name
from ..maths.vectors import Label
from .axes import Scale, padded, ticks, x_axis, y_axis, y_title
from .legend import COLOURS, colour, curve, legend, swatch
from .svg import MARGIN, MUTED, Picture, heading, picture, tag, text, text_width

MOST_BARS, PITCH, PLOT, TOP = 36, 13, 460, 46
REACH = 3.5  # how many σ a curve runs to


def distributions(model: Any, column: Any) -> Picture:
    """P(xᵢ|c) for each class. In a model of words, `column` is a word."""
    model = our_classifier(model)
    classes, known = model._estimates().classes, has_rows(model)
    shown = dict(compress(enumerate(classes), known))
    attribute = find(model, column)
    title = f"{column_name(column)} in each class"
    if isinstance(attribute, Measurement):
        return curves(title, attribute, shown)
    if isinstance(attribute, Coins):
        factors = [attribute.factor(column, kind) for kind in ("present", "absent")]
    elif attribute.column is None:
        factors = [attribute.factor(column)]
    else:
        telling, most = ranked([attribute], classes, known), max(2, MOST_BARS // len(shown))
        factors = list(table(attribute, telling[:most]))
        if not factors:
            raise ValueError(f"column {show(column)} had no values in training")
        if len(telling) > most:
            noun = "words" if isinstance(attribute, Words) else "values"
            title += f": the {most} most telling of {len(telling):,} {noun}"
    return bars(title, factors, shown)


def find(model: Classifier, column: Any) -> Attribute:
    found = attributes(model)
    first = found[0]
    if first.column is None and not isinstance(first, Measurement):
        if column not in (
            first.model.vocabulary if isinstance(first, Coins) else first.table.domain
        ):
            raise ValueError(f"{show(column)} is not in the model's vocabulary")
        return first
    for attribute in found:
        if attribute.column == column:
            return attribute
    names = [attribute.column for attribute in found]
    raise ValueError(f"the model has no column {show(column)}; it has {show(names, 200)}")


def curves(title: str, column: Measurement, shown: dict[int, Label]) -> Picture:
    if column.unused:
        raise ValueError(f"column {show(column.column)} has no density: {column.unused}")
    bells = {k: bell for k in shown if (bell := column.bells[k])}
    # Each curve is sampled on its own scale, so that a narrow peak is never stepped over.
    steps = [REACH * (i / 35 - 1) for i in range(71)]
    samples = {k: [mu + z * sigma for z in steps] for k, (mu, sigma) in bells.items()}
    heights = {k: [exp(column.factor(x).logs[k]) for x in xs] for k, xs in samples.items()}
    low, high = padded(min(map(min, samples.values())), max(map(max, samples.values())), 0.02)
    y = Scale(0, 1.05 * max(map(max, heights.values())), TOP + 240, TOP)
    y_ticks = ticks(y.low, y.high)
    left = 42 + max(text_width(label) for _, label in y_ticks)
    x = Scale(low, high, left, left + PLOT + 60)
    width = x.end + 2 * MARGIN
    parts = [heading(MARGIN, 28, title, width), y_title(y, "density p(x|c)")]
    parts += y_axis(y, x.start, x.end, y_ticks)
    parts += x_axis(x, y.end, y.start, ticks(low, high, 9), column_name(column.column))
    for k in bells:
        parts.append(curve(k, list(zip(map(x.pixel, samples[k]), map(y.pixel, heights[k])))))
    entries = [(partial(curve_sample, k), name(shown[k])) for k in bells]
    key, height = legend(entries, y.start + 46, width)
    return picture(title, width, height, parts + key)


def curve_sample(k: int, x: float, y: float) -> str:
    return curve(k, [(x - 13, y), (x + 13, y)])


def bars(title: str, factors: Sequence[Factor], shown: dict[int, Label]) -> Picture:
    """A group of bars for each value. Each bar names its class, since colours may repeat."""
    captions = [feature(f) if f.column is None else name(f.value) for f in factors]
    left = MARGIN + max(map(text_width, captions)) + 8
    highest = max(factor.terms[k].probability for factor in factors for k in shown)
    x = Scale(0, highest or 1, left, left + PLOT)
    group = PITCH * (len(shown) + 1)
    bottom = TOP + group * len(factors)
    width = x.end + 70 + max(text_width(name(c)) for c in shown.values()) + MARGIN
    parts = [heading(MARGIN, 28, title, width)]
    parts += x_axis(x, TOP, bottom, ticks(x.low, x.high), "probability P(x|c)")
    for top, caption, factor in zip(count(TOP, group), captions, factors):
        parts.append(text(left - 8, top + group / 2 + 4, caption, "end"))
        for y, (k, c) in zip(count(top + PITCH / 2, PITCH), shown.items()):
            p = factor.terms[k].probability
            end, label = x.pixel(p), f"{name(c)}: {figure(p)}"
            parts.append(tag("rect", x=left, y=y, width=end - left, height=11, fill=colour(k)))
            parts.append(text(end + 5, y + 10, label, font_size=11, fill=MUTED))
    if len(shown) > len(COLOURS):
        return picture(title, width, bottom + 36 + MARGIN, parts)
    entries = [(partial(swatch, k), name(c)) for k, c in shown.items()]
    key, height = legend(entries, bottom + 46, width)
    return picture(title, width, height, parts + key)
