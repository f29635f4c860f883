"""The factors of P(c) ∏ᵢ P(xᵢ|c) as data, with the figures that each was computed from."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Union

from ..maths.vectors import Matrix, Vector


class Ratio(NamedTuple):
    """probability = (seen + alpha) / (total + alpha_sum)."""

    seen: float
    total: float
    alpha: float
    alpha_sum: float
    probability: float


class Normal(NamedTuple):
    """μ and σ of (7.18)."""

    mean: float
    deviation: float


class JointNormal(NamedTuple):
    """μ, Σ, (x − μ)ᵀ Σ⁻¹ (x − μ) and ln |Σ| of 式9."""

    mean: Vector
    covariance: Matrix
    squared_distance: float
    log_determinant: float


class Estimate(NamedTuple):
    """The name of a distribution, and the estimate of each of its parameters."""

    name: str
    estimates: Mapping[str, float]


Term = Union[float, Ratio, Normal, JointNormal, Estimate, None]


class Factor(NamedTuple):
    """One factor, in every class. `kind` says what `column`, `value` and `terms` hold:

    kind                    column and value                          each term
    prior, uniform prior    None                                      Ratio
    given prior             None                                      a probability
    given                   a column and its cell                     a probability
    category                a column and its cell                     Ratio
    density                 a column and its cell                     Normal
    distribution            a column and its cell                     Estimate
    joint density           several columns and their cells           JointNormal
    word, present, absent   a text column or None, and a word         Ratio
    complement              None, and a word                          an empty Estimate
    conditional, parent     a column and its cell                     Ratio
    spode                   the parent and its cell                   there are no terms
    summed out              a missing column, cells below it          there are no terms
    average                 None, and the number of parents           there are no terms
    other absent, rest      None, and how many factors this joins     there are no terms
    """

    kind: str
    column: Hashable
    value: Any
    logs: Vector  # what the factor adds to ln P(c, x), for each class
    terms: Sequence[Term] = ()  # for each class; None if the class has no rows, and so no density
    times: float = 1  # how often a word occurs; `logs` includes this power
    given: tuple[Hashable, Hashable] | None = None  # the parent's column and value, in AODE and TAN
    parts: Sequence[Factor] = ()  # what it is made of, in AODE

    def term(self, k: int) -> Term:
        return self.terms[k] if self.terms else None


class Skipped(NamedTuple):
    """A cell or word that carries no evidence: its factor is 1 in every class."""

    kind: str
    column: Hashable
    value: Hashable
    reason: str


Evidence = Union[Factor, Skipped]
