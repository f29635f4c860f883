"""Continuous attributes: in each class, a column is a Gaussian with its own μ and σ², (7.18)."""

from __future__ import annotations

from math import log, pi

from ..maths.estimation import variance
from ..maths.statistics import Moments, moments
from ..maths.vectors import Vector, Weights
from .base import ByClass, Density, Likelihood


class Gaussian(Likelihood[float, Moments]):
    def __init__(self, ddof: float = 0, epsilon: float = 0) -> None:
        """A small ε is added to each σ², since (7.18) divides by σ². The book has ε = 0."""
        self.ddof, self.epsilon = ddof, epsilon

    def statistics(self, cells: Vector, weights: Weights) -> Moments:
        return moments(cells, weights)

    def estimate(self, by_class: ByClass[Moments], overall: Moments) -> ByClass[Density[float]]:
        """μ is 式18, and σ² is 式19."""
        return {
            c: Normal(mean, variance(scatter, n, self.ddof) + self.epsilon)
            for c, (n, mean, scatter) in by_class.items()
        }


class Normal(Density[float]):
    """(7.18): p(x) = exp(−(x − μ)² / 2σ²) / √(2πσ²).

    >>> round(Normal(mean=0, variance=1).log_density(1), 4)
    -1.4189
    """

    def __init__(self, mean: float, variance: float) -> None:
        self.mean, self.variance, self.twice_variance = mean, variance, 2 * variance
        self.log_peak = -log(2 * pi * variance) / 2  # ln p(μ), the top of the curve

    def log_density(self, x: float | None) -> float:
        if x is None:
            return 0.0
        gap = x - self.mean
        return self.log_peak - gap * gap / self.twice_variance
