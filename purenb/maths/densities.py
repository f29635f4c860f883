"""The logarithm of each density p(x|c), given its parameters."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import dist, inf, isnan, lgamma, log, pi, sqrt
from operator import mul, sub

from .vectors import Matrix, Vector, dot

# Σ is singular if less than this share of a column's variance is independent of the other columns.
SINGULAR = 1e-10


def normal_log_density(x: float, mu: float, variance: float) -> float:
    """The logarithm of (7.18): p(x) = exp(−(x − μ)² / 2σ²) / √(2πσ²).

    >>> round(normal_log_density(1, mu=0, variance=1), 4)
    -1.4189
    """
    return -(x - mu) * (x - mu) / (2 * variance) - log(2 * pi * variance) / 2


class IndependentNormals:
    """式23 with (7.18): the density of a row whose columns are independent Gaussians.

    The density is highest at x = μ. Its logarithm falls from that peak by Σᵢ (xᵢ − μᵢ)² / 2σᵢ².
    That is r²/2, where r is the distance from x to μ with each column measured in units of its σ.

    >>> [round(y, 4) for y in IndependentNormals([0, 0], [1, 1]).log_densities([[1, 1]])]
    [-2.8379]
    """

    def __init__(self, means: Vector, variances: Vector) -> None:
        self.means, self.variances = means, variances
        self.scales: Vector = [1 / sqrt(variance) for variance in variances]  # 1/σ
        self.scaled_means: Vector = tuple(map(mul, self.scales, means))  # μ/σ
        # Each column's log density at x = μ:
        self.log_peaks: Vector = [normal_log_density(mu, mu, v) for mu, v in zip(means, variances)]
        self.log_peak = sum(self.log_peaks)

    def log_densities(self, rows: Iterable[Vector]) -> list[float]:
        logs = []
        for x in rows:
            r = dist(map(mul, self.scales, x), self.scaled_means)
            logs.append(self.log_peak - r * r / 2)
        return logs

    def marginal(self, pick: Callable[[Vector], Vector]) -> IndependentNormals:
        """The density of the columns that `pick` takes. This is faster than building it again."""
        part = object.__new__(IndependentNormals)
        part.means, part.variances = pick(self.means), pick(self.variances)
        part.scales, part.scaled_means = pick(self.scales), pick(self.scaled_means)
        part.log_peaks = pick(self.log_peaks)
        part.log_peak = sum(part.log_peaks)
        return part


class CorrelatedNormals:
    """式9: p(x) = exp(−½ (x − μ)ᵀ Σ⁻¹ (x − μ)) / √((2π)ᵈ |Σ|). No independence is assumed.

    Σ⁻¹ is never computed. Write Σ = LLᵀ, where L is lower triangular, and solve Lz = x − μ.
    Then (x − μ)ᵀ Σ⁻¹ (x − μ) = zᵀz, and |Σ| = ∏ⱼ Lⱼⱼ².

    >>> round(CorrelatedNormals([0, 0], [[1, 0], [0, 1]]).log_density([1, 1]), 4)
    -2.8379
    """

    def __init__(self, mu: Vector, sigma: Matrix) -> None:
        self.mu, self.sigma, self.lower = mu, sigma, cholesky(sigma)
        self.log_determinant = 2 * sum(log(row[-1]) for row in self.lower)

    def squared_distance(self, x: Vector) -> float:
        """(x − μ)ᵀ Σ⁻¹ (x − μ)."""
        z = solve(self.lower, map(sub, x, self.mu))
        squared = dot(z, z)
        return inf if isnan(squared) else squared  # NaN is ∞ − ∞, for an x extremely far from μ

    def log_density(self, x: Vector) -> float:
        return -(self.squared_distance(x) + len(x) * log(2 * pi) + self.log_determinant) / 2


class SingularError(ValueError):
    """Σ has no inverse."""

    def __init__(self, column: int) -> None:
        super().__init__(f"column {column} is constant, or follows from the others")
        self.column = column


def cholesky(sigma: Matrix) -> list[list[float]]:
    """The lower triangular L with LLᵀ = Σ. Row j of L ends at the diagonal entry Lⱼⱼ.

    >>> cholesky([[4, 2], [2, 17]])
    [[2.0], [1.0, 4.0]]
    """
    lower: list[list[float]] = []
    for j, row in enumerate(sigma):
        left = solve(lower, row[:j])
        unexplained = row[j] - dot(left, left)  # the variance that earlier columns do not explain
        if unexplained <= SINGULAR * row[j]:  # a share, so the units of the data do not matter
            raise SingularError(j)
        lower.append([*left, sqrt(unexplained)])
    return lower


def solve(lower: Matrix, b: Iterable[float]) -> list[float]:
    """The z with Lz = b, found one entry at a time: zⱼ = (bⱼ − Σ_{k<j} Lⱼₖ zₖ) / Lⱼⱼ.

    >>> solve([[2], [1, 4]], [2, 9])
    [1.0, 2.0]
    """
    z: list[float] = []
    for row, b_j in zip(lower, b):
        z.append((b_j - dot(row[:-1], z)) / row[-1])
    return z


def poisson_log_probability(x: float, rate: float) -> float:
    """ln P(x) for a count x, where P(x) = λˣ exp(−λ) / x! and λ is the rate."""
    return x * log(rate) - rate - lgamma(x + 1)  # lgamma(x + 1) is ln x!
