"""A temperature makes probabilities less sure, or more sure, and never changes their order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import exp, sqrt

from .bayes import log_evidence
from .vectors import Vector

Prediction = tuple[Vector, int]  # ln P(c|x) for each class, and the position of the true class


def tempered(log_posterior: Vector, temperature: float) -> list[float]:
    """ln of P(c|x)^(1/T) / Σⱼ P(cⱼ|x)^(1/T). A temperature above 1 makes it less sure.

    >>> [round(exp(y), 2) for y in tempered([-0.1054, -2.3026], temperature=2)]
    [0.75, 0.25]
    """
    scores = [each / temperature for each in log_posterior]
    log_total = log_evidence(scores)
    return [score - log_total for score in scores]


def total_log_loss(predictions: Sequence[Prediction], weights: Vector, temperature: float) -> float:
    """−Σ ln P(true class|x), over rows that the model did not learn from."""
    return -sum(w * tempered(logs, temperature)[k] for (logs, k), w in zip(predictions, weights))


def best_temperature(predictions: Sequence[Prediction], weights: Vector) -> float:
    """The T of least log loss. A standard normal prior on ln T keeps it near 1 for few rows."""

    def cost(log_t: float) -> float:
        return total_log_loss(predictions, weights, exp(log_t)) + log_t * log_t / 2

    return exp(minimise(cost, -4, 16))


def minimise(f: Callable[[float], float], low: float, high: float) -> float:
    """The lowest point of f between low and high, within 0.01, by golden-section search.

    >>> round(minimise(lambda x: (x - 2) ** 2, 0, 9), 1)
    2.0
    """
    share = (sqrt(5) - 1) / 2
    a, b = high - share * (high - low), low + share * (high - low)
    f_a, f_b = f(a), f(b)
    while high - low > 0.02:
        if f_a < f_b:
            high, b, f_b = b, a, f_a
            f_a = f(a := high - share * (high - low))
        else:
            low, a, f_a = a, b, f_b
            f_b = f(b := low + share * (high - low))
    return (low + high) / 2
