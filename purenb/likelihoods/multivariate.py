"""Correlated attributes: each class is one Gaussian with a mean μ and a covariance Σ, 式9."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from math import inf, isnan, log, pi
from operator import sub

from ..calls import remembered
from ..maths.covariance import JointMoments, cholesky, covariance, scatter_matrix, solve
from ..maths.estimation import size
from ..maths.statistics import moments
from ..maths.vectors import Matrix, Vector, Weights, dot
from .base import ByClass, Column, Density, Likelihood, Row


class MultivariateGaussian(Likelihood[Row, JointMoments]):
    def __init__(self, columns: Sequence[Column], ddof: float, shared: bool, r: float) -> None:
        """With `shared`, all classes have one Σ. Each Σ is replaced by (1 − r)·Σ + r·I."""
        self.columns, self.ddof, self.shared, self.r = columns, ddof, shared, r

    def statistics(self, rows: Sequence[Row], weights: Weights) -> JointMoments:
        columns = list(zip(*rows)) or [()] * len(self.columns)
        mu = [moments(values, weights).mean for values in columns]
        scatter = scatter_matrix(columns, mu, weights)
        return JointMoments(self.columns, size(rows, weights), mu, scatter)

    def estimate(
        self, by_class: ByClass[JointMoments], overall: JointMoments
    ) -> ByClass[Correlated]:
        """μ is 式18, and Σ is 式19."""
        if self.shared:
            sigma = self.covariance(by_class.values())
            return {c: Correlated(own.mean, sigma) for c, own in by_class.items()}
        return {c: Correlated(own.mean, self.covariance([own])) for c, own in by_class.items()}

    def covariance(self, classes: Collection[JointMoments]) -> Matrix:
        """One Σ for these classes. Each row is measured from its own class's mean."""
        scatters = [each.scatter for each in classes]
        scatter = [list(map(sum, zip(*rows))) for rows in zip(*scatters)]  # entry by entry
        sigma = covariance(scatter, sum(each.n for each in classes), self.ddof * len(classes))
        r = self.r  # any r above 0 gives Σ an inverse
        return [
            [(1 - r) * entry + r * (j == k) for k, entry in enumerate(row)]
            for j, row in enumerate(sigma)
        ]


class JointNormal:
    """式9: p(x) = exp(−½ (x − μ)ᵀ Σ⁻¹ (x − μ)) / √((2π)ᵈ |Σ|). No independence is assumed.

    Σ⁻¹ is never computed. Write Σ = LLᵀ, where L is lower triangular, and solve Lz = x − μ.
    Then (x − μ)ᵀ Σ⁻¹ (x − μ) = zᵀz, and |Σ| = ∏ⱼ Lⱼⱼ².

    >>> round(JointNormal([0, 0], [[1, 0], [0, 1]]).log_density([1, 1]), 4)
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


class Correlated(Density[Row]):
    """式9 for a row that may have missing cells."""

    cache_size = 32  # for `remembered`; rows tend to lack the same few columns

    def __init__(self, mu: Vector, sigma: Matrix) -> None:
        self.mu, self.sigma = mu, sigma
        self.used: Sequence[int] = range(len(mu))  # safeguards.py takes constant columns out

    @remembered
    def marginal(self, kept: tuple[int, ...]) -> JointNormal:
        """The density of these columns alone: delete the other columns from μ and from Σ."""
        mu = [self.mu[j] for j in kept]
        return JointNormal(mu, [[self.sigma[j][k] for k in kept] for j in kept])

    def log_density(self, x: Row | None) -> float:
        if x is None:
            return 0.0
        known = tuple([j for j in self.used if x[j] is not None])
        return self.marginal(known).log_density([x[j] for j in known])
