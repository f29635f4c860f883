"""What AODE and TAN share: each attribute depends on the class and on one other, its parent."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import fsum
from typing import TYPE_CHECKING, Any

from ..maths.bayes import log_probability
from ..maths.vectors import Vector, picker
from .base import Column, Label, Likelihood, Row, Support, Value
from .categorical import Categorical, frequency_table
from .counts import Counts
from .factors import UNSEEN, Evidence, Factor, Skipped, Term, ratio
from .logtables import LogTable

if TYPE_CHECKING:
    from typing_extensions import Self

Pairs = Mapping[tuple[Column, Column], Counts]  # of the pairs (xᵢ, xⱼ), with each i and j once


class OneDependence(Likelihood):
    """It does not learn by itself: it is given the counts of single values and of pairs.

    In its methods, i is the position of a parent, j that of a child, and x is a whole row, with
    None for each cell that is missing or was never seen.
    """

    takes = "categories"
    factor_kinds = ["category"]

    def __init__(self, naive: Categorical, pairs: Pairs) -> None:
        self.naive, self.pairs = naive, pairs  # the first has every P(xⱼ|c)
        self.columns, self.classes, self.names = naive.columns, naive.classes, naive.columns
        self.values = [table.known for table in naive.tables]  # the Nⱼ values of each attribute
        self.alphas = list(map(naive.settings.alpha_of, self.names))
        self.positions: Sequence[int] = range(len(self.names))  # of `columns` among `names`
        self.known_counts: dict[tuple[int, int], Counts] = {}

    def log_likelihood(self, x: Row) -> Vector:
        raise NotImplementedError

    def evidence(self, x: Row) -> Iterator[Evidence]:
        raise NotImplementedError

    def counts_given(self, i: int, j: int) -> Counts:
        """|D_c,xᵢ,xⱼ|: the counts of attribute j, with (c, xᵢ) in the place of the class."""
        if (i, j) not in self.known_counts:
            self.known_counts[i, j] = counts = Counts()
            for c, x_i, x_j, n in self.pair_counts(self.names[i], self.names[j]):
                counts.by_class.setdefault((c, x_i), {})[x_j] = n
            counts.totals = {group: fsum(n.values()) for group, n in counts.by_class.items()}
        return self.known_counts[i, j]

    def pair_counts(self, a: Column, b: Column) -> list[tuple[Label, Value, Value, float]]:
        """(class, value of a, value of b, count). Two columns are stored in one order only."""
        if (a, b) not in self.pairs:
            return [(c, x_a, x_b, n) for c, x_b, x_a, n in self.pair_counts(b, a)]
        by_class: Mapping[Label, Mapping[Any, float]] = self.pairs[a, b].by_class
        return [(c, x, y, n) for c, seen in by_class.items() for (x, y), n in seen.items()]

    def table_given(self, i: int, x_i: Value, j: int) -> LogTable:
        """xⱼ → ln P(xⱼ|c, xᵢ) in each class, where P = (|D_c,xᵢ,xⱼ| + α) / (|D_c,xᵢ| + α·Nⱼ)."""
        groups = [(c, x_i) for c in self.classes]
        return frequency_table(self.counts_given(i, j), groups, self.values[j], self.alphas[j])

    def log_likelihoods(self, rows: Sequence[Row]) -> list[Vector]:
        return [self.log_likelihood(self.whole(row)) for row in rows]

    def whole(self, row: Row) -> list[Value]:
        x: list[Value] = [None] * len(self.names)
        for j, cell in zip(self.positions, row):
            if cell in self.values[j]:
                x[j] = cell
        return x

    def marginal(self, positions: Sequence[int]) -> Self:
        pick = picker(positions)
        return self.copy(columns=pick(self.columns), positions=pick(self.positions))

    # Showing the working. A summary ranks each column alone.

    def support(self) -> Support:
        return self.naive.marginal(self.positions).support()

    def term(self, k: int, value: Value, kind: str) -> tuple[float, Term]:
        return self.naive.marginal(self.positions).term(k, value, kind)

    def factors(self, row: Row) -> Iterator[Evidence]:
        x = self.whole(row)
        for j, cell in zip(self.positions, row):
            if x[j] is None:
                yield Skipped("category", self.names[j], cell, UNSEEN)
        yield from self.evidence(x)

    def conditional_factor(self, x: Row, i: int, j: int) -> Factor:
        groups = [self.counts_given(i, j).of((c, x[i])) for c in self.classes]
        terms = [
            ratio(n.get(x[j], 0), total, self.alphas[j], len(self.values[j])) for n, total in groups
        ]
        logs = [log_probability(term.probability) for term in terms]
        return Factor("conditional", self.names[j], x[j], logs, terms, given=(self.names[i], x[i]))
