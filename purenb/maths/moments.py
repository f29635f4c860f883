"""The moments of a sample: its size N, its mean μ and its scatter Σᵢ (xᵢ − μ)².

They are all that 式18 and 式19 need, so a Gaussian model keeps them and forgets the rows.
"""

from __future__ import annotations

from math import isclose

from .estimation import mean, scatter, scatter_matrix, size
from .vectors import Matrix, Vector, Weights

Moments = tuple[float, float, float]  # N, μ and the scatter, of one column
JointMoments = tuple[float, Vector, Matrix]  # N, the vector μ and the scatter matrix
NO_VALUES: Moments = (0, 0.0, 0.0)


def moments(values: Vector, weights: Weights = None) -> Moments:
    """
    >>> moments([1, 1, 3, 3])
    (4, 2.0, 4.0)
    """
    n = size(values, weights)
    if len(values) < 2:  # a single value is its own mean
        return (n, float(values[0]), 0.0) if values else NO_VALUES
    mu = accurate_mean(values, weights)
    return n, mu, scatter(values, mu, weights)


def joint_moments(columns: Matrix, weights: Weights = None) -> JointMoments:
    mu = [accurate_mean(values, weights) for values in columns]
    return size(columns[0], weights), mu, scatter_matrix(columns, mu, weights)


def accurate_mean(values: Vector, weights: Weights = None) -> float:
    """式18. Rounding can make equal values seem to vary. A second pass removes that error.

    >>> mean([0.1] * 3), accurate_mean([0.1] * 3)
    (0.10000000000000002, 0.1)
    """
    mu = float(mean(values, weights))
    return mu + mean([x - mu for x in values], weights) if isclose(mu, values[0]) else mu


def pool(a: Moments, b: Moments) -> Moments:
    """The moments of two samples taken together. The difference of their means adds scatter.

    >>> pool(moments([1, 1]), moments([3, 3]))
    (4, 2.0, 4.0)
    """
    n_a, mu_a, scatter_a = a
    n_b, mu_b, scatter_b = b
    if not (n_a and n_b):
        return a if n_a else b
    n, delta = n_a + n_b, mu_b - mu_a
    share_b = n_b / n
    return n, mu_a + delta * share_b, scatter_a + scatter_b + delta * delta * n_a * share_b


def pool_jointly(a: JointMoments, b: JointMoments) -> JointMoments:
    """`pool` for several columns. The matrix delta·deltaᵀ takes the place of delta²."""
    n_a, mu_a, scatter_a = a
    n_b, mu_b, scatter_b = b
    n, delta = n_a + n_b, [m_b - m_a for m_a, m_b in zip(mu_a, mu_b)]
    share_b = n_b / n
    pooled_scatter = [
        [s_a + s_b + d_j * d_k * n_a * share_b for s_a, s_b, d_k in zip(row_a, row_b, delta)]
        for row_a, row_b, d_j in zip(scatter_a, scatter_b, delta)
    ]
    return n, [m + step * share_b for m, step in zip(mu_a, delta)], pooled_scatter
