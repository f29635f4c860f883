"""Bayes' theorem (式21). Each vector here has one entry for each class.

A product of many probabilities is too small for a float, so we add their logarithms.
"""

from __future__ import annotations

from math import exp, inf, log
from operator import add

from .vectors import Vector


def log_probability(p: float) -> float:
    """ln p. An impossible event has ln 0 = −∞."""
    return log(p) if p else -inf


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


def posterior_from_logs(log_joints: Vector) -> list[float]:
    """式21 from ln P(c, x). Each joint is first divided by the largest, so exp cannot give all 0s.

    >>> posterior_from_logs([-5000, -5000, -inf])
    [0.5, 0.5, 0.0]
    """
    largest = max(log_joints)
    return posterior([exp(score - largest) for score in log_joints])


def log_sum(logs: Vector) -> float:
    """ln (a + b + ...), from ln a, ln b, ... For the log joints, this is ln P(x)."""
    largest = max(logs)
    if largest == -inf:
        return -inf
    return largest + log(sum([exp(each - largest) for each in logs]))


def log_posterior(log_joints: Vector) -> list[float]:
    """式21 in logarithms: ln P(c|x) = ln P(c, x) − ln P(x). It works where P(c|x) is too small.

    >>> log_posterior([-5000, -7000])
    [0.0, -2000.0]
    """
    largest = max(log_joints)
    shifted = [score - largest for score in log_joints]  # to keep precision
    log_evidence = log_sum(shifted)
    return [score - log_evidence for score in shifted]
