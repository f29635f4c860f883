"""TAN: P(x|c) = ∏ⱼ P(xⱼ|c, the parent of xⱼ), where the parents form a tree (§7.4).

The tree keeps the links of greatest conditional mutual information. Its root has no parent.
A column that is mostly empty is not a parent, so there may be several trees.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import inf
from operator import contains

from ..calls import picker, remembered
from ..maths.bayes import log_sum
from ..maths.dependence import conditional_mutual_information, maximum_spanning_tree
from ..maths.statistics import Value
from ..maths.vectors import Matrix, Vector
from .base import ByClass, Column, Row
from .pairs import OneDependence, PairCounts, WithParents
from .product import Product


class TreeOfParents(OneDependence):
    def estimate(self, by_class: ByClass[PairCounts], overall: PairCounts) -> ByClass[Tree]:
        names = [name for name in self.naive.parts if name in self.paired]
        # weights[i][j] is for i as the parent of j.
        weights = [[-inf] * len(names) for _ in names]
        for (i, a), (j, b) in combinations(enumerate(names), 2):
            key = (a, b) if (a, b) in overall["pairs"] else (b, a)
            pairs = [own["pairs"][key] for own in by_class.values()]
            # Rounded, so that the order of the rows cannot decide a tie.
            information = round(conditional_mutual_information(pairs), 12)
            with_both = [sum(each.values()) for each in pairs]
            if can_be_parent(a, b, with_both, by_class, overall):
                weights[i][j] = information
            if can_be_parent(b, a, with_both, by_class, overall):
                weights[j][i] = information
        parents = maximum_spanning_tree(weights)
        columns = {c: own["columns"] for c, own in by_class.items()}
        naive = self.naive.estimate(columns, overall["columns"])
        return {
            c: Tree(own, naive[c], self.paired, parents, weights) for c, own in by_class.items()
        }


def can_be_parent(
    i: Column, j: Column, with_both: Vector, by_class: ByClass[PairCounts], overall: PairCounts
) -> bool:
    """P(xⱼ|c, xᵢ) is learned only from the rows that have both cells.

    So at least half of the rows that have xⱼ must have xᵢ, in every class but the rarest. And xᵢ
    must vary.
    """
    with_child = [own["columns"][j]["total"] for own in by_class.values()]
    in_poor_classes = sum(n for both, n in zip(with_both, with_child) if both < n / 2)
    return in_poor_classes <= sum(with_child) / 20 and len(overall["columns"][i]["seen"]) > 1


class Tree(WithParents):
    def __init__(
        self,
        own: PairCounts,
        naive: Product,
        paired: Sequence[Column],
        parents: Mapping[int, int | None],
        information: Matrix,
    ) -> None:
        """`parents` is {j: its parent i}. `information` is kept only to be shown."""
        super().__init__(own, naive, paired)
        self.parents, self.information = parents, information
        self.values = [table.values for table in self.tables]
        self.cache_size += 20 * sum(map(len, self.values))
        # This takes, from a row, the cell of each column's parent. A root's entry is ignored.
        self.parent_cells = picker([parents[j] or 0 for j in range(len(parents))])
        self.children: list[list[int]] = [[] for _ in parents]
        for j, i in parents.items():
            if i is not None:
                self.children[i].append(j)

    def is_known(self, j: int | None, x_j: Value) -> bool:
        """Is the cell neither missing nor new? The root's parent, None, counts as known."""
        return j is None or x_j in self.values[j]

    @remembered
    def log_factor(self, cells: tuple[int, Value, Value]) -> float:
        """ln P(xⱼ|c, xᵢ) for (j, xᵢ, xⱼ), if both cells are known. Otherwise 0."""
        j, x_i, x_j = cells
        if (i := self.parents[j]) is None:  # a root has its naive P(xⱼ|c)
            return self.tables[j].log_density(x_j)
        return self.link((i, j)).log_density(x_i, x_j) if self.is_known(i, x_i) else 0.0

    def log_paired(self, x: Row) -> float:
        log_p = sum(map(self.log_factor, zip(range(len(x)), self.parent_cells(x), x)))
        for j, x_i in self.gaps(x):
            log_p += self.summed_out(j, x_i, self.log_below(j, x))
        return log_p

    # An unknown xⱼ is summed out: Σ P(xⱼ|c, xᵢ) P(the cells below j|c, xⱼ), over every value xⱼ.
    # In the chain A → B → C with B missing, the factor for B and C is Σ_b P(b|c, A) P(C|c, b).

    def gaps(self, x: Row) -> list[tuple[int, Value]]:
        """(j, xᵢ) for each unknown cell xⱼ whose parent xᵢ is known."""
        if all(map(contains, self.values, x)):
            return []
        return [
            (j, x_i)
            for j, x_i in enumerate(self.parent_cells(x))
            if not self.is_known(j, x[j]) and self.is_known(self.parents[j], x_i)
        ]

    def summed_out(self, j: int, x_i: Value, below: Mapping[Value, float]) -> float:
        if not below:  # no cell below j is known, so the sum is 1
            return 0.0
        terms = [self.log_factor((j, x_i, x_j)) + log_p for x_j, log_p in below.items()]
        return log_sum(sorted(terms))  # so that the order of the values cannot change the rounding

    def log_below(self, j: int, x: Row) -> dict[Value, float]:
        """xⱼ → ln P(the nearest known cells below j|c, xⱼ). It is empty if there are none."""
        known = [k for k in self.children[j] if self.is_known(k, x[k])]
        unknown = {k: self.log_below(k, x) for k in self.children[j] if k not in known}
        if not known and not any(unknown.values()):
            return {}
        return {
            x_j: sum([self.log_factor((k, x_j, x[k])) for k in known])
            + sum([self.summed_out(k, x_j, below) for k, below in unknown.items()])
            for x_j in self.values[j]
        }
