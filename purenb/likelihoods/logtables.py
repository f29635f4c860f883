"""Tables of ln P(value|c). An entry is computed when it is first needed, and then kept.

The formula is in `frequency_table`. The rest of this file is only for speed.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence, Sized

from ..maths.bayes import log_probability
from ..maths.estimation import smoothed
from ..maths.vectors import Vector
from .base import Label, Value
from .counts import Counts

MOST_LOGS = 2_000_000  # that a table keeps, so that memory does not grow to words × classes
look_up = dict.__getitem__  # look_up(table, value) is table[value]


def frequency_table(
    counts: Counts, classes: Sequence[Label], values: Collection[Value], alpha: float
) -> LogTable:
    """value → ln P(value|c) in each class, by (7.20). `values` are the attribute's Nᵢ values."""
    n_values = len(values) or 1
    by_class = []
    for c in classes:
        n, total = counts.of(c)  # |D_c,x| for each value x, and |D_c|
        # Most classes never have most words, so the result for a count of 0 is computed just once.
        by_class.append((n, total, log_probability(smoothed(0, total, alpha, n_values))))

    def log_conditionals(x: Value) -> Vector:
        return [
            log_probability(smoothed(n[x], total, alpha, n_values)) if x in n else if_zero
            for n, total, if_zero in by_class
        ]

    return LogTable(values, log_conditionals, len(classes), [n for n, _, _ in by_class])


class LogTable(dict[Value, Vector]):
    """value → one logarithm for each class, from `compute(value)`.

    `sources` are all the mappings in which `compute` looks the value up.
    """

    __slots__ = ("compute", "known", "no_evidence", "sources")

    def __init__(
        self,
        values: Collection[Value],
        compute: Callable[[Value], Vector],
        n_classes: int,
        sources: Collection[Mapping[Value, float]],
    ) -> None:
        self.known, self.compute, self.sources = values, compute, sources
        self.no_evidence = [0.0] * n_classes  # ln 1, for a value that training never saw

    def __missing__(self, value: Value) -> Vector:
        if value not in self.known:
            return self.no_evidence
        if len(self) > 100:
            if len(self) * len(self.no_evidence) > MOST_LOGS:
                self.clear()
            elif len(self.known) < min(20 * len(self), MOST_LOGS / len(self.no_evidence)):
                self.fill()  # so much of the table is in use that this is now the faster way
        logs = self[value] = self.compute(value)
        return logs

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
    return len(classes) == 2 and len(rows) >= 200
