"""argmax and argmin, which sympy lacks, and a Derivative that can be given numbers."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, reduce
from itertools import product
from typing import Any

import sympy
from sympy.concrete.expr_with_limits import ExprWithLimits
from sympy.core.evalf import PrecisionExhausted

from .terms import Refused, Symbolic, require


@cache
def sign(number: Symbolic) -> int:
    """−1, 0 or 1. Parts that cancel to 300 digits count as 0, as in ln 2 + ln 3 − ln 6."""
    require_small_exponents(number, 10**9)  # or it would take too long
    try:
        digits = number if number.is_Rational else number.evalf(20, maxn=300, strict=True)
        digits = digits or number.evalf(300, strict=True)  # to 20 digits, ln(1 + tiny) is 0
    except PrecisionExhausted:
        digits = sympy.S.Zero
    if digits.is_zero:  # but a part may be too small to show in 300 digits
        require_small_exponents(number, 500)
    if not (digits.is_Number and digits.is_finite):
        raise Refused(f"{number} is not a real number, so it cannot be compared")
    return int(sympy.sign(digits))


def require_small_exponents(number: Symbolic, most: int) -> None:
    exponents = (e.exp for e in sympy.postorder_traversal(number) if isinstance(e, sympy.exp))
    require(all(e.is_number and abs(e.evalf()) < most for e in exponents), "exp is out of range")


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


class Derivative(sympy.Derivative):  # type: ignore[misc]
    """By an entry, such as μ[k, 0]. If numbers are put in for μ, sympy's own gives a silent 0.

    This one adds t to that entry of the numbers, and becomes the `Slope` in t.
    """

    def _eval_subs(self, old: Symbolic, new: Symbolic) -> Symbolic:
        if new.is_Integer and old.is_integer:  # a size or an index
            return self.func(*(each.subs(old, new) for each in (self.expr, *self.variables)))
        entries = [(x, sympy.Dummy("t", real=True)) for x in self.variables if x.args[:1] == (old,)]
        if not entries or isinstance(new, (sympy.MatrixSymbol, sympy.IndexedBase)):
            found = super()._eval_subs(old, new)  # which is one of sympy's own again
            return self.func(*found.args) if isinstance(found, sympy.Derivative) else found
        if not isinstance(new, (sympy.MatrixBase, sympy.NDimArray)):
            raise Refused(f"give the value of {old} as a sympy.Matrix or a sympy.Array")
        moved, others = new.as_mutable(), [x for x in self.variables if x.args[:1] != (old,)]
        for (x, t), place in product(entries, product(*map(range, new.shape))):
            moved[place] += t * sympy.Mul(*map(sympy.KroneckerDelta, place, x.args[1:]))
        f = self.expr.as_dummy().subs(old, moved.as_immutable())  # no sum can capture the index
        return reduce(Slope, [t for _, t in entries], self.func(f, *others) if others else f)


class Slope(sympy.Expr):  # type: ignore[misc]
    """Slope(f, t) is df/dt at t = 0. It waits until no matrix is left in f, or sympy would err."""

    is_commutative = True

    def doit(self, **hints: Any) -> Symbolic:
        f, t = self.args[0].doit(**hints), self.args[1]
        return Slope(f, t) if f.has(sympy.MatrixExpr, Slope) else f.diff(t).subs(t, 0)
