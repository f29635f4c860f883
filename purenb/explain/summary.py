"""What a model has learned, as data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, count
from math import exp, inf
from typing import Any

from ..classifiers.counts import ordered
from ..classifiers.multivariate import MultivariateEstimate
from ..inputs.parameters import how_many
from ..maths.vectors import Label
from .attributes import Attribute, Categories, Coins, Measurement, Words, joint_evidence
from .document import Document
from .factors import Factor, Skipped, Telling, log_ratio
from .forms import Displayed
from .reading import attributes, has_rows, our_classifier, prior_factor, variance_settings

FEW_CLASSES = 4  # whose tables fit side by side, with their counts


@dataclass(frozen=True, repr=False)
class Summary(Displayed):
    """`telling` ranks every feature. `tables` holds the probabilities of the first of them."""

    model: str
    classes: Sequence[Label]
    size: float  # |D|
    prior: Factor
    telling: Sequence[Telling]
    tables: Sequence[Factor]
    skipped: Sequence[Skipped]
    variance_settings: Mapping[str, float]
    lines: int  # of each table, at most

    def document(self) -> Document:
        from .tables import summary_document

        return summary_document(self)


def summarise(model: Any, lines: int | None = None) -> Summary:
    """A model's tables, each cut to its `lines` most telling features if it is long."""
    model = our_classifier(model)
    training, estimates = model._trained(), model._estimates()
    classes, known = estimates.classes, has_rows(model)
    found = attributes(model)
    telling = ranked(found, classes, known)
    if lines is None:
        lines = 20 if len(classes) <= FEW_CLASSES else 10
        lines *= 2 if len(telling) <= 2 * lines else 1  # a table that nearly fits is shown whole
    chosen = first_of_each_kind(telling, how_many(lines, "lines"))
    tables = [factor for each in found for factor in table(each, chosen.get(each.column, []))]
    if isinstance(estimates.likelihood, MultivariateEstimate):
        shown = {factor.column for factor in tables}
        x = [0.0 if name in shown else None for name in training.names]
        joint = joint_evidence(estimates.likelihood, training.names, x, known)
        tables += [each for each in joint if isinstance(each, Factor)]
    skipped = [
        Skipped("density", each.column, None, each.unused)
        for each in found
        if isinstance(each, Measurement) and each.unused
    ]
    return Summary(
        type(model).__name__,
        list(classes),
        sum(training.counts.values()),
        prior_factor(model),
        telling,
        tables,
        skipped,
        variance_settings(model),
        lines,
    )


def ranked(
    found: Sequence[Attribute], classes: Sequence[Label], known: Sequence[bool]
) -> list[Telling]:
    """Every feature, by the ratio of its largest likelihood to its smallest.

    Classes with no rows take no part. Of two equal ratios, the commoner feature comes first.
    """
    among, labels = list(compress(count(), known)), list(compress(classes, known))
    telling, order = [], []
    for attribute in found:
        for kind, value, logs in attribute.contrasts(among):
            high, low = max(logs), min(logs)
            gap = log_ratio(high, low)
            pair = labels[logs.index(high)], labels[logs.index(low)]
            ratio = exp(gap) if gap < 709 else inf
            telling.append(Telling(kind, attribute.column, value, *pair, ratio, gap))
            order.append((-round(gap, 10), -round(high, 10)))  # rounding must not break a tie
    return [telling[i] for i in sorted(range(len(order)), key=order.__getitem__)]


def first_of_each_kind(telling: Sequence[Telling], most: int) -> dict[Any, list[Telling]]:
    """By column. Each kind has its own quota, or a text's words would crowd out the rest."""
    taken: Counter[str] = Counter()
    chosen: dict[Any, list[Telling]] = {}
    for each in telling:
        kind = "present" if each.kind == "absent" else each.kind
        if taken[kind] < most:
            taken[kind] += 1
            chosen.setdefault(each.column, []).append(each)
    return chosen


def table(attribute: Attribute, mine: Sequence[Telling]) -> Iterator[Factor]:
    """These lines of an attribute's table."""
    if isinstance(attribute, Coins):
        return (attribute.factor(each.value, each.kind) for each in mine)
    values = [each.value for each in mine]
    by_value = isinstance(attribute, Categories) and not isinstance(attribute, Words)
    return map(attribute.factor, ordered(values) if by_value else values)
