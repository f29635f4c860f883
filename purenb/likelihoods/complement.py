"""Complement naive Bayes: a class scores well if the words are rare in all the other classes.

Its score is ∏_w P(w|not c)^(−x_w), with no prior (Rennie, Shih, Teevan and Karger, 2003). Every
class is estimated from nearly all the rows, which helps when some classes are small.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import log

from ..maths.estimation import dirichlet_mean
from ..maths.vectors import Vector
from .base import Label, Settings, Support, Value
from .factors import Estimate
from .multinomial import Multinomial


class Complement(Multinomial):
    factor_kinds = ["complement"]
    needs_rows = True
    uses_prior = False

    def estimate(self, classes: Sequence[Label], settings: Settings) -> Complement:
        self.classes, self.alpha, self.word_alphas = classes, settings.alpha, settings.word_alphas
        self.alpha_sum = sum(self.word_alphas.values()) or self.alpha * len(self.vocabulary)
        if not all(self.word_alphas.values() or [self.alpha]):
            raise ValueError("the complement model needs alpha above 0, since it divides by counts")
        self.seen = list(map(self.counts.of, classes))
        self.scales = [1.0] * len(classes)
        if settings.norm:  # each class's weights are scaled to add up to 1
            sums = map(sum, zip(*map(self.log_conditionals, self.vocabulary)))
            self.scales = [1 / total if total else 1.0 for total in sums]
        self.table = self.word_table(self.log_conditionals)
        return self

    def log_conditionals(self, word: Value) -> Vector:
        """The weight −ln P(w|not c), where P(w|not c) is (7.20) on the other classes' rows."""
        counts, totals = [n.get(word, 0) for n, _ in self.seen], [total for _, total in self.seen]
        count, total, alpha = sum(counts), sum(totals), self.word_alphas.get(word, self.alpha)
        return [
            -log(dirichlet_mean(count - own, total - own_total, alpha, self.alpha_sum)) * scale
            for own, own_total, scale in zip(counts, totals, self.scales)
        ]

    # Showing the working.

    def support(self) -> Support:
        return Support(self.vocabulary)

    def term(self, k: int, value: Value, kind: str) -> tuple[float, Estimate]:
        return self.table[value][k], Estimate(kind, {})
