"""What a model has learned, as data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, count
from math import exp, inf
from operator import attrgetter
from typing import Any

from ..classifiers.base import Classifier
from ..classifiers.counts import ordered
from ..classifiers.multivariate import MultivariateEstimate
from ..inputs.labels import grouped
from ..inputs.parameters import how_many
from ..maths.vectors import Label
from .attributes import Attribute, Categories, Coins, Measurement, Words, joint_evidence
from .document import Document
from .factors import Factor, Skipped, Telling, log_ratio
from .forms import Displayed
from .reading import attributes, has_rows, our_classifier, prior_factor, variance_settings
from .stages import STAGES

FEW_CLASSES = 4  # whose tables fit side by side, with their counts


@dataclass(frozen=True, repr=False)
class Summary(Displayed):
    """`telling` ranks every feature. `shortlist` and `tables` hold those that are displayed."""

    model: str
    classes: Sequence[Label]
    size: float  # |D|
    prior: Factor
    telling: Sequence[Telling]
    shortlist: Sequence[Telling]
    tables: Sequence[Factor]
    skipped: Sequence[Skipped]
    variance_settings: Mapping[str, float]

    def document(self) -> Document:
        from .tables import summary_document

        return summary_document(self)


def summarise(model: Any, lines: int | None = None) -> Summary:
    """A model's tables, each cut to its `lines` most telling features if it is long."""
    model = our_classifier(model)
    classes, found = model._estimates().classes, attributes(model)
    telling = ranked(found, classes, has_rows(model))
    if lines is None:
        lines = 20 if len(classes) <= FEW_CLASSES else 10
        lines *= 2 if len(telling) <= 2 * lines else 1  # a table that nearly fits is shown whole
    lines = how_many(lines, "lines")
    # A column of many rare values must not fill every line.
    share = lines if len(telling) <= lines else max(lines // len(found), lines // 4, 1)
    eligible = first_of_each(telling, attrgetter("column"), share)
    tabled = first_of_each(eligible, lambda each: STAGES[each.kind], lines)
    skipped = [
        Skipped("density", each.column, None, each.unused)
        for each in found
        if isinstance(each, Measurement) and each.unused
    ]
    return Summary(
        type(model).__name__,
        list(classes),
        sum(model._trained().counts.values()),
        prior_factor(model),
        telling,
        eligible[:lines],
        list(tables(model, found, tabled)),
        skipped,
        variance_settings(model),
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


def first_of_each(
    telling: Sequence[Telling], group: Callable[[Telling], Any], most: int
) -> list[Telling]:
    """The ranking, with at most this many features from each group."""
    taken: Counter[Any] = Counter()
    kept = []
    for each in telling:
        if taken[group(each)] < most:
            taken[group(each)] += 1
            kept.append(each)
    return kept


def tables(
    model: Classifier, found: Sequence[Attribute], features: Sequence[Telling]
) -> Iterator[Factor]:
    """The lines for these features, in the order of the columns; then any full covariance."""
    by_column = grouped([each.column for each in features], features)
    for attribute in found:
        yield from table(attribute, by_column.get(attribute.column, []))
    likelihood, names = model._estimates().likelihood, model._trained().names
    if isinstance(likelihood, MultivariateEstimate):
        origin = [0.0 if name in by_column else None for name in names]  # any x has the same Σ
        joint = joint_evidence(likelihood, names, origin, has_rows(model))
        yield from (each for each in joint if isinstance(each, Factor))


def table(attribute: Attribute, mine: Sequence[Telling]) -> Iterator[Factor]:
    """These lines of an attribute's table."""
    if isinstance(attribute, Coins):
        return (attribute.factor(each.value, each.kind) for each in mine)
    values = [each.value for each in mine]
    by_value = isinstance(attribute, Categories) and not isinstance(attribute, Words)
    return map(attribute.factor, ordered(values) if by_value else values)
