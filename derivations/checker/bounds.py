"""Interval arithmetic: the bounds of a normal form follow from the bounds of its atoms."""

from __future__ import annotations

from fractions import Fraction
from functools import cache, reduce
from math import inf
from typing import NamedTuple, Union

from sympy import S

from . import atoms
from .atoms import Form

Number = Union[Fraction, float]  # a float is always a whole number or an infinity


class End(NamedTuple):
    value: Number
    included: bool = False


class Interval(NamedTuple):
    low: End
    high: End

    @property
    def signs(self) -> set[int]:
        low, high = self
        has_zero = low.value < 0 < high.value or End(0, True) in self
        return {
            sign for sign, so in [(-1, low.value < 0), (0, has_zero), (1, high.value > 0)] if so
        }


REAL = Interval(End(-inf), End(inf))
POSITIVE = Interval(End(0), End(inf))
NONNEGATIVE = Interval(End(0, True), End(inf))


def added(a: Interval, b: Interval) -> Interval:
    return Interval(*(End(x.value + y.value, x.included and y.included) for x, y in zip(a, b)))


def multiplied(a: Interval, b: Interval) -> Interval:
    def corner(x: End, y: End) -> End:
        if x.value == 0 or y.value == 0:
            return End(0, End(0, True) in (x, y))
        return End(x.value * y.value, x.included and y.included)

    corners = [corner(x, y) for x in a for y in b]
    return Interval(min(corners, key=lambda end: (end.value, not end.included)), max(corners))


def raised(a: Interval, n: Form) -> Interval:
    if not n.is_Integer:
        return POSITIVE if a.signs == {1} else REAL
    power = reduce(multiplied, [a] * abs(n))
    if n.is_even and power.low.value < 0:
        power = Interval(End(0, True), power.high)
    if n > 0:
        return power
    if 0 in power.signs:
        return REAL
    [sign] = power.signs

    def reciprocal(end: End) -> End:
        if end.value == 0:
            return End(sign * inf)
        return End(0) if abs(end.value) == inf else End(1 / Fraction(end.value), end.included)

    return Interval(reciprocal(power.high), reciprocal(power.low))


def increasing(a: Interval, point: int, image: int, least: Number) -> Interval:
    """Bounds of an increasing f, from f(point) = image and f > least."""
    low, high = a
    return Interval(
        End(image, low == End(point, True)) if low.value >= point else End(least),
        End(image, high == End(point, True)) if high.value <= point else End(inf),
    )


def declared(symbol: Form) -> Interval:
    if symbol.assumptions0.get("below_one"):
        return Interval(End(0), End(1))
    if symbol.is_integer and symbol.is_positive:
        return Interval(End(1, True), End(inf))
    return POSITIVE if symbol.is_positive else NONNEGATIVE if symbol.is_nonnegative else REAL


@cache
def bounds(e: Form) -> Interval:
    if e.is_Rational:
        return Interval(*[End(Fraction(e.p, e.q), True)] * 2)
    if e is S.Pi:
        return Interval(End(3), End(4))
    if e.is_Symbol:
        return declared(e)
    if e.is_Add or e.is_Mul:
        return reduce(added if e.is_Add else multiplied, map(bounds, e.args))
    if e.is_Pow:
        return raised(bounds(e.base), e.exp)
    if isinstance(e, atoms.Entry):
        return declared(e.args[0])
    if isinstance(e, atoms.Total):  # the mean of the terms, times their number
        return reduce(multiplied, [bounds(e.args[0]), *(bounds(i.size) for i in e.args[1:])])
    if isinstance(e, atoms.Times):
        return REAL if -1 in bounds(e.args[0]).signs else NONNEGATIVE
    if isinstance(e, atoms.Exp):
        return increasing(bounds(e.args[0]), 0, 1, least=0)
    if isinstance(e, atoms.Ln):
        return increasing(bounds(e.args[0]), 1, 0, least=-inf)
    if isinstance(e, (atoms.Delta, atoms.Less)):
        return Interval(End(0, True), End(1, True))
    if isinstance(e, (atoms.Gamma, atoms.Det, atoms.StrictSlack)):
        return POSITIVE
    return NONNEGATIVE if isinstance(e, atoms.Slack) else REAL


def positive(e: Form) -> bool:
    """False means "not shown", so a doubt always ends in a refusal."""
    return bounds(e).signs == {1}
