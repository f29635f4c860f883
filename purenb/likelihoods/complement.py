"""Complement naive Bayes: a class scores well if the words are rare in all the other classes.

Its score is ∏_w P(w|not c)^(−x_w), with no prior (Rennie, Shih, Teevan and Karger, 2003). Every
class is estimated from nearly all the rows, which helps when some classes are small.
"""

from __future__ import annotations

from collections.abc import Collection
from math import fsum

from ..maths.statistics import Counts, Tally, Value
from .base import ByClass
from .categorical import Table
from .dirichlet import dirichlet_mean
from .multinomial import Bag, Multinomial, Words


class Complement(Multinomial):
    def __init__(
        self, alpha: float, vocabulary: Collection[Value], own_alphas: Tally, norm: bool
    ) -> None:
        """A word in `own_alphas` has that α. With `norm`, each class's word weights add up to 1."""
        super().__init__(alpha, vocabulary)
        self.own_alphas, self.norm = own_alphas, norm

    def estimate(self, by_class: ByClass[Counts], overall: Counts) -> ByClass[Words]:
        alphas = self.own_alphas.values() if self.own_alphas else [self.alpha]
        if 0 in alphas:
            raise ValueError("the complement model needs alpha above 0, since it divides by counts")
        words = self.vocabulary or overall["seen"]
        return {
            c: Rarity(OtherClasses(own, overall, words, self.alpha, self.own_alphas), self.norm)
            for c, own in by_class.items()
        }


class OtherClasses(Table):
    """P(w|not c). The counts of the other classes are the overall counts minus class c's."""

    def __init__(
        self, own: Counts, overall: Counts, words: Collection[Value], alpha: float, alphas: Tally
    ) -> None:
        super().__init__(own, words, alpha)
        self.overall, self.alphas = overall, alphas
        self.alpha_sum = sum(alphas.values()) or alpha * len(words)

    def probability(self, x: Value) -> float:
        count = max(0, self.overall["seen"].get(x, 0) - self.seen.get(x, 0))
        total = max(count, self.overall["total"] - self.total)  # `max` only undoes rounding
        return dirichlet_mean(count, total, self.alphas.get(x, self.alpha), self.alpha_sum)


class Rarity(Words):
    """The logarithm of the score: each word has the weight −ln P(w|not c)."""

    def __init__(self, table: Table, norm: bool) -> None:
        super().__init__(table)
        sum_of_weights = -fsum(map(table.log_density, table.values)) if norm else 1
        self.divisor = sum_of_weights or 1

    def log_density(self, x: Bag | None) -> float:
        return -super().log_density(x) / self.divisor
