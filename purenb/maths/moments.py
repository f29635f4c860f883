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
    """式18. If the values may all be equal, correct its rounding error, or they would seem to vary.

    >>> mean([0.1] * 3), accurate_mean([0.1] * 3)
    (0.10000000000000002, 0.1)
    """
    mu = float(mean(values, weights))
    return mu + mean([x - mu for x in values], weights) if isclose(mu, values[0]) else mu


def pool(a: Moments, b: Moments) -> Moments:
    """The moments of two samples taken together. The gap between their means adds scatter.

    >>> pool(moments([1, 1]), moments([3, 3]))
    (4, 2.0, 4.0)
    """
    n_a, mu_a, scatter_a = a
    n_b, mu_b, scatter_b = b
    if not (n_a and n_b):
        return a if n_a else b
    n, gap = n_a + n_b, mu_b - mu_a
    share_b = n_b / n
    return n, mu_a + gap * share_b, scatter_a + scatter_b + gap * gap * n_a * share_b


def pool_jointly(a: JointMoments, b: JointMoments) -> JointMoments:
    """`pool` for several columns. The matrix gap·gapᵀ takes the place of gap²."""
    n_a, mu_a, scatter_a = a
    n_b, mu_b, scatter_b = b
    n, gap = n_a + n_b, [m_b - m_a for m_a, m_b in zip(mu_a, mu_b)]
    share_b = n_b / n
    pooled_scatter = [
        [s_a + s_b + gap_j * gap_k * n_a * share_b for s_a, s_b, gap_k in zip(row_a, row_b, gap)]
        for row_a, row_b, gap_j in zip(scatter_a, scatter_b, gap)
    ]
    return n, [m + g * share_b for m, g in zip(mu_a, gap)], pooled_scatter
