"""TAN: P(x|c) = ∏ⱼ P(xⱼ|c, the parent of xⱼ), where the parents form a tree (§7.4).

The tree keeps the links of greatest conditional mutual information. Its root has no parent.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..jsonvalues import ordered
from ..maths.bayes import log_evidence, log_product
from ..maths.dependence import conditional_mutual_information, maximum_spanning_tree
from ..maths.vectors import Vector
from .base import Column, Row, Value
from .categorical import Categorical
from .factors import Evidence, Factor
from .logtables import LogTable
from .pairs import OneDependence, Pairs


class TreeOfParents(OneDependence):
    def __init__(self, naive: Categorical, pairs: Pairs) -> None:
        super().__init__(naive, pairs)
        self.information = [[0.0] * len(self.names) for _ in self.names]
        position = {name: j for j, name in enumerate(self.names)}
        for (a, b), counts in pairs.items():
            by_class: Any = counts.by_class.values()
            # Rounding, so that the order of the rows cannot break a tie.
            weight = round(conditional_mutual_information(by_class), 12)
            self.information[position[a]][position[b]] = weight
            self.information[position[b]][position[a]] = weight
        self.parents = maximum_spanning_tree(self.information)
        self.children = [[j for j, i in self.parents.items() if i == k] for k in position.values()]
        self.tables: dict[tuple[int, Value], LogTable] = {}

    def table(self, j: int, parent_value: Value) -> LogTable:
        """xⱼ → ln P(xⱼ|c, its parent has this value)."""
        if (i := self.parents[j]) is None:
            return self.naive.tables[j]
        if (j, parent_value) not in self.tables:
            self.tables[j, parent_value] = self.table_given(i, parent_value, j)
        return self.tables[j, parent_value]

    def log_likelihood(self, x: Row) -> Vector:
        return log_product([self.log_factor(j, parent, x) for j, parent in self.with_parents(x)])

    def with_parents(self, x: Row) -> list[tuple[int, Value]]:
        """The root, and each attribute whose parent is known, with that parent's value."""
        pairs = self.parents.items()
        return [(j, None if i is None else x[i]) for j, i in pairs if i is None or x[i] is not None]

    def log_factor(self, j: int, parent_value: Value, x: Row) -> Vector:
        if x[j] is not None:
            return self.table(j, parent_value)[x[j]]
        return self.summed_out(j, parent_value, self.log_children(j, x))

    # A missing attribute is summed out: Σ P(xⱼ|c, parent) P(its children|c, xⱼ), over every xⱼ.

    def summed_out(self, j: int, parent_value: Value, children: dict[Value, Vector]) -> Vector:
        table = self.table(j, parent_value)
        if not children:  # nothing below it is known, so the sum is 1
            return table.no_evidence
        terms = [log_product([table[value], logs]) for value, logs in children.items()]
        return list(map(log_evidence, zip(*terms)))

    def log_children(self, j: int, x: Row) -> dict[Value, Vector]:
        """xⱼ → ln P(the nearest known cells below j|c, xⱼ). It is empty if there are none."""
        known = [k for k in self.children[j] if x[k] is not None]
        missing = {k: self.log_children(k, x) for k in self.children[j] if x[k] is None}
        if not known and not any(missing.values()):
            return {}
        return {
            value: log_product(
                [self.table(k, value)[x[k]] for k in known]
                + [self.summed_out(k, value, below) for k, below in missing.items()]
            )
            for value in ordered(self.values[j])
        }

    # Showing the working.

    def evidence(self, x: Row) -> Iterator[Evidence]:
        for j, parent_value in self.with_parents(x):
            if x[j] is None:
                if cells := self.known_below(j, x):
                    logs = self.log_factor(j, parent_value, x)
                    yield Factor("summed out", self.names[j], cells, logs)
            elif (i := self.parents[j]) is None:
                yield self.naive.marginal([j]).factor(x[j])
            else:
                yield self.conditional_factor(x, i, j)

    def known_below(self, j: int, x: Row) -> list[tuple[Column, Value]]:
        cells = [
            [(self.names[k], x[k])] if x[k] is not None else self.known_below(k, x)
            for k in self.children[j]
        ]
        return [cell for each in cells for cell in each]

    def dependence(self) -> Sequence[Factor]:
        """The links of the tree, each with its conditional mutual information."""
        zeros = [0.0] * len(self.classes)
        return [
            Factor(
                "link", self.names[j], self.information[i][j], zeros, given=(self.names[i], None)
            )
            for j, i in self.parents.items()
            if i is not None
        ]
