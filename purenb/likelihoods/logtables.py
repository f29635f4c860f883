"""Tables of ln P(value|c). An entry is computed when it is first needed, and then kept.

This file is only for speed. The formulas are in the likelihoods that use it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence, Sized

from ..maths.vectors import Vector
from .base import Value

MOST_LOGS = 2_000_000  # that a table keeps, so that memory does not grow to words × classes
FEW_ENTRIES = 100  # a table this small is never filled at once
look_up = dict.__getitem__  # look_up(table, value) is table[value]


class LogTable(dict[Value, Vector]):
    """value → one logarithm for each class, from `compute(value)`.

    `inputs` has every dict in which `compute` looks a value up. Values with the same counts in each
    of them may share one entry, so none may be left out.
    """

    __slots__ = ("compute", "inputs", "known", "no_evidence")

    def __init__(
        self,
        values: Collection[Value],
        compute: Callable[[Value], Vector],
        n_classes: int,
        inputs: Collection[Mapping[Value, float]],
    ) -> None:
        self.known, self.compute, self.inputs = values, compute, inputs
        self.no_evidence = [0.0] * n_classes  # ln 1, for a value that training never saw

    def __missing__(self, value: Value) -> Vector:
        if value not in self.known:
            return self.no_evidence
        if len(self) * len(self.no_evidence) > MOST_LOGS:
            self.clear()
        elif len(self) > FEW_ENTRIES and self.is_worth_filling():
            self.fill()
        logs = self[value] = self.compute(value)
        return logs

    def is_worth_filling(self) -> bool:
        """True if over 5% of the entries are computed, and the whole table fits in MOST_LOGS."""
        fits = len(self.known) * len(self.no_evidence) <= MOST_LOGS
        return fits and len(self) > len(self.known) / 20

    def fill(self) -> None:
        """Compute every entry. Words with equal counts share one entry, and most words are rare."""
        counts = list(zip(*[map(each.get, self.known) for each in self.inputs]))
        word_with_counts = dict(zip(counts, self.known))
        entries = dict(zip(word_with_counts, map(self.compute, word_with_counts.values())))
        self.update(zip(self.known, map(entries.__getitem__, counts)))

    def by_class(self, values: Sequence[Value]) -> list[list[float]]:
        """The entries for these values, with a row for each class."""
        entries = [self[value] for value in values]
        return [[logs[k] for logs in entries] for k in range(len(self.no_evidence))]


class ClassTable(dict[Value, float]):
    """value → the logarithm that a LogTable has for the class at position k."""

    __slots__ = ("k", "table")

    def __init__(self, table: LogTable, k: int) -> None:
        self.table, self.k = table, k

    def __missing__(self, value: Value) -> float:
        log = self[value] = self.table[value][self.k]
        return log


def faster_by_class(rows: Sized, classes: Sized) -> bool:
    """Is a pass over these rows for each class faster than one pass for all the classes?"""
    return len(classes) == 2 and len(rows) >= 100
