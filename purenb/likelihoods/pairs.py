"""What AODE and TAN share: each attribute depends on the class and on one other, its parent."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import fsum
from typing import TYPE_CHECKING, Any

from ..maths.bayes import log_probability
from ..maths.vectors import Vector, picker
from .base import Column, Label, Likelihood, Row, Support, Value
from .categorical import Categorical
from .counts import Counts, LogTable, frequency_table
from .factors import UNSEEN, Evidence, Factor, Skipped, Term, ratio

if TYPE_CHECKING:
    from typing_extensions import Self

Pairs = Mapping[tuple[Column, Column], Counts]  # of the pairs (xᵢ, xⱼ), with each i and j once


class OneDependence(Likelihood):
    """It is built from estimates and counts, so it is ready to use. It has no `add` of its own.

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
            turned = (self.names[i], self.names[j]) not in self.pairs
            pairs = self.pairs[
                (self.names[j], self.names[i]) if turned else (self.names[i], self.names[j])
            ]
            groups: dict[Label, dict[Value, float]] = {}
            by_class: Mapping[Label, Mapping[Any, float]] = pairs.by_class
            for c, seen in by_class.items():
                for pair, n in seen.items():
                    groups.setdefault((c, pair[turned]), {})[pair[not turned]] = n
            counts = Counts()
            counts.by_class, counts.totals = (
                groups,
                {k: fsum(n.values()) for k, n in groups.items()},
            )
            self.known_counts[i, j] = counts
        return self.known_counts[i, j]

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
