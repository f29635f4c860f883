"""AODE, (7.23): P(c, x) is the mean, over the parents i, of P(c, xᵢ) ∏ⱼ P(xⱼ|c, xᵢ).

Each term of the mean is a SPODE: one attribute is the parent of all the others. The book adds the
terms up instead, which gives the same posterior.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from math import log

from ..calls import call, remembered
from ..maths.bayes import log_sum
from ..maths.statistics import Value
from .base import ByClass, Column, Row
from .categorical import Table
from .pairs import OneDependence, PairCounts, WithParents
from .product import Naive, Product

MOST_REMEMBERED = 2_000_000  # factors, in the whole model; any others are computed each time


class AveragedParents(OneDependence):
    def __init__(
        self, naive: Naive, paired: Sequence[Column], parents: Collection[Column], min_count: float
    ) -> None:
        """A cell xᵢ is a parent if its column is among `parents`, and |D_xᵢ| ≥ `min_count`."""
        super().__init__(naive, paired)
        self.parents, self.min_count = parents, min_count

    def estimate(self, by_class: ByClass[PairCounts], overall: PairCounts) -> ByClass[Average]:
        columns = {c: own["columns"] for c, own in by_class.items()}
        naive = self.naive.estimate(columns, overall["columns"])
        return {
            c: Average(own, naive[c], self, overall, len(by_class)) for c, own in by_class.items()
        }


class Average(WithParents):
    def __init__(
        self,
        own: PairCounts,
        naive: Product,
        settings: AveragedParents,
        overall: PairCounts,
        n_classes: int,
    ) -> None:
        super().__init__(own, naive, settings.paired)
        self.settings, self.n_classes = settings, n_classes
        self.overall = [overall["columns"][name] for name in self.names]  # each column's Counts
        self.log_prior = log(own["rows"] / overall["rows"]) if own["rows"] else 0.0
        self.n_possible_cells = sum(table.n_values + 1 for table in self.tables)  # 1 is for None
        self.cache_size += self.n_possible_cells

    @remembered
    def parent_table(self, i: int) -> Table:
        """(7.24): P(c, xᵢ) = (|D_c,xᵢ| + α) / (|D| + α·N·Nᵢ), for N classes."""
        naive = self.tables[i]
        n_rows = self.overall[i]["total"]  # |D|, minus the rows in which xᵢ is missing
        table = Table({"seen": naive.seen, "total": n_rows}, naive.values, naive.alpha)
        table.n_values *= self.n_classes  # the pair (c, xᵢ) has N·Nᵢ values
        return table

    @remembered
    def spode(self, parent: tuple[int, Value]) -> Spode | None:
        """The term of the parent (i, xᵢ). None if that cell is not a parent."""
        i, x_i = parent
        allowed = self.names[i] in self.settings.parents and x_i in self.tables[i].values
        if not allowed or self.overall[i]["seen"].get(x_i, 0) < self.settings.min_count:
            return None
        return Spode(self, i, x_i)

    def log_paired(self, x: Row) -> float:
        cells = list(enumerate(x))
        terms = [sum(map(spode.log_factor, cells)) for spode in map(self.spode, cells) if spode]
        if not terms:  # no cell is a parent, so this is naive Bayes
            return sum(map(call, [table.log_density for table in self.tables], x))
        log_joint = log_sum(terms) - log(len(terms))
        return log_joint - self.log_prior  # P(x|c) = P(c, x) / P(c); `Joint` adds ln P(c) again


class Spode:
    """P(c, xᵢ) ∏ⱼ P(xⱼ|c, xᵢ), for one value xᵢ of the parent."""

    def __init__(self, average: Average, i: int, x_i: Value) -> None:
        self.average, self.i, self.x_i = average, i, x_i
        limit = MOST_REMEMBERED // (average.n_classes * average.n_possible_cells)
        self.cache_size = min(limit, average.n_possible_cells)

    @remembered
    def log_factor(self, cell: tuple[int, Value]) -> float:
        """The factor of the cell (j, xⱼ)."""
        j, x_j = cell
        if j == self.i:
            return self.average.parent_table(j).log_density(x_j)
        return self.average.link((self.i, j)).log_density(self.x_i, x_j)
