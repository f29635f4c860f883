"""Sufficient statistics: the few numbers that the estimates need. A model keeps these, not rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from math import isclose
from typing import NamedTuple, TypedDict

from .estimation import mean, scatter, size
from .vectors import Vector, Weights

Value = Hashable  # a category, such as 青绿, or a word
Tally = dict[Value, float]  # how often each value occurs


def tally(values: Iterable[Value], weights: Iterable[float] | None = None) -> Tally:
    """How often each value occurs.

    >>> tally(["sun", "rain", "sun"]), tally(["sun", "rain", "sun"], weights=[1, 2, 4])
    ({'sun': 2, 'rain': 1}, {'sun': 5, 'rain': 2})
    """
    if weights is None:
        return dict(Counter(values))
    seen: Tally = {}
    for value, weight in zip(values, weights):
        seen[value] = seen.get(value, 0) + weight
    return seen


class Counts(TypedDict):
    """All that (7.17) and (7.20) need."""

    seen: Tally  # |D_c,xᵢ| for each value xᵢ
    total: float  # their sum, |D_c|


def counts(values: Iterable[Value], weights: Iterable[float] | None = None) -> Counts:
    """The tally of the values, and its total."""
    seen = tally(values, weights)
    return {"seen": seen, "total": sum(seen.values())}


class Moments(NamedTuple):
    """All that 式18 and 式19 need."""

    n: float
    mean: float
    scatter: float  # Σₓ (x − μ)²

    def __add__(self, other: Moments) -> Moments:  # type: ignore[override]
        """The moments of two samples taken together, for learning more rows later.

        The scatter is that of each sample, plus (μ_b − μ_a)² n_a n_b / n.

        >>> moments([1, 1]) + moments([3, 3])
        Moments(n=4, mean=2.0, scatter=4.0)
        """
        n_a, mean_a, scatter_a = self
        n_b, mean_b, scatter_b = other
        if not (n_a and n_b):
            return self if n_a else other
        n, gap = n_a + n_b, mean_b - mean_a
        share_b = n_b / n
        return Moments(n, mean_a + gap * share_b, scatter_a + scatter_b + gap * gap * n_a * share_b)


def moments(values: Vector, weights: Weights = None) -> Moments:
    """The number of values, their mean and their scatter.

    >>> moments([1, 1, 3, 3])
    Moments(n=4, mean=2.0, scatter=4.0)
    """
    n = size(values, weights)
    if len(values) < 2:  # one value is its own mean
        return Moments(n, float(values[0]) if values else 0.0, 0.0)
    mu = float(mean(values, weights))
    if isclose(mu, values[0]):  # the values may all be equal
        # In floats the mean of 0.1, 0.1, 0.1 is 0.10000000000000002, so equal values would seem to
        # vary. Adding the mean of the differences removes that error.
        mu += mean([x - mu for x in values], weights)
    return Moments(n, mu, scatter(values, mu, weights))
