"""式9: p(x|c) = exp(−½ (x − μ)ᵀ Σ⁻¹ (x − μ)) / √((2π)ᵈ |Σ|), with no independence assumed.

Σ is never inverted. With Σ = LLᵀ and Lz = x − μ, the exponent is −½ zᵀz, and √|Σ| = ∏ⱼ Lⱼⱼ.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from math import log, pi, sqrt

from .estimation import centre, scatter_matrix, size
from .vectors import Label, Matrix, Vector, Weights, dot

JointMoments = tuple[float, Vector, Matrix]  # N, μ and the scatter Σ(x − μ)(x − μ)ᵀ
SINGULAR = 1e-10  # a column with less than this share of variance of its own has none


def pool(a: JointMoments, b: JointMoments) -> JointMoments:
    """The moments of two samples taken together: `gaussian.pool` with gap·gapᵀ for gap²."""
    n_a, mu_a, scatter_a = a
    n_b, mu_b, scatter_b = b
    n, gap = n_a + n_b, [m_b - m_a for m_a, m_b in zip(mu_a, mu_b)]
    share = n_b / n
    scatter = [
        [s_a + s_b + gap_j * gap_k * n_a * share for s_a, s_b, gap_k in zip(row_a, row_b, gap)]
        for row_a, row_b, gap_j in zip(scatter_a, scatter_b, gap)
    ]
    return n, [m + g * share for m, g in zip(mu_a, gap)], scatter


class MultivariateStatistics:
    def __init__(self) -> None:
        self.moments: dict[Label, JointMoments] = {}

    def add(self, label: Label, rows: Matrix, weights: Weights) -> None:
        mu = [centre(column, weights) for column in zip(*rows)]
        self.add_moments(label, (size(rows, weights), mu, scatter_matrix(rows, mu, weights)))

    def add_moments(self, label: Label, moments: JointMoments) -> None:
        known = self.moments.get(label)
        self.moments[label] = pool(known, moments) if known else moments

    def merge(self, other: MultivariateStatistics) -> None:
        for label, moments in other.moments.items():
            self.add_moments(label, moments)


class SingularError(ValueError):
    """Σ has no inverse."""

    def __init__(self, column: int) -> None:
        super().__init__(f"column {column} is constant, or follows from the others")
        self.column = column


def solve(lower: Matrix, b: Vector) -> list[float]:
    """The z with Lz = b, by forward substitution. Row j of L stops at its diagonal.

    >>> solve([[2], [1, 4]], [2, 9])
    [1.0, 2.0]
    """
    z: list[float] = []
    for row, b_j in zip(lower, b):
        z.append(0)
        z[-1] = (b_j - dot(row, z)) / row[-1]
    return z


def cholesky(sigma: Matrix) -> list[list[float]]:
    """The lower triangle L with LLᵀ = Σ.

    Lⱼⱼ²/Σⱼⱼ is the share of column j's variance that the earlier columns leave unexplained. It has
    no unit, so the same data is singular, or not, in metres and in millimetres.

    >>> cholesky([[4, 2], [2, 17]])
    [[2.0], [1.0, 4.0]]
    """
    lower: list[list[float]] = []
    for j, row in enumerate(sigma):
        left = solve(lower, row[:j])
        unexplained = row[j] - dot(left, left)
        if unexplained <= SINGULAR * row[j]:
            raise SingularError(j)
        lower.append([*left, sqrt(unexplained)])
    return lower


class MultivariateNormal:
    """One class's density."""

    def __init__(self, mu: Vector, sigma: Matrix) -> None:
        self.mu, self.sigma, self.lower = mu, sigma, cholesky(sigma)
        self.log_peak = -len(mu) / 2 * log(2 * pi) - sum(log(row[-1]) for row in self.lower)

    def log_density(self, x: Vector) -> float:
        z = solve(self.lower, [value - m for value, m in zip(x, self.mu)])
        return self.log_peak - dot(z, z) / 2

    def marginal(self, keep: Sequence[bool]) -> MultivariateNormal:
        """The density of the kept columns: strike the others out of μ and Σ."""
        sigma = [list(compress(row, keep)) for row in compress(self.sigma, keep)]
        return MultivariateNormal(list(compress(self.mu, keep)), sigma)


class Multivariate:
    def __init__(self, normals: Sequence[MultivariateNormal]) -> None:
        self.normals = normals

    def log_joint(self, log_prior: Vector, x: Vector) -> list[float]:
        return [log_p + each.log_density(x) for log_p, each in zip(log_prior, self.normals)]

    def marginal(self, keep: Sequence[bool]) -> Multivariate:
        return Multivariate([each.marginal(keep) for each in self.normals])


def multivariate_log_density(x: Vector, mu: Vector, sigma: Matrix) -> float:
    """The logarithm of 式9 at one point. Summed over a sample it is 式10 and 式11.

    >>> round(multivariate_log_density([2, 9], [0, 0], [[4, 2], [2, 17]]) + log(16 * pi), 12)
    -2.5
    """
    return MultivariateNormal(mu, sigma).log_density(x)
