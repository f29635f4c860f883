"""Discrete attributes: P(xᵢ|c) is how often class c has the value xᵢ, (7.17) and (7.20)."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

from ..jsonvalues import JSON, items
from ..maths.bayes import log_probability, log_product
from ..maths.estimation import smoothed
from ..maths.vectors import Vector, picker
from .base import Column, Entries, Label, Likelihood, Row, Settings, Support, Value, WeightedColumn
from .counts import Counts, count
from .factors import UNSEEN, Evidence, Ratio, Skipped, ratio
from .logtables import ClassTable, LogTable, faster_by_class, look_up


def frequency_table(
    counts: Counts, classes: Sequence[Label], values: Collection[Value], alpha: float
) -> LogTable:
    """x → ln P(x|c) in each class, by (7.20). `values` are the attribute's Nᵢ values."""
    by_class = list(map(counts.of, classes))  # |D_c,x| for each value x, and |D_c|
    n_values = len(values)

    def log_conditionals(x: Value) -> Vector:
        return [
            log_probability(smoothed(n.get(x, 0), total, alpha, n_values)) for n, total in by_class
        ]

    return LogTable(values, log_conditionals, len(classes), [n for n, _ in by_class])


class Categorical(Likelihood):
    name = "categorical"
    takes = "categories"
    factor_kinds = ["category"]

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self.counts = [Counts() for _ in columns]

    def add(self, label: Label, columns: Sequence[WeightedColumn]) -> None:
        for counts, (values, weights) in zip(self.counts, columns):
            seen = count(values, weights)
            seen.pop(None, None)  # a missing cell is not a value
            counts.add(label, seen)

    def estimate(self, classes: Sequence[Label], settings: Settings) -> Categorical:
        self.classes, self.settings = classes, settings
        self.tables = list(map(self.table, self.columns, self.counts))
        return self

    def table(self, column: Column, counts: Counts) -> LogTable:
        """xᵢ → ln P(xᵢ|c) in each class, for one column."""
        declared = self.settings.categories.get(column)
        values = {*counts.values, *declared} if declared else counts.values
        return frequency_table(counts, self.classes, values, self.settings.alpha_of(column))

    def log_likelihoods(self, rows: Sequence[Row]) -> Iterable[Vector]:
        """式23: ln P(x|c) = Σᵢ ln P(xᵢ|c). Each cell xᵢ is looked up in the table of column i."""
        if faster_by_class(rows, self.classes):
            return self.class_by_class(rows)
        return [log_product(map(look_up, self.tables, x)) for x in rows]

    def class_by_class(self, rows: Sequence[Row]) -> Iterable[Vector]:
        """Only for speed: the same sums, computed for one class at a time."""
        by_class = [[ClassTable(each, k) for each in self.tables] for k in range(len(self.classes))]
        return zip(*[[sum(map(look_up, tables, x)) for x in rows] for tables in by_class])

    # Joining and splitting.

    def merge(self, other: Categorical) -> None:
        for mine, theirs in zip(self.counts, self.reorder(other.columns)(other.counts)):
            mine.merge(theirs)

    def changed_by(self, other: Categorical) -> Iterator[Entries]:
        return chain.from_iterable(map(Counts.changed_by, self.counts, other.counts))

    def marginal(self, positions: Sequence[int]) -> Categorical:
        columns, counts, tables = map(picker(positions), (self.columns, self.counts, self.tables))
        return self.copy(columns=columns, counts=counts, tables=tables)

    @classmethod
    def join(cls, parts: Sequence[Categorical]) -> list[Categorical]:
        columns = [part.columns[0] for part in parts]
        return [parts[0].copy(columns=columns, counts=[part.counts[0] for part in parts])]

    # Showing the working.

    def support(self) -> Support:
        return Support(self.tables[0].known, [self.counts[0].of(c)[0] for c in self.classes])

    def term(self, k: int, value: Value, kind: str) -> tuple[float, Ratio]:
        seen, total = self.counts[0].of(self.classes[k])
        alpha = self.settings.alpha_of(self.columns[0])
        term = ratio(seen.get(value, 0), total, alpha, len(self.tables[0].known))
        return log_probability(term.probability), term

    def factors(self, row: Row) -> Iterator[Evidence]:
        for j, value in enumerate(row):
            if value in self.tables[j].known:
                yield self.marginal([j]).factor(value)
            else:
                yield Skipped("category", self.columns[j], value, UNSEEN)

    # Saving.

    def state(self, classes: Sequence[Label]) -> JSON:
        return [counts.state(classes) for counts in self.counts]

    def restore(self, classes: Sequence[Label], state: JSON) -> None:
        for counts, entry in zip(self.counts, items(state, len(self.columns))):
            counts.restore(classes, entry)
