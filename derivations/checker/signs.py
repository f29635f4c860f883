"""The signs that a normal form can have. A sign is left out only if it is shown impossible."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from sympy import Add, Mul, Pow

from .algebra import expanded, exponential, factored, is_zero, logarithm, opened, powers
from .atoms import Exp, Form, Ln, Total, new_index
from .bounds import bounds, positive

Known = tuple[Form, ...]  # forms that are positive by hypothesis
ANY, NONZERO = frozenset({-1, 0, 1}), frozenset({-1, 1})


def has_sign(e: Form, wanted: set[int] | frozenset[int], known: Known) -> bool:
    if bounds(e).signs <= wanted or (0 in wanted and is_zero(e)):
        return True
    return wanted != {0} and signs(e, known) <= wanted


@cache
def signs(e: Form, known: Known, depth: int = 2) -> frozenset[int]:
    product = {1}
    for base, n in powers(factored(e)):
        each = direct_signs(base, known) & indirect_signs(base, known, depth)
        if not n.is_Integer:
            each, n = each if each == {1} else ANY, 1
        product = {a * b ** abs(int(n)) for a in product for b in each}
    return direct_signs(e, known) & product


def direct_signs(e: Form, known: Known) -> frozenset[int]:
    """From its bounds, or because it is at least the sum of one or two known positive forms."""
    for some in (*combinations(known, 1), *combinations(known, 2)):
        for sign in NONZERO:
            if -1 not in bounds(expanded(sign * e - Add(*some))).signs:
                return frozenset({sign})
    return frozenset(bounds(e).signs & bounds(expanded(e)).signs)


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
        yield exponential(a) - exponential(b)
    has_root = any(not power.exp.is_Integer for power in e.atoms(Pow))
    if (e.has(Exp) or has_root) and positive(a) and positive(b):
        yield logarithm(a) - logarithm(b)


def as_one_sum(e: Form) -> Iterator[Form]:
    """Forms f(k) such that e = ∑ₖ f(k)."""
    sums = [f for m in Add.make_args(e) for f in Mul.make_args(m) if is_single_sum(f)]
    for size in dict.fromkeys(f.args[1].size for f in sums):
        k, terms = new_index(size), []
        for m in Add.make_args(e):
            own = [f for f in Mul.make_args(m) if f in sums and f.args[1].size == size]
            if own:
                body, [i] = opened(own[0])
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
    return False
