"""The multinomial model, where each word has its own α. This is a Dirichlet prior on P(w|c)."""

from __future__ import annotations

from collections.abc import Mapping

from ..maths.statistics import Counts, Value
from .base import ByClass
from .categorical import Table
from .multinomial import Multinomial, Words


def dirichlet_mean(count: float, total: float, alpha: float, alpha_sum: float) -> float:
    """(7.20), with the sum of all the αs in the place of α·Nᵢ."""
    return (count + alpha) / (total + alpha_sum)


class DirichletMultinomial(Multinomial):
    def __init__(self, alphas: Mapping[Value, float]) -> None:
        self.alphas = alphas

    def estimate(self, by_class: ByClass[Counts], overall: Counts) -> ByClass[Words]:
        return {c: Words(DirichletTable(own, self.alphas)) for c, own in by_class.items()}


class DirichletTable(Table):
    def __init__(self, own: Counts, alphas: Mapping[Value, float]) -> None:
        super().__init__(own, values=alphas, alpha=0)
        self.alphas, self.alpha_sum = alphas, sum(alphas.values())

    def probability(self, x: Value) -> float:
        return dirichlet_mean(self.seen.get(x, 0), self.total, self.alphas[x], self.alpha_sum)
