"""Discrete attributes: P(xᵢ|c) is a smoothed frequency, (7.17) and (7.20)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from operator import getitem
from typing import Any

from .bayes import log_probability, naive_log_joint
from .estimation import dirichlet_mean
from .vectors import Label, Value, Vector, Weights


def count(values: Iterable[Value], weights: Iterable[float] | None) -> dict[Value, Any]:
    """How often each value occurs.

    >>> count("aba", [1, 2, 4])
    {'a': 5, 'b': 2}
    """
    if weights is None:
        return Counter(values)
    counts: dict[Value, float] = {}
    for value, weight in zip(values, weights):
        counts[value] = counts.get(value, 0) + weight
    return counts


class Tally:
    """The sufficient statistics of one discrete attribute."""

    def __init__(self) -> None:
        self.counts: dict[Label, dict[Value, float]] = {}  # |D_c,xᵢ|
        self.totals: dict[Label, float] = {}  # |D_c|, less the rows where xᵢ is missing
        self.values: dict[Value, Any] = {}  # its keys are the Nᵢ values seen in any class

    def add_values(self, label: Label, values: Iterable[Value], weights: Weights) -> None:
        counts = count(values, weights)
        counts.pop(None, None)
        self.add_counts(label, counts)

    def add_counts(self, label: Label, counts: Mapping[Value, float]) -> None:
        if label in self.counts:
            known = self.counts[label]
            for value, n in counts.items():
                known[value] = known.get(value, 0) + n
        else:
            self.counts[label] = dict(counts)
        self.totals[label] = self.totals.get(label, 0) + sum(counts.values())
        self.values.update(counts)

    def merge(self, other: Tally) -> None:
        for label, counts in other.counts.items():
            self.add_counts(label, counts)


def alpha_of(alpha: float | dict[Value, float], value: Value) -> float:
    """α is one number for all values, or each value has its own."""
    return alpha[value] if isinstance(alpha, dict) else alpha


class LogFrequencies(dict[Value, Vector]):
    """value → ln P(value|c) for each class. An entry is computed when it is first looked up."""

    def __init__(
        self,
        tally: Tally,
        classes: Sequence[Label],
        domain: Collection[Value],  # the Nᵢ values that the attribute can take
        alpha: float | dict[Value, float],
    ) -> None:
        self.domain, self.alpha = domain, alpha
        self.alpha_sum = sum(alpha.values()) if isinstance(alpha, dict) else alpha * len(domain)
        self.seen = [(tally.counts.get(c, {}), tally.totals.get(c, 0)) for c in classes]
        self.no_evidence = [0.0] * len(classes)

    def probabilities(self, value: Value) -> list[float]:
        """(7.20) for each class. Where that is 0/0, its limit as α → 0 is 1/Nᵢ."""
        alpha = alpha_of(self.alpha, value)
        probabilities = []
        for counts, total in self.seen:
            if total or self.alpha_sum:
                p = dirichlet_mean(counts.get(value, 0), total, alpha, self.alpha_sum)
            else:
                p = 1 / len(self.domain)
            probabilities.append(p)
        return probabilities

    def __missing__(self, value: Value) -> Vector:
        if value not in self.domain:  # missing or never seen: its factor is 1 in every class
            return self.no_evidence
        logs = self[value] = tuple(map(log_probability, self.probabilities(value)))
        return logs


class CategoricalStatistics:
    """One tally for each column."""

    def __init__(self, width: int) -> None:
        self.tallies = [Tally() for _ in range(width)]

    def add(self, label: Label, rows: Sequence[Sequence[Value]], weights: Weights) -> None:
        for tally, column in zip(self.tallies, zip(*rows)):
            tally.add_values(label, column, weights)

    def merge(self, other: CategoricalStatistics) -> None:
        for mine, theirs in zip(self.tallies, other.tallies):
            mine.merge(theirs)


class Categorical:
    """式23: P(x|c) = ∏ᵢ P(xᵢ|c), each factor looked up in its column's table."""

    def __init__(self, tables: Sequence[LogFrequencies]) -> None:
        self.tables = tables

    def log_joint(self, log_prior: Vector, x: Sequence[Value]) -> list[float]:
        return naive_log_joint(log_prior, map(getitem, self.tables, x))
