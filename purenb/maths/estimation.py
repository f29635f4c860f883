"""Estimates from a sample (式7–式19, 式25)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sized
from math import dist
from operator import mul
from typing import TypeVar

from .vectors import Matrix, Vector, Weights, dot

X = TypeVar("X")


def log_likelihood(sample: Iterable[X], log_density: Callable[[X], float]) -> float:
    """式7, 式8: LL(θ) = Σₓ ln P(x|θ). The estimates below are the θ that maximise it (式12).

    >>> log_likelihood([1, 2, 3], lambda x: -x)
    -6
    """
    return sum(map(log_density, sample))


def size(sample: Sized, weights: Weights = None) -> float:
    """|D|, the number of rows."""
    return len(sample) if weights is None else sum(weights)


# Probabilities, from counts.


def smoothed(count: float, total: float, alpha: float, n_values: int) -> float:
    """(7.20): P(xᵢ|c) = (|D_c,xᵢ| + α) / (|D_c| + α·Nᵢ). With α = 0 it is the frequency (7.17).

    >>> smoothed(3, 8, alpha=0, n_values=3), smoothed(0, 5, alpha=1, n_values=3)
    (0.375, 0.125)
    """
    if total == alpha == 0:  # 0/0; with no rows, every other α gives 1/Nᵢ
        return 1 / n_values
    return (count + alpha) / (total + alpha * n_values)


def dirichlet_mean(count: float, total: float, alpha: float, alpha_sum: float) -> float:
    """Smoothing where each value has its own α. The sum of all the αs takes the place of α·Nᵢ."""
    return (count + alpha) / (total + alpha_sum)


def prior(class_counts: Vector, alpha: float = 0) -> list[float]:
    """式25: P(c) = |D_c| / |D|. With α = 1 it is the book's Laplace correction (7.19).

    >>> prior([1, 3]), prior([0, 2], alpha=1)
    ([0.25, 0.75], [0.25, 0.75])
    """
    total = sum(class_counts)
    return [smoothed(count, total, alpha, len(class_counts)) for count in class_counts]


# The mean and variance of one column.


def mean(values: Vector, weights: Weights = None) -> float:
    """式18: μ = (1/N) Σᵢ xᵢ.

    >>> mean([1, 2, 6]), mean([1, 5], weights=[3, 1])
    (3.0, 2.0)
    """
    total = sum(values) if weights is None else dot(weights, values)
    return total / size(values, weights)


def scatter(values: Vector, mu: float, weights: Weights = None) -> float:
    """Σᵢ (xᵢ − μ)², the sum in 式19. The shortcut Σxᵢ² − Nμ² would lose every digit for large μ.

    >>> scatter([1, 1, 3, 3], mu=2)
    4.0
    """
    if weights is not None:
        return dot(weights, [(x - mu) * (x - mu) for x in values])
    distance = dist(values, (mu,) * len(values))  # √Σᵢ (xᵢ − μ)², from a fast built-in
    return distance * distance


def variance(sum_of_squares: float, n: float, ddof: float = 0) -> float:
    """式19: σ² = (1/N) Σᵢ (xᵢ − μ)². With `ddof=1` it divides by N − 1.

    >>> variance(scatter([1, 1, 3, 3], mu=2), n=4)
    1.0
    """
    return sum_of_squares / (n - ddof)


# The covariance of several columns.


def scatter_matrix(columns: Matrix, mu: Vector, weights: Weights = None) -> list[list[float]]:
    """Σᵢ (xᵢ − μ)(xᵢ − μ)ᵀ. It is symmetric, so only the lower half is computed.

    >>> scatter_matrix([[0, 2], [1, 5]], mu=[1, 3])
    [[2, 4], [4, 8]]
    """
    centred = [[x - m for x in column] for column, m in zip(columns, mu)]
    weighted = centred if weights is None else [list(map(mul, weights, c)) for c in centred]
    lower = [[dot(a, b) for b in centred[: j + 1]] for j, a in enumerate(weighted)]
    d = len(lower)
    return [[lower[j][k] if k <= j else lower[k][j] for k in range(d)] for j in range(d)]


def covariance(sums_of_products: Matrix, n: float, ddof: float = 0) -> list[list[float]]:
    """式19: Σ = (1/N) Σᵢ (xᵢ − μ)(xᵢ − μ)ᵀ. Each entry is divided as a variance is.

    >>> covariance([[2, 4], [4, 8]], n=2)
    [[1.0, 2.0], [2.0, 4.0]]
    """
    return [[variance(entry, n, ddof) for entry in row] for row in sums_of_products]


# Ranges, for a column whose distribution has no simple shape.


def equal_frequency_edges(counts: Mapping[float, float], bins: int) -> list[float]:
    """Cut the values into at most `bins` ranges, with about equal counts in each.

    >>> equal_frequency_edges({0: 90, 1: 3, 2: 2, 3: 2, 9: 3}, bins=3)
    [0.5, 2.5]
    """
    values, edges = sorted(counts), list[float]()
    remaining, in_range = sum(counts.values()), 0.0  # from the start of the current range
    for at, (value, following) in enumerate(zip(values, values[1:]), 1):
        in_range += counts[value]
        ranges_left = bins - len(edges)
        is_full = in_range + counts[following] / 2 > remaining / ranges_left
        if ranges_left > 1 and (is_full or len(values) - at < ranges_left):
            edges.append((value + following) / 2)
            remaining, in_range = remaining - in_range, 0.0
    return edges
