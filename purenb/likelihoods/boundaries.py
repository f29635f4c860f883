"""Where the decision between classes changes, and the risk on each side."""

from __future__ import annotations

from collections.abc import Sequence
from math import copysign, erfc, inf, isclose, sqrt
from operator import mul

from ..maths.covariance import identity, solve
from ..maths.decision import conditional_risk
from ..maths.vectors import Matrix, Vector
from .multivariate import JointNormal

Quadratic = tuple[Matrix, Vector, float]  # W, w and w₀ of xᵀWx + wᵀx + w₀


def log_density_coefficients(density: JointNormal) -> Quadratic:
    """ln 式9, multiplied out: W = −½ Σ⁻¹, w = Σ⁻¹μ, and w₀ is its value at x = 0."""
    d = len(density.mu)
    columns = [solve(density.lower, unit) for unit in identity(d)]  # of L⁻¹
    inverse = [[dot_without_noise(a, b) for b in columns] for a in columns]  # Σ⁻¹ = (L⁻¹)ᵀ L⁻¹
    quadratic = [[-entry / 2 for entry in row] for row in inverse]
    return (
        quadratic,
        [dot_without_noise(row, density.mu) for row in inverse],
        density.log_density([0] * d),
    )


def log_ratio_coefficients(a: JointNormal, b: JointNormal) -> Quadratic:
    """ln p(x|a) − ln p(x|b). If the two Σ are equal, then W = 0 and the boundary is linear."""
    (W_a, w_a, w0_a), (W_b, w_b, w0_b) = map(log_density_coefficients, (a, b))
    W = [list(map(difference, row_a, row_b)) for row_a, row_b in zip(W_a, W_b)]
    return W, list(map(difference, w_a, w_b)), w0_a - w0_b


def yes_or_no_coefficients(
    log_p_a: float, log_q_a: float, log_p_b: float, log_q_b: float
) -> tuple[float, float]:
    """w and w₀ of ln P(x|a) − ln P(x|b) = wx + w₀. In each class P(1) = p, and P(0) = q."""
    return (log_p_a - log_p_b) - (log_q_a - log_q_b), log_q_a - log_q_b


def difference(x: float, y: float) -> float:
    """x − y, or 0 if they differ only by rounding."""
    return 0.0 if isclose(x, y, rel_tol=1e-12) else x - y


def dot_without_noise(a: Vector, b: Vector) -> float:
    """aᵀb, or 0 if its positive and negative terms cancel."""
    terms = list(map(mul, a, b))
    return difference(sum(t for t in terms if t > 0), -sum(t for t in terms if t < 0))


def sign_changes(a: float, b: float, c: float) -> list[float]:
    """The x at which ax² + bx + c changes sign, in order.

    >>> sign_changes(1, -3, 2), sign_changes(0, 2, -1), sign_changes(1, 0, 0)
    ([1.0, 2.0], [0.5], [])
    """
    if a == 0:
        return [-c / b] if b else []
    if (discriminant := b * b - 4 * a * c) <= 0:
        return []
    q = -(b + copysign(sqrt(discriminant), b)) / 2  # the quadratic formula, with less rounding
    return sorted([q / a, c / q])


def normal_probability(low: float, high: float, mu: float, sigma: float) -> float:
    """P(low < x < high) for a Gaussian x. P(x > t) is erfc((t − μ) / (σ√2)) / 2.

    >>> round(normal_probability(-1, 1, mu=0, sigma=1), 4)
    0.6827
    """
    a, b = (low - mu) / (sigma * sqrt(2)), (high - mu) / (sigma * sqrt(2))
    return (erfc(a) - erfc(b)) / 2 if a > 0 else (erfc(-b) - erfc(-a)) / 2  # less rounding


def least_risk(joint: Vector, loss: Matrix) -> float:
    """minᵢ Σⱼ λᵢⱼ P(cⱼ, x). The Bayes risk R(h*) is its sum, or integral, over all x."""
    return min(conditional_risk(joint, loss))


def gaussian_risk(
    prior: Vector, normals: Sequence[tuple[float, float]], loss: Matrix, thresholds: Vector
) -> float:
    """R(h*) for one column, given each class's (μ, σ). Between thresholds there is one decision."""
    ends = [-inf, *thresholds, inf]
    return sum(
        least_risk([p * normal_probability(a, b, *n) for p, n in zip(prior, normals)], loss)
        for a, b in zip(ends, ends[1:])
    )
