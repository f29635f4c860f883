"""The covariance matrix Σ of several columns (式19), and the linear algebra that 式9 needs."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from math import sqrt
from operator import mul
from typing import NamedTuple

from .estimation import variance
from .vectors import Matrix, Vector, Weights, dot

# Σ is singular if less than this share of a column's variance is independent of the other columns.
SINGULAR = 1e-10


def scatter_matrix(columns: Matrix, mu: Vector, weights: Weights = None) -> list[list[float]]:
    """Σₓ (x − μ)(x − μ)ᵀ, the sum in 式19. It is symmetric, so only the lower half is computed.

    >>> scatter_matrix([[0, 2], [1, 5]], mu=[1, 3])
    [[2, 4], [4, 8]]
    """
    centred = [[x - m for x in column] for column, m in zip(columns, mu)]
    weighted = centred if weights is None else [list(map(mul, weights, c)) for c in centred]
    lower = [[dot(a, b) for b in centred[: j + 1]] for j, a in enumerate(weighted)]
    d = len(lower)
    return [[lower[j][k] if k <= j else lower[k][j] for k in range(d)] for j in range(d)]


def covariance(scatter: Matrix, n: float, ddof: float = 0) -> list[list[float]]:
    """式19: Σ = (1/n) Σₓ (x − μ)(x − μ)ᵀ. Each entry is divided as a variance is.

    >>> covariance([[2, 4], [4, 8]], n=2)
    [[1.0, 2.0], [2.0, 4.0]]
    """
    return [[variance(entry, n, ddof) for entry in row] for row in scatter]


class JointMoments(NamedTuple):
    """The `Moments` of several columns: μ is a vector, and the scatter is a matrix."""

    columns: Sequence[Hashable]
    n: float
    mean: Vector
    scatter: Matrix

    def __add__(self, other: JointMoments) -> JointMoments:  # type: ignore[override]
        """As for one column, with the matrix gap·gapᵀ in the place of gap²."""
        other = other.in_order(self.columns)
        if not (self.n and other.n):
            return self if self.n else other
        n, gap = self.n + other.n, [b - a for a, b in zip(self.mean, other.mean)]
        share_b = other.n / n
        mean = [mu + gap_j * share_b for mu, gap_j in zip(self.mean, gap)]
        scatter = [
            [a + b + gap_j * gap_k * self.n * share_b for a, b, gap_k in zip(row_a, row_b, gap)]
            for row_a, row_b, gap_j in zip(self.scatter, other.scatter, gap)
        ]
        return JointMoments(self.columns, n, mean, scatter)

    def in_order(self, columns: Sequence[Hashable]) -> JointMoments:
        """The same moments, with the columns in this order."""
        if columns == self.columns:
            return self
        order = [self.columns.index(column) for column in columns]
        scatter = [[self.scatter[j][k] for k in order] for j in order]
        return JointMoments(columns, self.n, [self.mean[j] for j in order], scatter)


def identity(d: int) -> list[list[float]]:
    """I, of d rows and d columns."""
    return [[float(j == k) for k in range(d)] for j in range(d)]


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
        left.append(sqrt(unexplained))
        lower.append(left)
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
