"""Weighted averaging (§8.4): P(c|x) = Σₖ wₖ Pₖ(c|x), where each member k is a classifier."""

from __future__ import annotations

from collections.abc import Sequence
from math import log
from operator import add, truediv

from .bayes import log_sum
from .estimation import mean
from .vectors import Matrix, Vector, dot


def log_average(logs_by_member: Sequence[Vector], weights: Vector) -> list[float]:
    """ln Σₖ wₖ Pₖ(c|x) for each class, from each member's ln Pₖ(c|x)."""
    log_weights = list(map(log, weights))
    return [log_sum(list(map(add, log_weights, logs))) for logs in zip(*logs_by_member)]


def em_step(weights: Vector, chances: Matrix, row_weights: Vector) -> list[float]:
    """wₖ ← the mean over the rows of wₖ pₖ / Σⱼ wⱼ pⱼ. This never raises the log loss.

    `chances` has a line for each row: the probability pₖ that each member gave to its true class.

    >>> em_step([0.5, 0.5], [[0.75, 0.25], [0.5, 0.5]], [1, 1])
    [0.625, 0.375]
    """
    averages = [dot(weights, row) for row in chances]  # Σⱼ wⱼ pⱼ, in each row
    return [
        w_k * mean(list(map(truediv, p_k, averages)), row_weights)
        for w_k, p_k in zip(weights, zip(*chances))
    ]
