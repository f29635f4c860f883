"""Every formula, by key.

>>> mean = FORMULAS["18"]
>>> mean.book, mean.strength, mean.anchor
('(7.12)', 'proved for all sizes', '式18-the-estimate-of-the-mean')
>>> mean.code
('purenb.maths.estimation.mean',)
>>> NUMBERED[18] is mean
True
"""

from __future__ import annotations

from .formulas import (
    aode,
    averaging,
    bayes,
    bernoulli,
    bias,
    boundary,
    complement,
    covariance,
    decision,
    density,
    em,
    frequencies,
    lagrange,
    likelihood,
    mean,
    poisson,
    quadratic,
    risk,
    rounding,
    smoothing,
    tan,
    temperature,
)
from .formulas.formula import Formula

TOPICS = {
    "Decisions": decision.FORMULAS,
    "Gaussian estimates": [
        *likelihood.FORMULAS,
        *mean.FORMULAS,
        *covariance.FORMULAS,
        *bias.FORMULAS,
        *rounding.FORMULAS,
    ],
    "Naive Bayes": bayes.FORMULAS,
    "Frequencies": [*frequencies.FORMULAS, *smoothing.FORMULAS, *lagrange.FORMULAS],
    "Bernoulli and Poisson estimates": [*bernoulli.FORMULAS, *poisson.FORMULAS],
    "Gaussian densities": density.FORMULAS,
    "Boundaries and the Bayes risk": [*boundary.FORMULAS, *quadratic.FORMULAS, *risk.FORMULAS],
    "Beyond naive Bayes": [
        *aode.FORMULAS,
        *tan.FORMULAS,
        *em.FORMULAS,
        *temperature.FORMULAS,
        *averaging.FORMULAS,
        *complement.FORMULAS,
    ],
}
FORMULAS = {formula.key: formula for topic in TOPICS.values() for formula in topic}
NUMBERED = {int(key): formula for key, formula in FORMULAS.items() if key.isdigit()}  # 式1–式25
PROOFS = [proof for formula in FORMULAS.values() for proof in formula.proofs]


def find(key: int | str) -> list[Formula]:
    """By our number or word, or by the book's number, which two formulas may share.

    >>> [each.name for key in (18, "式18", "7.12", "(7.6)") for each in find(key)]
    ['式18', '式18', '式18', '式6', '式20']
    """
    if isinstance(key, float):
        raise ValueError("give the book's number in quotes, because 7.1 and 7.10 are one float")
    name = str(key).removeprefix("式").strip("()")
    found = [each for each in FORMULAS.values() if each.key == name or f"({name})" in each.book]
    if not found:
        words = ", ".join(each for each in FORMULAS if not each.isdigit())
        raise ValueError(
            f"there is no formula {name!r}; choose from 1 to 25, "
            f"a number in the book such as 7.12, or {words}"
        )
    return found
