"""Estimates from a sample (式7–式19, 式25). They stay exact on Fractions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import dist
from operator import mul
from typing import Any

from .vectors import Matrix, Vector, Weights, dot


def log_likelihood(sample: Iterable[Any], log_density: Callable[[Any], float]) -> float:
    """式7, 式8: LL(θ) = Σₓ ln P(x|θ). The estimates below are the θ that maximise it (式12).

    >>> log_likelihood([1, 2, 3], lambda x: -x)
    -6
    """
    return sum(map(log_density, sample))


def prior(class_counts: Vector, alpha: float = 0) -> list[float]:
    """式25: P(c) = |D_c| / |D|. With α = 1 it is the book's Laplace correction (7.19).

    >>> prior([1, 3]), prior([0, 2], alpha=1)
    ([0.25, 0.75], [0.25, 0.75])
    """
    total = sum(class_counts)
    return [smoothed(count, total, alpha, len(class_counts)) for count in class_counts]


def smoothed(count: float, total: float, alpha: float, n_values: int) -> float:
    """(7.20): P(xᵢ|c) = (|D_c,xᵢ| + α) / (|D_c| + α·Nᵢ). With α = 0 it is the frequency (7.17).

    >>> smoothed(3, 8, alpha=0, n_values=3), smoothed(0, 5, alpha=1, n_values=3)
    (0.375, 0.125)
    """
    return dirichlet_mean(count, total, alpha, alpha * n_values)


def dirichlet_mean(count: float, total: float, alpha: float, alpha_sum: float) -> float:
    """(7.20) where each value has its own α: smoothing adds α imagined sightings of each."""
    return (count + alpha) / (total + alpha_sum)


def size(sample: Sequence[Any], weights: Weights = None) -> float:
    """|D|, the number of rows."""
    return len(sample) if weights is None else sum(weights)


def mean(values: Vector, weights: Weights = None) -> float:
    """式18 for one column: μ = (1/N) Σᵢ xᵢ.

    >>> mean([1, 2, 6]), mean([1, 5], weights=[3, 1])
    (3.0, 2.0)
    """
    return (sum(values) if weights is None else dot(weights, values)) / size(values, weights)


def mean_vector(rows: Matrix, weights: Weights = None) -> list[float]:
    """式18: μ = (1/N) Σᵢ xᵢ.

    >>> mean_vector([[0, 1], [2, 5]])
    [1.0, 3.0]
    """
    return [mean(column, weights) for column in zip(*rows)]


def scatter(values: Vector, mu: float, weights: Weights = None) -> float:
    """Σᵢ (xᵢ − μ)². Its twin Σxᵢ² − Nμ² would cancel every digit when μ is large."""
    if weights is None:  # the squared distance from (μ, ..., μ), in floats and in one C loop
        r = dist(values, (mu,) * len(values))
        return r * r
    return dot(weights, [(x - mu) * (x - mu) for x in values])


def variance(values: Vector, weights: Weights = None, ddof: float = 0) -> float:
    """式19 for one column: σ² = (1/N) Σᵢ (xᵢ − μ)². `ddof=1` divides by N − 1.

    >>> variance([1, 1, 3, 3]), variance([0, 4], weights=[3, 1], ddof=1)
    (1.0, 4.0)
    """
    weights = weights or [1] * len(values)
    return scatter(values, mean(values, weights), weights) / (size(values, weights) - ddof)


def scatter_matrix(rows: Matrix, mu: Vector, weights: Weights = None) -> list[list[float]]:
    """Σᵢ (xᵢ − μ)(xᵢ − μ)ᵀ. It is symmetric, so only the lower half is computed."""
    centred = [[x - m for x in column] for column, m in zip(zip(*rows), mu)]
    weighted = centred if weights is None else [list(map(mul, weights, c)) for c in centred]
    lower = [[dot(a, b) for b in centred[: j + 1]] for j, a in enumerate(weighted)]
    return [row + [below[j] for below in lower[j + 1 :]] for j, row in enumerate(lower)]


def covariance(rows: Matrix, weights: Weights = None, ddof: float = 0) -> list[list[float]]:
    """式19: Σ = (1/N) Σᵢ (xᵢ − μ)(xᵢ − μ)ᵀ. `ddof=1` divides by N − 1.

    >>> covariance([[0, 1], [2, 5]])
    [[1.0, 2.0], [2.0, 4.0]]
    """
    n = size(rows, weights) - ddof
    matrix = scatter_matrix(rows, mean_vector(rows, weights), weights)
    return [[entry / n for entry in row] for row in matrix]


def centre(values: Vector, weights: Weights = None) -> float:
    """The mean, but exact for a constant column, where rounding would invent a variance.

    >>> mean([0.1] * 3), centre([0.1] * 3)
    (0.10000000000000002, 0.1)
    """
    first = values[0]
    constant = first == values[-1] and values.count(first) == len(values)
    return float(first if constant else mean(values, weights))
