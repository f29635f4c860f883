"""AODE, (7.23): P(c, x) is the mean, over the parents i, of P(c, xᵢ) ∏ⱼ P(xⱼ|c, xᵢ).

Each term of the mean is a SPODE: one attribute is the parent of all the others. The book adds the
terms up instead, which gives the same posterior.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from math import fsum, log

from ..maths.bayes import log_evidence, log_probability, log_product
from ..maths.vectors import Vector
from .base import Column, Row, Value
from .categorical import Categorical
from .factors import Evidence, Factor, Ratio, ratio
from .logtables import look_up
from .pairs import OneDependence, Pairs


class AveragedParents(OneDependence):
    def __init__(
        self,
        naive: Categorical,
        pairs: Pairs,
        prior: Vector,
        min_count: float,
        parents: Collection[Column] | None,
    ) -> None:
        """`parents` are the columns that may be a parent; None allows them all."""
        super().__init__(naive, pairs)
        self.log_prior = [log(p) if p else 0.0 for p in prior]
        self.allowed = [  # for each attribute, the values that can be a parent: |D_xᵢ| ≥ min_count
            {x for x in values if sum(n.get(x, 0) for n in counts.by_class.values()) >= min_count}
            if parents is None or name in parents
            else set()
            for name, values, counts in zip(self.names, self.values, naive.counts)
        ]
        self.tables: dict[tuple[int, Value], list[dict[Value, Vector]]] = {}

    def parents_in(self, x: Row) -> list[int]:
        return [i for i, allowed in enumerate(self.allowed) if x[i] in allowed]

    def parent_probabilities(self, i: int, x_i: Value) -> list[Ratio]:
        """P(c, xᵢ) = (|D_c,xᵢ| + α) / (|D| + α·N·Nᵢ) in each of the N classes, (7.24)."""
        counts, n_pairs = self.naive.counts[i], len(self.classes) * len(self.values[i])
        total = fsum(counts.totals.values())
        seen = [counts.of(c)[0].get(x_i, 0) for c in self.classes]
        return [ratio(n, total, self.alphas[i], n_pairs) for n in seen]

    def log_spode(self, i: int, x: Row) -> Vector:
        """ln P(c, xᵢ) + Σⱼ ln P(xⱼ|c, xᵢ), over the other attributes j."""
        if (tables := self.tables.get((i, x[i]))) is None:
            own: dict[Value, Vector] = {
                x[i]: [log_probability(p.probability) for p in self.parent_probabilities(i, x[i])]
            }
            tables = [own if j == i else self.table_given(i, x[i], j) for j in range(len(x))]
            self.tables[i, x[i]] = tables
        return log_product(map(look_up, tables, x))

    def log_likelihood(self, x: Row) -> Vector:
        """ln P(c, x) − ln P(c), since the classifier will add ln P(c) again."""
        if not (parents := self.parents_in(x)):
            [logs] = self.naive.log_likelihoods([x])
            return logs
        by_class = zip(*[self.log_spode(i, x) for i in parents])
        log_means = [log_evidence(terms) - log(len(parents)) for terms in by_class]
        return [log_mean - log_p for log_mean, log_p in zip(log_means, self.log_prior)]

    # Showing the working.

    def evidence(self, x: Row) -> Iterator[Evidence]:
        known = [j for j, cell in enumerate(x) if cell is not None]
        if not (parents := self.parents_in(x)):
            yield from (self.naive.marginal([j]).factor(x[j]) for j in known)
            return
        spodes = []
        for i in parents:
            terms = self.parent_probabilities(i, x[i])
            logs = [log_probability(term.probability) for term in terms]
            parts = [Factor("parent", self.names[i], x[i], logs, terms)]
            parts += [self.conditional_factor(x, i, j) for j in known if j != i]
            spodes.append(Factor("spode", self.names[i], x[i], self.log_spode(i, x), parts=parts))
        yield Factor("average", None, len(parents), self.log_likelihood(x), parts=spodes)

    def dependence(self) -> Sequence[Factor]:
        return [Factor("averaged", None, None, [0.0] * len(self.classes))]
