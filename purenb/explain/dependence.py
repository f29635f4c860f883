"""Columns that depend on each other: those of one covariance, and those of AODE and TAN."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from ..likelihoods.aode import Average
from ..likelihoods.base import Column, Row
from ..likelihoods.multivariate import Correlated
from ..likelihoods.tan import Tree
from ..maths.estimation import smoothed
from .columns import table_term
from .factors import Factor, JointNormal, Ratio


class Group:
    """Some columns, and their joint density in each class. i and j are positions in `names`."""

    def __init__(self, names: Sequence[Column], densities: Sequence[Any]) -> None:
        self.names, self.densities, self.zeros = names, densities, [0.0] * len(densities)

    def factors(self, x: Row, naive: Mapping[Column, Factor]) -> Iterator[Factor]:
        """The factors of these columns. In x, each cell that carries no evidence is None.

        `naive` has the factor that each of the other cells would have alone.
        """
        raise NotImplementedError

    def summary(self, shown: Collection[Column]) -> Iterator[Factor]:
        """What a summary should show of how the columns depend on each other."""
        raise NotImplementedError

    def conditional(self, x: Row, i: int, j: int) -> Factor:
        links = [each.link((i, j)) for each in self.densities]
        terms = [
            Ratio(count, total, alpha, alpha * n_values, smoothed(count, total, alpha, n_values))
            for count, total, alpha, n_values in (link.ratio(x[i], x[j]) for link in links)
        ]
        logs = [link.log_density(x[i], x[j]) for link in links]
        return Factor("conditional", self.names[j], x[j], logs, terms, given=(self.names[i], x[i]))


class Covariance(Group):
    densities: Sequence[Correlated]

    def factors(self, x: Row, naive: Mapping[Column, Factor]) -> Iterator[Factor]:
        """式9 is not a product over the columns, so it is a single factor."""
        if kept := tuple(j for j, cell in enumerate(x) if cell is not None):
            cells, normals = [float(x[j]) for j in kept], [d.marginal(kept) for d in self.densities]
            logs = [each.log_density(cells) for each in normals]
            terms = [
                JointNormal(each.mu, each.sigma, each.squared_distance(cells), each.log_determinant)
                for each in normals
            ]
            yield Factor("joint density", tuple(self.names[j] for j in kept), cells, logs, terms)

    def summary(self, shown: Collection[Column]) -> Iterator[Factor]:
        first = self.densities[0]
        kept = [j for j in first.used if self.names[j] in shown]
        # Any row would show the same Σ.
        return self.factors([mu if j in kept else None for j, mu in enumerate(first.mu)], {})


class Parents(Group):
    densities: Sequence[Average]

    def factors(self, x: Row, naive: Mapping[Column, Factor]) -> Iterator[Factor]:
        known, spodes = [j for j, cell in enumerate(x) if cell is not None], []
        for i in known:
            if own := [s for s in (each.spode((i, x[i])) for each in self.densities) if s]:
                tables = [each.parent_table(i) for each in self.densities]
                logs, terms = map(list, zip(*[table_term(table, x[i]) for table in tables]))
                parts = [Factor("parent", self.names[i], x[i], logs, terms)]
                parts += [self.conditional(x, i, j) for j in known if j != i]
                logs = [sum(map(spode.log_factor, enumerate(x))) for spode in own]
                spodes.append(Factor("spode", self.names[i], x[i], logs, parts=parts))
        if spodes:
            logs = [each.log_paired(x) for each in self.densities]
            yield Factor("average", None, len(spodes), logs, parts=spodes)
        else:
            yield from naive.values()

    def summary(self, shown: Collection[Column]) -> Iterator[Factor]:
        yield Factor("averaged", None, None, self.zeros)


class Branches(Group):
    densities: Sequence[Tree]

    def factors(self, x: Row, naive: Mapping[Column, Factor]) -> Iterator[Factor]:
        for j, i in self.densities[0].parents.items():
            x_i = x[i or 0]
            if i is not None and x_i is None:  # it is below a cell that is summed out
                continue
            if x[j] is None:
                if cells := self.known_below(j, x):
                    logs = [d.summed_out(j, x_i, d.log_below(j, x)) for d in self.densities]
                    yield Factor("summed out", self.names[j], cells, logs)
            elif i is None:
                yield naive[self.names[j]]
            else:
                yield self.conditional(x, i, j)

    def known_below(self, j: int, x: Row) -> list[tuple[Column, object]]:
        cells: list[tuple[Column, object]] = []
        for k in self.densities[0].children[j]:
            cells += self.known_below(k, x) if x[k] is None else [(self.names[k], x[k])]
        return cells

    def summary(self, shown: Collection[Column]) -> Iterator[Factor]:
        """The links of the tree, each with its conditional mutual information."""
        tree, names = self.densities[0], self.names
        for j, i in tree.parents.items():
            if i is not None:
                weight = tree.information[i][j]
                yield Factor("link", names[j], weight, self.zeros, given=(names[i], None))
