"""The factors of P(c) ∏ᵢ P(xᵢ|c), with the figures that each was made from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..maths.bayes import naive_log_joint
from ..maths.vectors import Label, Matrix, Value, Vector


class Ratio(NamedTuple):
    """probability = (seen + alpha) / (total + alpha_sum)."""

    seen: float
    total: float
    alpha: float
    alpha_sum: float
    probability: float


class Bell(NamedTuple):
    """μ and σ of (7.18)."""

    mean: float
    deviation: float


class Ellipsoid(NamedTuple):
    """μ, Σ, (x − μ)ᵀ Σ⁻¹ (x − μ) and ln |Σ| of 式9."""

    mean: Vector
    covariance: Matrix
    squared_distance: float
    log_determinant: float


class Factor(NamedTuple):
    """One factor, in every class. `kind` says what `column`, `value` and `terms` hold:

    prior, uniform prior    Ratios
    given prior             probabilities
    category                a column, its cell, Ratios
    density                 a column, its cell, Bells
    joint density           the columns, their cells, Ellipsoids
    word, present, absent   a text column or None, a word, Ratios
    other absent, rest      None, how many factors are multiplied together, no terms

    A class with no rows has no density, so its term is None and its log is 0.
    """

    kind: str
    column: Any
    value: Any
    logs: Vector  # what the factor adds to each class's log joint
    terms: Sequence[Any] = ()
    times: float = 1  # how often a word occurs; `logs` includes this power

    def log_ratio(self, a: int, b: int) -> float:
        """The log likelihood ratio of the classes at positions a and b."""
        return log_ratio(self.logs[a], self.logs[b])


class Skipped(NamedTuple):
    """A cell or word that carries no evidence: its factor is 1 in every class."""

    kind: str
    column: Any
    value: Any
    reason: str


class Telling(NamedTuple):
    """A value or word that is `ratio` times as likely in one class as in another."""

    kind: str
    column: Any
    value: Value
    favours: Label
    against: Label
    ratio: float
    log_ratio: float


def log_ratio(log_a: float, log_b: float) -> float:
    """ln (a/b), where 0/0 favours neither."""
    return 0.0 if log_a == log_b else log_a - log_b


def together(factors: Sequence[Factor]) -> Factor:
    """The product of several factors, as one."""
    first, *others = (factor.logs for factor in factors)
    return Factor("rest", None, len(factors), naive_log_joint(first, others))
