"""Discrete attributes: P(xᵢ|c) is how often class c has the value xᵢ, (7.17) and (7.20)."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ..calls import remembered
from ..maths.bayes import log_probability
from ..maths.estimation import smoothed
from ..maths.statistics import Counts, Value, counts
from ..maths.vectors import Weights
from .base import ByClass, Density, Likelihood


class Categorical(Likelihood[Value, Counts]):
    def __init__(self, alpha: float, declared: Collection[Value] = ()) -> None:
        """`declared` lists values that the attribute can have, even if no training row has them."""
        self.alpha, self.declared = alpha, declared

    def statistics(self, cells: Sequence[Value], weights: Weights) -> Counts:
        return counts(cells, weights)

    def estimate(self, by_class: ByClass[Counts], overall: Counts) -> ByClass[Table]:
        # Nᵢ counts the values of all the classes, not only those of class c.
        values: Collection[Value] = overall["seen"]
        if self.declared:
            values = {*values, *self.declared}
        return {c: Table(own, values, self.alpha) for c, own in by_class.items()}


class Table(Density[Value]):
    """P(xᵢ|c) for each value xᵢ of one attribute, in one class.

    >>> table = Table(counts(["sun", "sun", "sun"]), values={"sun", "rain"}, alpha=1)
    >>> table.probability("sun"), table.probability("rain")
    (0.8, 0.2)
    """

    def __init__(self, own: Counts, values: Collection[Value], alpha: float) -> None:
        self.seen, self.total = own["seen"], own["total"]
        self.values, self.n_values, self.alpha = values, len(values), alpha
        self.cache_size = 100 + 10 * len(self.seen)  # for `remembered`; it changes no result

    def probability(self, x: Value) -> float:
        return smoothed(self.seen.get(x, 0), self.total, self.alpha, self.n_values)

    @remembered
    def log_density(self, x: Value) -> float:
        if x not in self.values:  # x is missing, or no class has seen it, so it is ignored
            return 0.0
        return log_probability(self.probability(x))
