"""What can be shown about the sign of a term, and whether a term is defined at all."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from .algebra import is_zero
from .from_sympy import NO_RANGE
from .rules import is_positive_definite, normal, positive_definite, preference
from .signs import NONZERO, Known, has_sign
from .terms import SCALAR, Refused, Term, bracket, one, parts, whole_number, with_arguments

ADVICE = 'declare variables "positive" or "in (0, 1)", or put the hypothesis {} in `given`'


def shown(a: Term, wanted: set[int] | frozenset[int], known: Known) -> bool:
    """Does every entry of a always have one of the wanted signs?"""
    return any(has_sign(normal(each), wanted, known) for each in equal_terms(a))


def equal_terms(a: Term) -> Iterator[Term]:
    """The term itself, and two other ways to write it, in which different things are plain."""
    yield a
    yield from {with_ordered_brackets(a), with_squares_marked(a)} - {a}


def with_ordered_brackets(a: Term) -> Term:
    """Of [i < j] and [j < i] keep only the first, since [j < i] = 1 − [i = j] − [i < j]."""
    if a.op == "bracket" and a.data in "<>":
        less, greater = a.args if a.data == "<" else a.args[::-1]
        if str(greater) < str(less):
            return 1 - bracket(less, "=", greater) - bracket(greater, "<", less)
    return with_arguments(a, with_ordered_brackets)


def with_squares_marked(a: Term) -> Term:
    """Mark t², uᵀu and uᵀAu as at least 0, before a normal form multiplies them out."""
    if a.op == "power" and normal(a.args[1]).is_even:
        return Term("slack", (a,))
    if a.op == "@" and a.type == SCALAR:
        multiple, matrices = matrix_factors(a)
        if is_square(matrices):
            return multiple * Term("slack", (product_of(matrices),))
    return a if a.op == "grad" else with_arguments(a, with_squares_marked)


def matrix_factors(a: Term) -> tuple[Term, list[Term]]:
    """The scalar and the matrices whose product is a."""
    if a.op == "@":
        (s, first), (t, second) = map(matrix_factors, a.args)
        return s * t, first + second
    if a.op in ("*", "/", "negate") and a.type != SCALAR:
        [(multiple, matrices)] = [matrix_factors(b) for b in a.args if b.type != SCALAR]
        return Term(a.op, tuple(b if b.type == SCALAR else multiple for b in a.args)), matrices
    return one, [a]


def product_of(matrices: list[Term]) -> Term:
    return matrices[0] if len(matrices) == 1 else matrices[0] @ product_of(matrices[1:])


def is_square(matrices: list[Term]) -> bool:
    """Is their product BᵀB, or BᵀAB with a positive definite A?"""
    if len(matrices) > 1:
        first, *middle, last = matrices
        return first.T.type == last.type and is_zero(normal(first.T - last)) and is_square(middle)
    return not matrices or is_positive_definite(matrices[0])


@cache
def require_defined(whole: Term, known: Known = ()) -> None:
    """Check every side condition now, before a citation can rewrite the doubtful part away."""
    for a in parts(whole):
        if a.op == "index" and a.type.rows == NO_RANGE:
            raise Refused(f'the index {a} has no range; declare it as sympy.Idx("{a}", (1, N))')
    for a in parts(whole):
        if a.op == "/":
            require_nonzero(a.args[1], known)
        elif a.op == "power" and (exponent := whole_number(a.args[1])) is not None:
            if exponent <= 0:
                require_nonzero(a.args[0], known)
        elif a.op in ("ln", "sqrt", "gamma", "power") and not shown(a.args[0], {1}, known):
            advice = ADVICE.format(a.args[0] > 0)
            raise Refused(f"{a.args[0]} is not known to be positive; {advice}")
        elif a.op in ("inverse", "det", "grad"):
            normal(a)
        elif a.type.sort == "set":
            preference(a, {})


def require_nonzero(a: Term, known: Known) -> None:
    if not shown(a, NONZERO, known):
        raise Refused(f"{a} might be 0; {ADVICE.format(f'Ne({a}, 0)')}")


def require_invertible(a: Term, known: Known) -> None:
    require_defined(a, known)
    if a.type == SCALAR:
        require_nonzero(a, known)
    elif a.op in ("*", "/", "negate"):
        for factor in a.args:
            require_invertible(factor, known)
    else:
        positive_definite(a)
