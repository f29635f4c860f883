"""Counting, for the likelihoods of categories and of words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from math import isclose
from operator import length_hint
from typing import Optional

from ..jsonvalues import JSON, decode_counts, encode_counts, field, items, number
from ..maths.vectors import Vector, Weights, dot
from .base import Entries, Label, Value

# A bag of words is one text, or one row of counts. It has three parts: its words; how often each
# occurs, or None if each entry occurs once; and the words whose count is missing.
Bag = tuple[Sequence[Value], Optional[Vector], Collection[Value]]
FEW_VALUES = 15  # so few are counted faster by a loop than by a Counter


def count(values: Iterable[Value], weights: Iterable[float] | None) -> dict[Value, float]:
    """How often each value occurs.

    >>> count("aba", [1, 2, 4])
    {'a': 5, 'b': 2}
    """
    if weights is None and length_hint(values, FEW_VALUES + 1) > FEW_VALUES:  # or of unknown length
        return Counter(values)  # type: ignore[return-value]
    counts: dict[Value, float] = {}
    for value, weight in zip(values, weights or repeat(1)):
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
    if are_rows_of_a_table(bags):  # add up each column
        return dict(zip(words[0], [dot(weights, x) if weights else sum(x) for x in zip(*times)]))
    if weights:
        times = tuple([weight * n for n in row] for weight, row in zip(weights, times))
    return count(chain.from_iterable(words), chain.from_iterable(times))


def are_rows_of_a_table(bags: Sequence[Bag]) -> bool:
    """True if all the bags hold counts, and share one list of words: the table's columns."""
    columns, times, _ = bags[0]
    return times is not None and all(words is columns for words, _, _ in bags)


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
        yield self.by_class, other.by_class
        yield self.totals, other.totals
        yield self.values, other.values
        for label, counts in other.by_class.items():
            yield self.by_class.get(label, {}), counts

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
