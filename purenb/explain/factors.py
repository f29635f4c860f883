"""The factors of P(c) ∏ᵢ P(xᵢ|c) as data, with their figures and the way to write them."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple, Union

from ..maths.vectors import Matrix, Vector
from .document import math
from .phrases import say
from .wording import amount, figure, fraction, from_log, mean_text, name, number_cell

MOST_EXACT = 60  # factors in a product of fractions


class Ratio(NamedTuple):
    """probability = (seen + alpha) / (total + alpha_sum)."""

    seen: float
    total: float
    alpha: float
    alpha_sum: float
    probability: float

    def text(self, roomy: bool = True) -> str:
        """Unreduced counts, and what they come to.

        >>> Ratio(3, 8, 1, 3, 4 / 11).text() == math('(3+1)/(8+3) = 4/11 = 0.364')
        True
        """
        seen, total, alpha, alpha_sum = map(amount, self[:4])
        top, bottom = self.seen + self.alpha, self.total + self.alpha_sum
        counts, decimal = f"({seen}+{alpha})/({total}+{alpha_sum})", figure(self.probability)
        if not bottom:
            return say("0/0, taken as {0}", decimal)
        if not self.alpha_sum:
            return math(f"{seen}/{total} = {decimal}")
        if top % 1 or bottom % 1 or bottom >= 1000:
            return math(f"{counts} = {decimal}")
        text = f"{counts} = {amount(top)}/{amount(bottom)}"
        return math(f"{text} = {decimal}" if roomy else text)


class Normal(NamedTuple):
    """μ and σ of (7.18)."""

    mean: float
    deviation: float

    def text(self) -> str:
        return math(f"{mean_text(self.mean, self.deviation)}, {figure(self.deviation)}")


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

    def text(self) -> str:
        values = self.estimates.values()
        return ", ".join(math(figure(x)) if isinstance(x, float) else name(x) for x in values)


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

    def cell(self, k: int, roomy: bool) -> str:
        """As a table shows it, in the class at position k."""
        if not self.terms:
            return number_cell(self.logs[k])
        if (term := self.terms[k]) is None:
            return say("no rows")
        if isinstance(term, Ratio):
            text, p = term.text(roomy), term.probability
        elif isinstance(term, tuple):
            return number_cell(self.logs[k])
        else:  # a probability that the user gave. A Fraction is shown as one.
            exactly = "" if isinstance(term, (int, float)) else f"{term} = "
            text, p = math(exactly + figure(term)), term
        overruled = p and self.logs[k] == -inf  # the prior of a class that has no density
        return say("{0}, but no rows: 0", text) if overruled else text

    def in_product(self, k: int) -> str:
        """As it stands in a product: a ratio of counts if it is one, or else a decimal."""
        term = self.terms[k] if self.terms and self.logs[k] > -inf else None
        if isinstance(term, Ratio) and term.total + term.alpha_sum:
            text = f"{amount(term.seen + term.alpha)}/{amount(term.total + term.alpha_sum)}"
            return text if self.times == 1 else f"({text})^{amount(self.times)}"
        if term is None or isinstance(term, tuple):
            return from_log(self.logs[k])
        return f"{term:.6g}" if isinstance(term, float) else str(term)

    def exact(self, k: int) -> Any:
        """As a Fraction, if it is a ratio of small integers. Or else None."""
        term: Any = self.terms[k] if self.terms else None
        if isinstance(term, Ratio):
            seen, total, alpha, alpha_sum, p = map(fraction, term)
            p = (seen + alpha) / (total + alpha_sum) if total + alpha_sum else p
        else:
            p = fraction(term) if isinstance(term, (int, float, Fraction)) else None
        is_short = isinstance(p, Fraction) and self.times % 1 == 0 and self.times <= MOST_EXACT
        return p ** int(self.times) if is_short else None


class Skipped(NamedTuple):
    """A cell or word that carries no evidence: its factor is 1 in every class."""

    kind: str
    column: Hashable
    value: Hashable
    reason: str


Evidence = Union[Factor, Skipped]
