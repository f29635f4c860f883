"""Counting, for the likelihoods of categories and of words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from math import isclose
from typing import Optional

from ..jsonvalues import JSON, decode_counts, encode_counts, field, items, number
from ..maths.bayes import log_probability
from ..maths.estimation import smoothed
from ..maths.vectors import Vector, Weights, dot
from .base import Entries, Label, Value

# A bag of words is one text, or one row of counts. It has three parts: its words; how often each
# occurs, or None if each entry occurs once; and the words whose count is missing.
Bag = tuple[Sequence[Value], Optional[Vector], Collection[Value]]
MOST_LOGS = 2_000_000  # that a table keeps, so that memory does not grow to words × classes


def count(values: Iterable[Value], weights: Iterable[float] | None) -> dict[Value, float]:
    """How often each value occurs.

    >>> count("aba", [1, 2, 4])
    {'a': 5, 'b': 2}
    """
    if weights is None:
        return Counter(values)  # type: ignore[return-value]
    counts: dict[Value, float] = {}
    for value, weight in zip(values, weights):
        counts[value] = counts.get(value, 0) + weight
    return counts


def count_words(bags: Sequence[Bag], weights: Weights) -> dict[Value, float]:
    """How often each word occurs in all the bags together.

    >>> count_words([(["a", "b"], None, []), (["a", "a"], None, [])], weights=[1, 10])
    {'a': 21, 'b': 1}
    """
    if not bags:
        return {}
    words, times, _ = zip(*bags)
    if times[0] is None:  # these are texts, so each word has the weight of its text
        word_weights = weights and chain.from_iterable(map(repeat, weights, map(len, words)))
        return count(chain.from_iterable(words), word_weights)
    if all(each is words[0] for each in words):  # the rows of one table: add up each column
        return dict(zip(words[0], [dot(weights, x) if weights else sum(x) for x in zip(*times)]))
    if weights:
        times = tuple([weight * n for n in row] for weight, row in zip(weights, times))
    return count(chain.from_iterable(words), chain.from_iterable(times))


class Counts:
    """The sufficient statistics of one discrete attribute."""

    def __init__(self) -> None:
        self.by_class: dict[Label, dict[Value, float]] = {}  # |D_c,xᵢ|
        self.totals: dict[Label, float] = {}  # their sum, which is |D_c| if no cell is missing
        self.values: dict[Value, object] = {}  # the keys are the values seen in any class

    def add(self, label: Label, counts: Mapping[Value, float]) -> None:
        if label in self.by_class:
            known = self.by_class[label]
            for value, n in counts.items():
                known[value] = known.get(value, 0) + n
        else:
            self.by_class[label] = dict(counts)
        self.totals[label] = self.totals.get(label, 0) + sum(counts.values())
        self.values.update(counts)

    def merge(self, other: Counts) -> None:
        for label, counts in other.by_class.items():
            self.add(label, counts)

    def changed_by(self, other: Counts) -> Iterator[Entries]:
        yield from [(table, vars(other)[key]) for key, table in vars(self).items()]
        yield from [(self.by_class.get(c, {}), counts) for c, counts in other.by_class.items()]

    def of(self, label: Label) -> tuple[Mapping[Value, float], float]:
        """The counts of one class, and their total."""
        return self.by_class.get(label, {}), self.totals.get(label, 0)

    def state(self, classes: Sequence[Label]) -> JSON:
        return [{**encode_counts(each), "total": total} for each, total in map(self.of, classes)]

    def restore(self, classes: Sequence[Label], state: JSON) -> None:
        for label, entry in zip(classes, items(state, len(classes))):
            total = number(field(entry, "total"), most=1e306)
            self.add(label, decode_counts(entry, total))
            if not isclose(self.totals[label], total, rel_tol=1e-6):
                raise ValueError(f"the counts of class {label!r} do not add up to their total")
            self.totals[label] = total  # rounded as it was, so that predictions are identical


class LogTable(dict[Value, Vector]):
    """value → one logarithm for each class. Each entry is computed when it is first needed."""

    def __init__(
        self, values: Collection[Value], compute: Callable[[Value], Vector], n_classes: int
    ) -> None:
        self.known, self.compute = values, compute
        self.no_evidence = [0.0] * n_classes  # ln 1, for a value that training never saw

    def __missing__(self, value: Value) -> Vector:
        if value not in self.known:
            return self.no_evidence
        if len(self) * len(self.no_evidence) > MOST_LOGS:
            self.clear()
        logs = self[value] = self.compute(value)
        return logs

    def by_class(self, values: Sequence[Value]) -> list[list[float]]:
        """The entries for these values, with a row for each class."""
        entries = [self[value] for value in values]
        return [[logs[k] for logs in entries] for k in range(len(self.no_evidence))]


def frequency_table(
    counts: Counts, classes: Sequence[Label], values: Collection[Value], alpha: float
) -> LogTable:
    """value → ln P(value|c) in each class, by (7.20). `values` are the attribute's Nᵢ values."""
    n_values = len(values) or 1
    by_class = list(map(counts.of, classes))  # |D_c,x| for each value x, and |D_c|
    # Most classes never have most words, so the result for a count of 0 is computed just once.
    log_if_zero = [log_probability(smoothed(0, total, alpha, n_values)) for _, total in by_class]

    def log_conditionals(x: Value) -> Vector:
        return [
            log_probability(smoothed(n[x], total, alpha, n_values)) if x in n else if_zero
            for (n, total), if_zero in zip(by_class, log_if_zero)
        ]

    return LogTable(values, log_conditionals, len(classes))
