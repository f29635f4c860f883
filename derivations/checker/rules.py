"""The trusted rules, and the normal form that they give a term. Any other term is refused.

The term must be defined: `conditions` checks first that no divisor is 0, and so on.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache

import sympy
from sympy import Add, Mul, S

from . import algebra, atoms
from .algebra import exponential, logarithm, total
from .atoms import Delta, Det, Entry, Form, InverseEntry, Less, Symmetric, new_index
from .declarations import ASSUMPTIONS, Family
from .terms import SCALAR, Refused, Term, range_of, require, start_and_size

RULES = {
    "Arithmetic": "Scalars form a field. A divisor must be shown not to be 0.",
    "Signs": "A size is at least 1. π, exp, Γ and the determinant of a positive definite matrix "
    "are positive. Sums and products keep the bounds that were declared, and an inequality or a ≠ "
    "in the hypotheses gives a sign too. Even powers and brackets are at least 0, and so is uᵀAu "
    "for a positive definite A.",
    "Logarithms": "For positive a and b only: ln ab = ln a + ln b, aᵗ = exp(t ln a), ln and exp "
    "undo each other and keep order, and ∏ a = exp ∑ ln a.",
    "Sums": "Finite sums are linear, and may be exchanged and have their indices renamed. ∑ₖ 1 is "
    "the size, ∑ₖ [k = a] f(k) = f(a), ∏ xy = ∏ x ∏ y, and exactly one of [i < j], [i = j] and "
    "[i > j] is 1. A sum or product whose size is a number may be written out.",
    "Matrices": "A product, transpose, trace or diagonal matrix is defined by its entries. Only a "
    "matrix declared positive definite has an inverse or a determinant. It and its inverse are "
    "symmetric, AA⁻¹ = I, and det A⁻¹ = 1 / det A.",
    "Derivatives": "The sum, product and chain rules, entry by entry, with d(A⁻¹) = −A⁻¹ dA A⁻¹ "
    "and d ln det A = tr(A⁻¹ dA). The other variables are held constant, unless a hypothesis or "
    "lemma ties them to this one. Then q = f(p) is put in, and any other tie is refused.",
    "Maximisers": "argmin f = argmax −f. And argmax f = argmax g if f(a) − f(b) is a positive "
    "multiple of g(a) − g(b).",
    "Equations": "Multiplying both sides by something invertible gives an equivalent equation. "
    "Multiplying by something positive gives an equivalent inequality.",
    "Citations": "The left side of a cited fact may be replaced by its right side, at any value of "
    "its indices, but not under a derivative. A variable in for_all may be anything that fits "
    "its declaration. An inequality leaves a slack that is at least 0. A multiple of a cited fact "
    "follows from it, if the factor keeps its direction.",
}

Scope = Mapping[Term, Form]  # what each bound index stands for


@cache
def symbol(of: Term | Family) -> Form:
    """What stands in normal forms for a size, a range, a free index or a variable."""
    if isinstance(of, Family):
        has_sign = of.kind not in ("real", "positive definite")
        return sympy.Dummy(of.name, **(ASSUMPTIONS[of.kind] if has_sign else {}))
    if of.op == "index":
        return new_index(symbol(range_of(of)), of.data.name)
    if of.op == "size":
        return sympy.Dummy(of.data.name, integer=True, positive=True)
    return S(of.data) if of.op == "number" else symbol(start_and_size(of)[1])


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


OPERATIONS: dict[str, Callable[..., Form]] = {
    "pi": lambda: S.Pi,
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / algebra.divisor(b),
    "negate": lambda a: -a,
    "power": lambda a, t: power(a, t),
    "exp": exponential,
    "ln": logarithm,
    "sqrt": lambda a: power(a, S.Half),
    "gamma": lambda a: atoms.Gamma(algebra.expanded(a)),
    "slack": lambda a: atoms.Slack(algebra.expanded(a)),
    "strict slack": lambda a: atoms.StrictSlack(algebra.expanded(a)),
}


def power(base: Form, exponent: Form) -> Form:
    if exponent.is_Integer:
        return (base if exponent > 0 else algebra.divisor(base)) ** exponent
    return exponential(exponent * logarithm(base))


def entry(a: Term, scope: Scope, row: Form = None, column: Form = None) -> Form:
    """The normal form of a[row, column]."""
    op, args = a.op, a.args

    def same(b: Term) -> Form:
        return entry(b, scope) if b.type == SCALAR else entry(b, scope, row, column)

    def place(variable: Term) -> list[Form]:
        indices = [entry(i, scope) for i in variable.args]
        return indices + [i for i in (row, column) if i is not None]

    if op == "number":
        return sympy.Integer(a.data)
    if op in ("size", "index"):
        return scope.get(a, symbol(a))
    if op == "variable":
        kind = Symmetric if a.data.kind == "positive definite" else Entry
        return kind(symbol(a.data), *place(a))
    if op == "named":
        return same(args[0])
    if op in OPERATIONS:
        return OPERATIONS[op](*map(same, args))
    if op == "bracket":
        i, j = (entry(b, scope) for b in args)
        return {"=": Delta(i, j), "≠": 1 - Delta(i, j), "<": Less(i, j), ">": Less(j, i)}[a.data]
    if op in ("sum", "product"):
        k = new_index(symbol(range_of(args[0])))
        inside = {**scope, args[0]: k}
        body = entry(args[1], inside, row, column)
        if op == "product":
            return algebra.product_over(body, k)
        return total(body * entry(args[2], inside), k)
    if op == "grad":
        return derivative(entry(args[0], scope), symbol(args[1].data), place(args[1]))
    return matrix_entry(a, scope, row, column)


def matrix_entry(a: Term, scope: Scope, row: Form, column: Form) -> Form:
    op, args = a.op, a.args
    if op == "transpose":
        return entry(args[0], scope, column, row)
    if op == "entry":
        indices = (entry(i, scope) for i in args[1:])
        place = [None if n is None else next(indices) for n in args[0].type[1:]]
        return entry(args[0], scope, *place)
    if op == "row":
        return entry(args[0], scope, entry(args[1], scope), column)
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
        variable, exponent = positive_definite(a)
        return (Symmetric if exponent == 1 else InverseEntry)(variable, row, column)
    if op == "det":
        variable, exponent = positive_definite(args[0])
        return Det(variable) ** exponent
    raise Refused(f"no rule covers {op} here")


def positive_definite(a: Term) -> tuple[Form, int]:
    """The variable A and the exponent n, such that a is Aⁿ. It is 1 or −1."""
    if a.op in ("transpose", "named", "inverse"):
        variable, exponent = positive_definite(a.args[0])
        return variable, -exponent if a.op == "inverse" else exponent
    if not is_positive_definite(a):
        raise Refused(
            f"{a} is not a variable declared positive definite, so it may have no inverse; "
            'declare one with matrix("S", d, d, "positive definite")'
        )
    return symbol(a.data), 1


def is_positive_definite(a: Term) -> bool:
    if a.op in ("transpose", "named", "inverse"):
        return is_positive_definite(a.args[0])
    return a.op == "variable" and a.data.kind == "positive definite"


def derivative(f: Form, name: Form, place: list[Form]) -> Form:
    """How f changes as name[place] grows. A symmetric matrix moves half there, half opposite."""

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
        if isinstance(e, atoms.Ln):
            return d(e.args[0]) / e.args[0]
        if isinstance(e, atoms.Exp):
            return e * d(e.args[0])
        if isinstance(e, atoms.Total):
            body, indices = algebra.opened(e)
            return total(d(body), *indices)
        if isinstance(e, Entry):
            return Mul(*map(Delta, e.args[1:], place))
        if isinstance(e, Det):
            return e * InverseEntry(name, *place)
        what = "a product whose factors may be 0" if isinstance(e, atoms.Times) else "Γ"
        require(type(e) in (Symmetric, InverseEntry), f"no rule differentiates {what}")
        _, a, b = e.args
        ways = [place, place[::-1]]
        if isinstance(e, InverseEntry):
            return -Add(*(InverseEntry(name, a, r) * InverseEntry(name, c, b) for r, c in ways)) / 2
        return Add(*(Delta(a, r) * Delta(c, b) for r, c in ways)) / 2

    return d(f)


def preference(a: Term, scope: Scope) -> Form:
    """For argmax f, the form of f(first) − f(second), for two arbitrary candidates."""
    if a.op == "named":
        return preference(a.args[0], scope)
    require(a.op in ("argmax", "argmin"), f"no rule covers {a.op} here")
    c, f = a.args
    candidates = [arbitrary(role, range_of(c)) for role in ("first", "second")]
    first, second = (entry(f, {**scope, c: each}) for each in candidates)
    return first - second if a.op == "argmax" else second - first
