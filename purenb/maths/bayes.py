"""Bayes' theorem (式21). A product of many probabilities underflows, so we add their logarithms."""

from __future__ import annotations

from collections.abc import Iterable
from math import exp, inf, log
from operator import mul

from .vectors import Vector


def log_probability(p: float) -> float:
    """ln p, where an impossible event has ln 0 = −∞."""
    return log(p) if p else -inf


def posterior(prior: Vector, likelihood: Vector) -> list[float]:
    """式21: P(c|x) = P(c) P(x|c) / P(x).

    >>> posterior([0.75, 0.25], [0.25, 0.25])
    [0.75, 0.25]
    """
    return normalise(list(map(mul, prior, likelihood)))


def normalise(joint: Vector) -> list[float]:
    """Divide each P(c, x) by the total probability P(x) = Σ P(c, x)."""
    evidence = sum(joint)
    return [p / evidence for p in joint]


def naive_log_joint(log_prior: Vector, log_conditionals: Iterable[Vector]) -> list[float]:
    """式23, 式24: ln P(c) ∏ᵢ P(xᵢ|c) = ln P(c) + Σᵢ ln P(xᵢ|c). Each vector runs over the classes.

    >>> naive_log_joint([-1, -2], [[-10, -20], [-100, -200]])
    [-111, -222]
    """
    return list(map(sum, zip(log_prior, *log_conditionals)))


def posterior_from_logs(log_joint: Vector) -> list[float]:
    """式21 from ln P(c, x). Dividing by the largest joint first keeps exp from underflowing.

    >>> posterior_from_logs([-5000, -5000, -inf])
    [0.5, 0.5, 0.0]
    """
    largest = max(log_joint)
    return normalise([exp(score - largest) for score in log_joint])


def log_posterior(log_joint: Vector) -> list[float]:
    """式21 in logarithms: ln P(c|x) = ln P(c, x) − ln P(x), finite even where P(c|x) underflows.

    >>> log_posterior([-5000, -7000])
    [0.0, -2000.0]
    """
    largest = max(log_joint)
    shifted = [score - largest for score in log_joint]
    log_evidence = log(sum(map(exp, shifted)))
    return [score - log_evidence for score in shifted]
