"""Bayes' theorem (式21). Each vector here has one entry for each class.

A product of many probabilities is too small for a float, so we add their logarithms.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import exp, inf, log
from operator import add

from .vectors import Vector


def log_probability(p: float) -> float:
    """ln p. An impossible event has ln 0 = −∞."""
    return log(p) if p else -inf


def log_product(log_factors: Iterable[Vector]) -> list[float]:
    """式23, the naive assumption: P(x|c) = ∏ᵢ P(xᵢ|c), so ln P(x|c) = Σᵢ ln P(xᵢ|c).

    Each factor has one number for each class, so they are added class by class.

    >>> log_product([[-10, -20], [-100, -200]])
    [-110, -220]
    """
    return list(map(sum, zip(*log_factors)))


def log_joint(log_prior: Vector, log_likelihood: Vector) -> list[float]:
    """式22, 式24: P(c, x) = P(c) P(x|c), so ln P(c, x) = ln P(c) + ln P(x|c).

    >>> log_joint([-1, -2], [-110, -220])
    [-111, -222]
    """
    return list(map(add, log_prior, log_likelihood))


def posterior(joint: Vector) -> list[float]:
    """式21: P(c|x) = P(c, x) / P(x), where P(x) is the sum of P(c, x) over the classes.

    >>> posterior([0.375, 0.125])
    [0.75, 0.25]
    """
    evidence = sum(joint)
    return [p / evidence for p in joint]


def posterior_from_logs(log_joint: Vector) -> list[float]:
    """式21 from ln P(c, x). Each joint is first divided by the largest, so exp cannot give all 0s.

    >>> posterior_from_logs([-5000, -5000, -inf])
    [0.5, 0.5, 0.0]
    """
    largest = max(log_joint)
    return posterior([exp(score - largest) for score in log_joint])


def log_posterior(log_joint: Vector) -> list[float]:
    """式21 in logarithms: ln P(c|x) = ln P(c, x) − ln P(x). It works where P(c|x) is too small.

    >>> log_posterior([-5000, -7000])
    [0.0, -2000.0]
    """
    largest = max(log_joint)
    shifted = [score - largest for score in log_joint]  # so that no digits are lost
    log_p_x = log_evidence(shifted)
    return [score - log_p_x for score in shifted]


def log_evidence(log_joint: Vector) -> float:
    """ln P(x), where P(x) is the sum of P(c, x) over the classes."""
    largest = max(log_joint)
    if largest == -inf:
        return -inf
    return largest + log(sum([exp(score - largest) for score in log_joint]))
