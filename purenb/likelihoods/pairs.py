"""What AODE and TAN share (§7.4): an attribute depends on the class and on one other, its parent.

Only the `paired` columns take part, and they are categorical. Every other column stays naive.
Here, and in aode.py and tan.py, i is a parent and j is its child.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations, compress
from math import fsum
from typing import TypedDict, cast

from ..calls import remembered
from ..maths.bayes import log_probability
from ..maths.estimation import size, smoothed
from ..maths.statistics import Value, tally
from ..maths.vectors import Weights
from .base import Column, Density, Likelihood, Row
from .categorical import Table
from .product import ByColumn, Naive, Product

Pairs = dict[tuple[Value, Value], float]  # (xᵢ, xⱼ) → |D_c,xᵢ,xⱼ|


class PairCounts(TypedDict):
    rows: float  # |D_c|
    columns: ByColumn  # the statistics of naive Bayes
    pairs: dict[tuple[Column, Column], Pairs]  # for each two columns, in one order only


class OneDependence(Likelihood[Row, PairCounts]):
    def __init__(self, naive: Naive, paired: Sequence[Column]) -> None:
        self.naive, self.paired = naive, paired

    def statistics(self, rows: Sequence[Row], weights: Weights) -> PairCounts:
        cells = defaultdict(tuple, zip(self.naive.parts, zip(*rows)))  # column name → its cells
        return {
            "rows": size(rows, weights),
            "columns": self.naive.statistics(rows, weights),
            "pairs": {
                (i, j): count_pairs(cells[i], cells[j], weights)
                for i, j in combinations(self.paired, 2)
            },
        }


def count_pairs(first: Row, second: Row, weights: Weights) -> Pairs:
    """
    >>> count_pairs(["a", "a", "a", "b"], [0, 0, None, 1], weights=None)
    {('a', 0): 2, ('b', 1): 1}
    """
    every = cast(Pairs, tally(zip(first, second), weights))
    return {pair: n for pair, n in every.items() if None not in pair}


class Link:
    """(7.25): P(xⱼ|c, xᵢ) = (|D_c,xᵢ,xⱼ| + α) / (|D_c,xᵢ| + α·Nⱼ), for two columns in one class."""

    def __init__(self, pairs: Pairs, swapped: bool, child: Table) -> None:
        """If `swapped`, the pairs are (xⱼ, xᵢ). `child` is the naive P(xⱼ|c); it has α and Nⱼ."""
        self.pairs, self.swapped, self.child = pairs, swapped, child
        by_parent = defaultdict(list)
        for (first, second), n in pairs.items():
            by_parent[second if swapped else first].append(n)
        self.totals = {x_i: fsum(counts) for x_i, counts in by_parent.items()}  # |D_c,xᵢ|

    def ratio(self, x_i: Value, x_j: Value) -> tuple[float, float, float, int]:
        """|D_c,xᵢ,xⱼ|, |D_c,xᵢ|, α and Nⱼ. Among the rows that have xᵢ, this is (7.20) again."""
        count = self.pairs.get((x_j, x_i) if self.swapped else (x_i, x_j), 0)
        return count, self.totals.get(x_i, 0), self.child.alpha, self.child.n_values

    def log_density(self, x_i: Value, x_j: Value) -> float:
        if x_j not in self.child.values:  # it is missing, or no class has seen it
            return 0.0
        return log_probability(smoothed(*self.ratio(x_i, x_j)))


class WithParents(Density[Row]):
    """P(x|c) in one class: the density of the paired cells, times that of the other cells."""

    def __init__(self, own: PairCounts, naive: Product, paired: Collection[Column]) -> None:
        self.own, self.naive = own, naive
        self.is_paired = [name in paired for name in naive.parts]
        self.is_other = [name not in paired for name in naive.parts]
        self.names = list(compress(naive.parts, self.is_paired))  # i and j are positions in this
        self.tables = [cast(Table, naive.parts[name]) for name in self.names]  # each P(xⱼ|c)
        self.others = Product(dict(compress(naive.parts.items(), self.is_other)))
        self.cache_size = len(self.names) ** 2

    @remembered
    def link(self, parent_and_child: tuple[int, int]) -> Link:
        i, j = parent_and_child
        key, pairs = (self.names[i], self.names[j]), self.own["pairs"]
        swapped = key not in pairs
        return Link(pairs[key[::-1] if swapped else key], swapped, self.tables[j])

    def log_density(self, x: Row | None) -> float:
        if x is None:
            return 0.0
        if not self.others.parts:
            return self.log_paired(x)
        paired, others = list(compress(x, self.is_paired)), list(compress(x, self.is_other))
        return self.log_paired(paired) + self.others.log_density(others)

    def log_paired(self, x: Row) -> float:
        """ln P(x|c), where x has only the paired cells."""
        raise NotImplementedError
