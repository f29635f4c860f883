"""The trusted rules, and the normal form that they give a term. Any other term is refused."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache

import sympy
from sympy import Add, Mul, S

from . import algebra
from .algebra import (
    Delta,
    Det,
    Entry,
    Form,
    InverseEntry,
    Symmetric,
    new_index,
    positive,
    shown,
    total,
)
from .printing import text
from .terms import SCALAR, Family, Refused, Term, range_of, require

RULES = {
    "Arithmetic": "Scalars form a field. A divisor must be shown positive, or shown negative.",
    "Signs": "Sizes, π, exp, Γ and the determinant of a positive definite matrix are positive. "
    "Sums and products keep the signs that were declared. Even powers and brackets are at least 0.",
    "Logarithms": "For positive a and b only: ln ab = ln a + ln b, aᵗ = exp(t ln a), ln and exp "
    "undo each other, and ∏ a = exp ∑ ln a.",
    "Sums": "Finite sums are linear, and may be exchanged and have their indices renamed. ∑ₖ 1 is "
    "the size, ∑ₖ [k = a] f(k) = f(a), and exactly one of [i < j], [i = j] and [i > j] is 1.",
    "Matrices": "A product, transpose, trace or diagonal matrix is defined by its entries. Only a "
    "variable declared positive definite has an inverse or a determinant. It and its inverse are "
    "symmetric, and AA⁻¹ = I.",
    "Derivatives": "The sum, product and chain rules, entry by entry, with d(A⁻¹) = −A⁻¹ dA A⁻¹ "
    "and d ln det A = tr(A⁻¹ dA).",
    "Maximisers": "argmin f = argmax −f. And argmax f = argmax g if f(a) − f(b) is a positive "
    "multiple of g(a) − g(b), where a positive f or g may be replaced by its logarithm.",
    "Equations": "Multiplying both sides by something invertible gives an equivalent equation.",
    "Citations": "The left side of a cited fact may be replaced by its right side, at any value of "
    "its indices, but never under a derivative. An inequality leaves a slack that is at least 0.",
}

Scope = Mapping[Term, Form]  # what each bound index stands for


@cache
def symbol(of: Term | Family) -> Form:
    """The one sympy symbol of a size, a free index or a variable."""
    if isinstance(of, Family):
        signs = {of.kind: True} if of.kind in ("positive", "nonnegative") else {}
        return sympy.Dummy(of.name, **signs)
    if of.op == "index":
        return new_index(symbol(range_of(of)), of.data)
    return sympy.Dummy(of.data, positive=True)


@cache
def arbitrary(role: str, size: Term | None) -> Form:
    """An index that no term can mention."""
    return None if size is None else new_index(symbol(size), role)


def position(a: Term) -> tuple[Form, Form]:
    """An arbitrary row and column of a; None where it has only one."""
    return arbitrary("row", a.type.rows), arbitrary("column", a.type.columns)


@cache
def normal(a: Term) -> Form:
    """The normal form of a scalar, or of an arbitrary entry of a vector or matrix."""
    return entry(a, {}, *position(a))


def entry(a: Term, scope: Scope, row: Form = None, column: Form = None) -> Form:
    """The normal form of a[row, column]."""
    op, args = a.op, a.args

    def same(b: Term) -> Form:
        return entry(b, scope) if b.type == SCALAR else entry(b, scope, row, column)

    if op == "number":
        return sympy.Integer(a.data)
    if op == "pi":
        return S.Pi
    if op in ("size", "index"):
        return scope.get(a, symbol(a))
    if op == "variable":
        indices = [entry(i, scope) for i in args] + [i for i in (row, column) if i is not None]
        kind = Symmetric if a.data.kind == "positive definite" else Entry
        return kind(symbol(a.data), *indices)
    if op == "named":
        return same(args[0])
    if op == "instance":
        return entry(args[0], instance_scope(a, scope), row, column)
    if op in ARITHMETIC:
        return ARITHMETIC[op](*map(same, args))
    if op in FUNCTIONS:
        return FUNCTIONS[op](positive_form(args[0], scope))
    if op == "/":
        return same(args[0]) / nonzero_form(args[1], scope)
    if op == "power":
        return power(args[0], same(args[1]), scope)
    if op == "bracket":
        i, j = (entry(b, scope) for b in args)
        equal, less = Delta(i, j), algebra.Less(i, j)
        return {"=": equal, "≠": 1 - equal, "<": less, ">": 1 - equal - less}[a.data]
    if op in ("sum", "product"):
        k = new_index(symbol(range_of(args[0])))
        inside = {**scope, args[0]: k}
        body = entry(args[1], inside, row, column)
        return total(body * entry(args[2], inside), k) if op == "sum" else product(body, k)
    if op == "grad":
        return derivative(entry(args[0], scope), args[1], row, column)
    return matrix_entry(a, scope, row, column)


def matrix_entry(a: Term, scope: Scope, row: Form, column: Form) -> Form:
    op, args = a.op, a.args
    if op == "transpose":
        return entry(args[0], scope, column, row)
    if op == "entry":
        return entry(args[0], scope, entry(args[1], scope))
    if op == "diag":
        return Delta(row, column) * entry(args[1], {**scope, args[0]: row})
    if op == "@":
        inner = args[0].type.columns
        k = None if inner is None else new_index(symbol(inner))
        body = entry(args[0], scope, row, k) * entry(args[1], scope, k, column)
        return body if k is None else total(body, k)
    if op == "trace":
        k = new_index(symbol(args[0].type.rows))
        return total(entry(args[0], scope, k, k), k)
    if op == "inverse":
        return InverseEntry(positive_definite(args[0]), row, column)
    if op == "det":
        return Det(positive_definite(args[0]))
    raise Refused(f"no rule covers {op} here")


def instance_scope(a: Term, scope: Scope) -> Scope:
    """An instance is the right side of a cited fact, followed by the values of its indices."""
    return {**scope, **{i: entry(value, scope) for i, value in zip(a.data, a.args[1:])}}


ARITHMETIC: dict[str, Callable[..., Form]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "negate": lambda a: -a,
    "exp": algebra.exponential,
    "slack": algebra.Slack,
}
FUNCTIONS: dict[str, Callable[[Form], Form]] = {  # each needs a positive argument
    "ln": algebra.logarithm,
    "sqrt": lambda a: algebra.exponential(algebra.logarithm(a) / 2),
    "gamma": lambda a: algebra.Gamma(algebra.expanded(a)),
}


def power(base: Term, exponent: Form, scope: Scope) -> Form:
    if exponent.is_Integer:
        return (entry if exponent > 0 else nonzero_form)(base, scope) ** exponent
    return algebra.exponential(exponent * algebra.logarithm(positive_form(base, scope)))


def product(body: Form, k: algebra.Index) -> Form:
    if positive(body):
        return algebra.exponential(total(algebra.logarithm(body), k))
    return algebra.closed(algebra.Times, algebra.expanded(body), [k])


# Side conditions.


def positive_form(a: Term, scope: Scope) -> Form:
    e = entry(a, scope)
    require(shown(positive, e), f"{text(a)} is not known to be positive")
    return e


def nonzero_form(a: Term, scope: Scope) -> Form:
    e = entry(a, scope)
    require(shown(positive, e) or shown(positive, -e), f"{text(a)} might be 0")
    return algebra.factored(e) if positive(algebra.factored(e)) else e


def positive_definite(a: Term) -> Form:
    if a.op in ("transpose", "named"):
        return positive_definite(a.args[0])
    declared = a.op == "variable" and a.data.kind == "positive definite"
    require(declared, f"{text(a)} is not a variable declared positive definite")
    return symbol(a.data)


def require_invertible(a: Term) -> None:
    if a.type == SCALAR:
        nonzero_form(a, {})
    elif a.op in ("*", "/", "negate", "inverse"):
        for factor in a.args:
            require_invertible(factor)
    else:
        positive_definite(a)


# Derivatives and maximisers.


def derivative(f: Form, x: Term, row: Form, column: Form) -> Form:
    """How f changes as x[row, column] grows. A symmetric x moves half there, half opposite."""
    name, place = symbol(x.data), [i for i in (row, column) if i is not None]

    def d(e: Form) -> Form:
        if not e.has(name):
            return S.Zero
        if e.is_Add:
            return Add(*map(d, e.args))
        if e.is_Mul:
            first, rest = e.as_two_terms()
            return d(first) * rest + first * d(rest)
        if e.is_Pow:
            return e.exp * e.base ** (e.exp - 1) * d(e.base)
        if isinstance(e, algebra.Ln):
            return d(e.args[0]) / e.args[0]
        if isinstance(e, algebra.Exp):
            return e * d(e.args[0])
        if isinstance(e, algebra.Total):
            body, indices = algebra.opened(e)
            return total(d(body), *indices)
        if isinstance(e, Entry):
            return Mul(*map(Delta, e.args[1:], place))
        if isinstance(e, Det):
            return e * InverseEntry(name, row, column)
        require(type(e) in (Symmetric, InverseEntry), f"no rule differentiates {type(e).__name__}")
        _, a, b = e.args
        ways = [(row, column), (column, row)]
        if isinstance(e, InverseEntry):
            return -Add(*(InverseEntry(name, a, r) * InverseEntry(name, c, b) for r, c in ways)) / 2
        return Add(*(Delta(a, r) * Delta(c, b) for r, c in ways)) / 2

    return d(f)


def preferences(a: Term, scope: Scope) -> list[Form]:
    """For argmax f, forms with the sign of f(first) − f(second), for two arbitrary candidates."""
    if a.op == "named":
        return preferences(a.args[0], scope)
    if a.op == "instance":
        return preferences(a.args[0], instance_scope(a, scope))
    require(a.op in ("argmax", "argmin"), f"no rule covers {a.op} here")
    c, f = a.args
    candidates = [arbitrary(role, range_of(c)) for role in ("first", "second")]
    first, second = (entry(f, {**scope, c: each}) for each in candidates)
    gaps = [first - second]
    if positive(first) and positive(second):
        gaps.append(algebra.logarithm(first) - algebra.logarithm(second))
    return [algebra.expanded(gap if a.op == "argmax" else -gap) for gap in gaps]


def same_maximisers(a: Term, b: Term) -> bool:
    return any(
        algebra.is_zero(f) if algebra.is_zero(g) else positive(algebra.factored(f / g))
        for f in preferences(a, {})
        for g in preferences(b, {})
    )
