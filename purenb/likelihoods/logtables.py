"""Tables of ln P(value|c). An entry is computed when it is first needed, and then kept.

This file is only for speed. The formulas are in the likelihoods that use it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence, Sized

from ..maths.vectors import Vector
from .base import Value

MOST_LOGS = 2_000_000  # that a table keeps, so that memory does not grow to words × classes
FEW_ENTRIES = 100  # so few are quick to compute one at a time
look_up = dict.__getitem__  # look_up(table, value) is table[value]


class LogTable(dict[Value, Vector]):
    """value → one logarithm for each class, from `compute(value)`.

    A table of words is large. It is given its `sources`: all the mappings in which `compute` looks
    a word up. With them it can compute many entries at once.
    """

    __slots__ = ("compute", "known", "no_evidence", "sources")

    def __init__(
        self,
        values: Collection[Value],
        compute: Callable[[Value], Vector],
        n_classes: int,
        sources: Collection[Mapping[Value, float]] = (),
    ) -> None:
        self.known, self.compute, self.sources = values, compute, sources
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
        """A twentieth of the table is in use already, and all of it would fit."""
        fits = len(self.known) * len(self.no_evidence) <= MOST_LOGS
        return bool(self.sources) and fits and len(self) > len(self.known) / 20

    def fill(self) -> None:
        """Compute every entry. Most words are rare, so many have equal counts and share one."""
        counts = list(zip(*[map(source.get, self.known) for source in self.sources]))
        examples = dict(zip(counts, self.known))
        entries = dict(zip(examples, map(self.compute, examples.values())))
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
