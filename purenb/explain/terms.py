"""How one class's term is written: in a table, in a product, and as an exact fraction."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import exp, floor, inf, log10, nan, prod
from typing import Any

from .document import math
from .factors import Estimate, Factor, Normal, Ratio, Term
from .phrases import say
from .wording import amount, figure, from_log, name, number_cell

MAX_DENOMINATOR = 10**18  # that is worth printing
MOST_FACTORS = 60  # in an exact product


def cell(factor: Factor, k: int, roomy: bool) -> str:
    """A factor in the class at position k."""
    if factor.terms and factor.terms[k] is None:
        return say("no rows")
    if isinstance(term := factor.term(k), Ratio):
        text, p = ratio_text(term, roomy), term.probability
    elif term is None or isinstance(term, tuple):
        return number_cell(factor.logs[k])
    else:  # a probability that the user gave. A Fraction is shown as one.
        text = math(figure(term) if isinstance(term, (int, float)) else f"{term} = {figure(term)}")
        p = term
    overruled = p and factor.logs[k] == -inf  # the prior of a class that has no density
    return say("{0}, but no rows: 0", text) if overruled else text


def ratio_text(ratio: Ratio, roomy: bool = True) -> str:
    """Unreduced counts, and what they come to.

    >>> ratio_text(Ratio(3, 8, 1, 3, 4 / 11)) == math('(3+1)/(8+3) = 4/11 = 0.364')
    True
    """
    seen, total, alpha, alpha_sum = map(amount, ratio[:4])
    decimal = figure(ratio.probability)
    top, bottom = ratio.seen + ratio.alpha, ratio.total + ratio.alpha_sum
    if not ratio.alpha_sum:
        return math(f"{seen}/{total} = {decimal}") if bottom else say("0/0, taken as {0}", decimal)
    counts = f"({seen}+{alpha})/({total}+{alpha_sum})"
    if top % 1 or bottom % 1 or bottom >= 1000:
        return math(f"{counts} = {decimal}")
    return math(f"{counts} = {amount(top)}/{amount(bottom)}" + (f" = {decimal}" if roomy else ""))


def mean_text(mean: float, deviation: float) -> str:
    """μ, with the digits that it takes to show a step as small as σ.

    >>> mean_text(0.57375, 0.129), mean_text(1700000123.25, 20)
    ('0.574', '1700000123.2')
    """
    if abs(mean) < 100 * deviation:
        return figure(mean)
    digits = floor(log10(abs(mean))) - floor(log10(deviation)) + 3
    return f"{mean:.{min(digits, 16)}g}"


def normal_text(normal: Normal) -> str:
    return math(f"{mean_text(*normal)}, {figure(normal.deviation)}")


def estimate_text(estimate: Estimate) -> str:
    values = estimate.estimates.values()
    return ", ".join(math(figure(x)) if isinstance(x, float) else name(x) for x in values)


def pencil_text(factor: Factor, k: int) -> str:
    """A factor as it stands in a product: a ratio of counts if it is one, or else a decimal."""
    term = factor.term(k) if factor.logs[k] > -inf else None
    if isinstance(term, Ratio) and term.total + term.alpha_sum:
        text = f"{amount(term.seen + term.alpha)}/{amount(term.total + term.alpha_sum)}"
        return text if factor.times == 1 else f"({text})^{amount(factor.times)}"
    if term is None or isinstance(term, tuple):
        return from_log(factor.logs[k])
    return f"{term:.6g}" if isinstance(term, float) else str(term)


def precise_cell(log_x: float) -> str:
    """Up to six digits, as an answer key gives a product of given factors."""
    return math(f"{exp(log_x):.6g}".replace("e-0", "e-") if abs(log_x) < 700 else from_log(log_x))


def log_cell(log_x: float) -> str:
    """A logarithm keeps its decimals however large it is: they are the digits of its number."""
    return math(f"{log_x:.3f}" if 1 <= abs(log_x) < 1e9 else figure(log_x))


def fraction(x: float) -> Any:
    """The number that a person means: 0.1 is 1/10, and the float 1/3 is 1/3.

    Any other number stays a float, and so does whatever is computed from it.

    >>> fraction(0.1), fraction(1 / 3), fraction(2**0.5)
    (Fraction(1, 10), Fraction(1, 3), 1.4142135623730951)
    """
    near = x if isinstance(x, Fraction) else Fraction(x).limit_denominator(10**6)
    return near if float(near) == float(x) else float(x)


def exact_term(term: Term) -> Any:
    if isinstance(term, Ratio):
        seen, total, alpha, alpha_sum, probability = map(fraction, term)
        return (seen + alpha) / (total + alpha_sum) if total + alpha_sum else probability
    return fraction(term) if isinstance(term, (int, float, Fraction)) else nan


def exact_joints(factors: Sequence[Factor], n_classes: int) -> list[Any]:
    """P(c, x) for each class, or nothing if there is no short exact form."""
    if len(factors) > MOST_FACTORS or any(f.times % 1 or f.times > MOST_FACTORS for f in factors):
        return []
    joints = [
        prod(exact_term(factor.term(k)) ** int(factor.times) for factor in factors)
        for k in range(n_classes)
    ]
    short = all(isinstance(p, Fraction) and p.denominator < MAX_DENOMINATOR for p in joints)
    return joints if short else []
