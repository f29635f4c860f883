"""The signs that a normal form can have. A sign is left out only if it is shown impossible."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from sympy import Add, Mul, Pow

from . import algebra
from .algebra import expanded, factored, is_zero, powers, written_out
from .atoms import Exp, Form, Ln, Total, new_index
from .bounds import bounds, positive

ANY, NONZERO = frozenset({-1, 0, 1}), frozenset({-1, 1})


class Assumed(NamedTuple):
    """A form, and the signs that a hypothesis allows it."""

    form: Form
    signs: frozenset[int]


Known = tuple[Assumed, ...]


def assumed(e: Form, allowed: set[int]) -> Known:
    """If e is not 0, then neither is any factor of it."""
    found = []
    for each in dict.fromkeys([e, written_out(e)]):
        if -1 not in allowed:
            found.append(Assumed(expanded(each).primitive()[1], frozenset(allowed)))
        if 0 not in allowed:
            bases = [base for base, n in powers(factored(each)) if n > 0]
            found += [Assumed(base.primitive()[1], NONZERO) for base in bases]
    return tuple(found)


def has_sign(e: Form, wanted: set[int] | frozenset[int], known: Known) -> bool:
    if bounds(e).signs <= wanted or (0 in wanted and is_zero(e)):
        return True
    if wanted != {0} and signs(e, known) <= wanted:
        return True
    return written_out(e) != e and has_sign(written_out(e), wanted, known)


@cache
def signs(e: Form, known: Known, depth: int = 2) -> frozenset[int]:
    product = {1}
    for base, n in powers(factored(e)):
        each = direct_signs(base, known) & indirect_signs(base, known, depth)
        if not n.is_Integer:
            each, n = each if each == {1} else ANY, 1
        product = {a * b ** abs(int(n)) for a in product for b in each}
    return direct_signs(e, known) & product


@cache
def direct_signs(e: Form, known: Known) -> frozenset[int]:
    """From its bounds, or because it exceeds the sum of one or two forms that are at least 0."""
    is_nonzero = any(Assumed(sign * e.primitive()[1], NONZERO) in known for sign in NONZERO)
    found = (NONZERO if is_nonzero else ANY) & bounds(e).signs
    floors = [each for each in known if -1 not in each.signs]
    for some in (each for n in (1, 2) for each in combinations_with_replacement(floors, n)):
        allowed = {1} if all(0 in each.signs for each in some) else {0, 1}
        for sign in NONZERO:
            if bounds(expanded(sign * e - Add(*(each.form for each in some)))).signs <= allowed:
                found &= {sign}
    return found & bounds(expanded(e)).signs


def indirect_signs(e: Form, known: Known, depth: int) -> frozenset[int]:
    found = ANY
    if e.is_Add and depth:
        for other in same_sign(e):
            found &= signs(other, known, depth - 1)
        for each in (signs(one_term, known, depth - 1) for one_term in as_one_sum(e)):
            found &= ANY if each >= NONZERO else each
    return found


def same_sign(e: Form) -> Iterator[Form]:
    """ln and exp keep order: a − b has the sign of exp a − exp b, and of ln a − ln b."""
    terms = Add.make_args(expanded(e))
    a = Add(*(m for m in terms if m.as_coeff_Mul()[0] > 0))
    b = -Add(*(m for m in terms if m.as_coeff_Mul()[0] < 0))
    if e.has(Ln):
        yield algebra.exponential(a) - algebra.exponential(b)
    has_root = any(not power.exp.is_Integer for power in e.atoms(Pow))
    if (e.has(Exp) or has_root) and positive(a) and positive(b):
        yield algebra.logarithm(a) - algebra.logarithm(b)


def as_one_sum(e: Form) -> Iterator[Form]:
    """Forms f(k) such that e = ∑ₖ f(k)."""
    sums = [f for m in Add.make_args(e) for f in Mul.make_args(m) if is_single_sum(f)]
    for size in dict.fromkeys(f.args[1].size for f in sums):
        k, terms = new_index(size), []
        for m in Add.make_args(e):
            own = [f for f in Mul.make_args(m) if f in sums and f.args[1].size == size]
            if own:
                body, [i] = algebra.opened(own[0])
                terms.append(m / own[0] * body.xreplace({i: k}))
            else:
                terms.append(m / size)
        yield Add(*terms)


def is_single_sum(e: Form) -> bool:
    return isinstance(e, Total) and len(e.args) == 2


def is_multiple(f: Form, g: Form, wanted: set[int] | frozenset[int], known: Known) -> bool:
    """Is f = cg, where c has a wanted sign? A form of the same sign may stand for f or for g."""
    if is_zero(f) or is_zero(g):
        return is_zero(f) and (0 in wanted or is_zero(g))
    for a in (expanded(f), *same_sign(f)):
        for b in (expanded(g), *same_sign(g)):
            c = factored(a / b)
            below = Mul(*(base for base, n in powers(c) if n < 0))
            if has_sign(below, NONZERO, known) and (wanted == ANY or has_sign(c, wanted, known)):
                return True
    again = written_out(f), written_out(g)
    return again != (f, g) and is_multiple(*again, wanted, known)
