"""Continuous attributes, (7.18): p(xᵢ|c) = exp(−(xᵢ − μ)² / 2σ²) / √(2πσ²)."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from math import dist, log, log2, pi, sqrt
from operator import mul
from typing import Any, NamedTuple

from .estimation import centre, scatter, size
from .vectors import Label, Vector, Weights

Row = Sequence[Any]  # numbers, and None where one is missing
Moments = tuple[float, float, float]  # of one column: N, μ and the scatter Σ(x − μ)²
NO_VALUES: Moments = (0, 0.0, 0.0)


def moments(column: Row, weights: Weights = None) -> Moments:
    """The sufficient statistics of the values that a column has.

    >>> moments([1, 1, None, 3, 3])
    (4, 2.0, 4.0)
    """
    try:
        mu = centre(column, weights)
    except TypeError:  # the sum met a None; searching for one first would cost more than the sum
        seen = [x is not None for x in column]
        column, weights = list(compress(column, seen)), weights and list(compress(weights, seen))
        return moments(column, weights) if column else NO_VALUES
    return size(column, weights), mu, scatter(column, mu, weights)


def pool(a: Moments, b: Moments) -> Moments:
    """The moments of two samples taken together: the gap between their means adds scatter.

    >>> pool((2, 1.0, 0.0), (2, 3.0, 0.0))
    (4, 2.0, 4.0)
    """
    n_a, mu_a, scatter_a = a
    n_b, mu_b, scatter_b = b
    if not (n_a and n_b):
        return a if n_a else b
    n, gap = n_a + n_b, mu_b - mu_a
    share = n_b / n
    return n, mu_a + gap * share, scatter_a + scatter_b + gap * gap * n_a * share


class GaussianStatistics:
    """For each class, the moments of each column."""

    def __init__(self) -> None:
        self.moments: dict[Label, list[Moments]] = {}

    def add(self, label: Label, rows: Sequence[Row], weights: Weights) -> None:
        if len(rows) == 1:  # a single value is its own mean
            n = size(rows, weights)
            self.add_moments(
                label, [NO_VALUES if x is None else (n, x + 0.0, 0.0) for x in rows[0]]
            )
        else:
            self.add_moments(label, [moments(column, weights) for column in zip(*rows)])

    def add_moments(self, label: Label, columns: list[Moments]) -> None:
        known = self.moments.get(label)
        self.moments[label] = list(map(pool, known, columns)) if known else columns

    def merge(self, other: GaussianStatistics) -> None:
        for label, columns in other.moments.items():
            self.add_moments(label, columns)


def variance_floors(whole: Vector, within: Vector, share: float, cap: float | None) -> list[float]:
    """εⱼ, added to each σ² so that none is 0: a share of the largest column variance.

    Alone, that lets one column in large units drown the rest. So εⱼ is at most `cap` times column
    j's own variance: that within the classes or, where that is 0, the whole.

    >>> variance_floors([4e9, 8.0], [4e9, 2.0], share=1e-9, cap=0.25)
    [4.0, 0.5]
    """
    epsilon = share * max(whole)
    if cap is None:
        return [epsilon] * len(whole)
    limits = [cap * (inner or outer) for inner, outer in zip(within, whole)]
    return [limit if limit < epsilon else epsilon for limit in limits]


class Normal(NamedTuple):
    """One class. With s = 1/√(2σ²), (7.18) is ln p(xᵢ|c) = ln (s/√π) − (s·xᵢ − s·μ)²."""

    log_peak: float  # Σᵢ ln (s/√π), the log density at x = μ
    scales: Vector  # s
    centres: Vector  # s·μ

    def marginal(self, keep: Sequence[bool]) -> Normal:
        """The density of the kept columns. Each of the others integrates to 1."""
        scales = tuple(compress(self.scales, keep))
        return Normal(log_peak(scales), scales, tuple(compress(self.centres, keep)))


def normal(means: Vector, variances: Vector) -> Normal:
    """Prepare (7.18). A column given σ² = ∞ has s = 0 and carries no evidence."""
    scales = tuple([sqrt(0.5 / variance) for variance in variances])
    return Normal(log_peak(scales), scales, tuple(map(mul, scales, means)))


def log_peak(scales: Vector) -> float:
    """Σᵢ ln (s/√π) over the columns with s > 0. In CPython, log2 takes half the time of log."""
    used = list(filter(None, scales))
    return sum(map(log2, used)) * log(2) - len(used) / 2 * log(pi)


class Gaussian:
    """式23 with (7.18). Over the columns, Σᵢ (s·xᵢ − s·μ)² is a squared distance r²."""

    def __init__(self, normals: Sequence[Normal]) -> None:
        self.normals = normals

    def log_joint(self, log_prior: Vector, x: Row) -> list[float]:
        scores = []
        try:
            for log_p, (peak, scales, centres) in zip(log_prior, self.normals):
                r = dist(map(mul, scales, x), centres)
                scores.append(log_p + peak - r * r)
        except TypeError:  # a product met a None
            seen = [value is not None for value in x]
            if all(seen):
                raise
            return self.marginal(seen).log_joint(log_prior, list(compress(x, seen)))
        return scores

    def marginal(self, keep: Sequence[bool]) -> Gaussian:
        return Gaussian([each.marginal(keep) for each in self.normals])


def normal_log_density(x: float, mu: float, variance: float) -> float:
    """The logarithm of (7.18) at one point.

    >>> round(normal_log_density(3, mu=1, variance=4) + log(8 * pi) / 2, 12)
    -0.5
    """
    return Gaussian([normal([mu], [variance])]).log_joint([0.0], [x])[0]
