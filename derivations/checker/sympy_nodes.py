"""argmax and argmin, the two nodes that sympy lacks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import sympy
from sympy.concrete.expr_with_limits import ExprWithLimits
from sympy.core.evalf import PrecisionExhausted

from .terms import Refused, Symbolic


def sign(number: Symbolic) -> int:
    """−1, 0 or 1. Parts that cancel to 300 digits count as 0, as in ln 2 + ln 3 − ln 6."""
    try:
        digits = number if number.is_Rational else number.evalf(20, maxn=300, strict=True)
    except PrecisionExhausted:
        return 0
    if not (digits.is_Number and digits.is_finite):
        raise Refused(f"{number} is not a real number, so it cannot be compared")
    return int(sympy.sign(digits))


def places_of_largest(numbers: Sequence[Symbolic]) -> list[int]:
    best = numbers[0]
    for number in numbers:
        best = number if sign(number - best) > 0 else best
    return [place for place, number in enumerate(numbers) if sign(number - best) == 0]


class Extremum(ExprWithLimits):  # type: ignore[misc]
    """Written like a Sum. Once all is numbers, `doit` gives a tuple of the best indices.

    A set would not do: sympy takes an equation between a symbol and a set to be false.
    """

    direction: int

    def __new__(cls, function: Symbolic, limits: Symbolic) -> Any:
        node = sympy.Expr.__new__(cls, sympy.sympify(function), sympy.Tuple(*limits))
        node.is_commutative = True
        return node

    def doit(self, **hints: Any) -> Symbolic:
        [(i, first, last)] = self.limits
        if (last - first).is_Integer:
            scores = [self.function.subs(i, n).doit(**hints) for n in range(first, last + 1)]
            if all(score.is_number for score in scores):
                best = places_of_largest([self.direction * score for score in scores])
                return sympy.Tuple(*(first + place for place in best))
        return self.func(self.function.doit(**hints), *self.limits)

    def _latex(self, printer: Any) -> str:
        i, f = printer._print(self.variables[0]), printer._print(self.function)
        return rf"\underset{{{i}}}{{\arg\{type(self).__name__[3:]}}}\left({f}\right)"


class argmax(Extremum):
    direction = 1


class argmin(Extremum):
    direction = -1
