"""Estimates from a sample (§7.2, §7.3). D is the training set, and D_c is its rows of class c."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sized
from operator import mul
from typing import TypeVar

from .vectors import Vector, Weights

X = TypeVar("X")


def size(sample: Sized, weights: Weights = None) -> float:
    """The number of rows, such as |D| or |D_c|."""
    return len(sample) if weights is None else sum(weights)


def weighted_sum(terms: Iterable[float], weights: Weights) -> float:
    """A sum with one term for each row. A term of weight k is added k times."""
    return sum(terms if weights is None else map(mul, weights, terms))


def log_likelihood(sample: Iterable[X], log_density: Callable[[X], float]) -> float:
    """式7, 式8: LL(θ) = Σₓ ln P(x|θ). Maximum likelihood chooses the θ that maximises it (式12).

    >>> log_likelihood([1, 2, 3], lambda x: -x)
    -6
    """
    return sum(map(log_density, sample))


# Probabilities, from counts.


def smoothed(count: float, total: float, alpha: float, n_values: int) -> float:
    """(7.20): P(xᵢ|c) = (|D_c,xᵢ| + α) / (|D_c| + α·Nᵢ), where attribute i has Nᵢ values.

    The book's Laplace correction has α = 1. With α = 0 it is the plain frequency (7.17).

    >>> smoothed(3, 8, alpha=0, n_values=3), smoothed(0, 5, alpha=1, n_values=3)
    (0.375, 0.125)
    """
    if total == alpha == 0:  # this would be 0/0; with no rows, any α above 0 gives 1/Nᵢ
        return 1 / n_values
    return (count + alpha) / (total + alpha * n_values)


def prior(class_counts: Vector, alpha: float = 0) -> list[float]:
    """式25: P(c) = |D_c| / |D|. With α = 1 it is the book's Laplace correction (7.19).

    >>> prior([1, 3]), prior([0, 2], alpha=1)
    ([0.25, 0.75], [0.25, 0.75])
    """
    total = sum(class_counts)
    return [smoothed(count, total, alpha, len(class_counts)) for count in class_counts]


# The mean and variance of one column.


def mean(values: Vector, weights: Weights = None) -> float:
    """式18: μ = (1/n) Σₓ x, over the n values.

    >>> mean([1, 2, 6]), mean([1, 5], weights=[3, 1])
    (3.0, 2.0)
    """
    return weighted_sum(values, weights) / size(values, weights)


def scatter(values: Vector, mu: float, weights: Weights = None) -> float:
    """Σₓ (x − μ)², the sum in 式19. The shortcut Σx² − nμ² would lose every digit for a large μ.

    >>> scatter([1, 1, 3, 3], mu=2)
    4
    """
    return weighted_sum([(x - mu) * (x - mu) for x in values], weights)


def variance(scatter: float, n: float, ddof: float = 0) -> float:
    """式19: σ² = (1/n) Σₓ (x − μ)².

    It divides by n − `ddof`, which is numpy's name. The example in §7.3 has ddof = 1.

    >>> variance(scatter([1, 1, 3, 3], mu=2), n=4)
    1.0
    """
    return scatter / (n - ddof)
