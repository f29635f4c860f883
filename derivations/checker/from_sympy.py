"""Read a sympy expression as a term. A node that is not listed here is refused.

Nothing is simplified on the way, and every variable is taken to be real.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from . import sympy_nodes, terms
from .declarations import ASSUMPTIONS, Family, Tag, checked_size, index, notation, size
from .terms import CONVERT, SCALAR, Refused, Symbolic, Term, Type, bracket, one, require, term

Scope = Mapping[Symbolic, Term]  # the index that each bound symbol stands for

NO_RANGE = size("?")  # of a plain symbol in a subscript, until a sum around it gives it a range

OPERATIONS: dict[Any, Callable[..., Term]] = {
    sympy.log: terms.ln,
    sympy.exp: terms.exp,
    sympy.gamma: terms.gamma,
    sympy.factorial: lambda a: terms.gamma(a + 1),
    sympy.loggamma: lambda a: terms.ln(terms.gamma(a)),
    sympy.Transpose: lambda a: a.T,
    sympy.Trace: lambda a: a if a.type == SCALAR else terms.trace(a),
    sympy.Determinant: lambda a: a if a.type == SCALAR else terms.det(a),
    sympy.Eq: terms.Eq,
    sympy.Ne: terms.Ne,
    sympy.Ge: operator.ge,
    sympy.Gt: operator.gt,
    sympy.Le: operator.le,
    sympy.Lt: operator.lt,
}
BINDERS: dict[Any, Callable[[Term, Term], Term]] = {
    sympy.Sum: terms.Sum,
    sympy.Product: terms.Product,
    sympy_nodes.argmax: terms.argmax,
    sympy_nodes.argmin: terms.argmin,
}


def from_sympy(e: object) -> Term:
    if isinstance(e, (bool, sympy.logic.boolalg.BooleanAtom)):
        raise Refused(
            f"this statement became {e} before the checker saw it; "
            "write Eq(a, b) for a == b, Ne(a, b) for a != b, and term(a) >= b for a >= b"
        )
    if isinstance(e, Fraction):
        return read(sympy.Rational(e), {})
    if not isinstance(e, sympy.Basic):
        raise Refused(f"{e!r} is not an exact expression; for 1/2 write Rational(1, 2) or one / 2")
    return read(e, {})


def read(e: Symbolic, scope: Scope) -> Term:
    if isinstance(e, sympy.Rational):
        fraction = term(abs(e.p)) if e.q == 1 else term(abs(e.p)) / e.q
        return -fraction if e.p < 0 else fraction
    if e is sympy.pi or e is sympy.E:
        return terms.pi if e is sympy.pi else terms.exp(1)
    if isinstance(e, (sympy.Symbol, sympy.Idx)):
        return scope[e] if e in scope else read_symbol(e)
    if isinstance(e, sympy.Indexed):
        return read_indexed(e, scope)
    if isinstance(e, sympy.Add):
        return read_sum_of_terms(e, scope)
    if isinstance(e, sympy.Mul):
        return read_factors(e, scope)
    if isinstance(e, sympy.Pow):
        base = read(e.base, scope)
        if e.exp.is_Rational and e.exp < 0:
            return 1 / root_or_power(base, -e.exp, scope)
        return root_or_power(base, e.exp, scope)
    if type(e) in OPERATIONS and (type(e) is not sympy.log or len(e.args) == 1):
        return OPERATIONS[type(e)](*(read(each, scope) for each in e.args))
    if type(e) in BINDERS:
        return read_binder(BINDERS[type(e)], e.function, e.limits, scope)
    if isinstance(e, sympy.Derivative):
        return read_derivative(e, scope)
    if isinstance(e, sympy.KroneckerDelta) and len(e.args) == 2:
        return read_condition(sympy.Eq(*e.args, evaluate=False), scope)
    if isinstance(e, sympy.Heaviside) and e.args[1] == 0 and len(e.args[0].args) == 2:
        greater, minus_less = sorted(e.args[0].args, key=is_negated)
        require(e.args[0].is_Add, f"{e} does not compare two indices")
        return read_condition(sympy.Lt(-minus_less, greater, evaluate=False), scope)
    if isinstance(e, sympy.Piecewise) and len(e.args) == 2 and e.args[1].cond is sympy.true:
        (first, condition), (second, _) = e.args
        test = read_condition(condition, scope)
        chosen = test * read(first, scope)
        return chosen if second == 0 else chosen + (1 - test) * read(second, scope)
    return read_matrix(e, scope)


# Symbols.


def declaration_of(symbol: Symbolic) -> Any:
    """The range of one of our indices, or one of our families. None for a plain symbol."""
    assumptions = symbol.assumptions0 if isinstance(symbol, sympy.Symbol) else {}
    return next((key.declaration for key in assumptions if isinstance(key, Tag)), None)


def kind_of(symbol: Symbolic) -> str:
    known = symbol.assumptions0
    is_real = known.get("real") is not False and known.get("commutative") is not False
    require(is_real, f"{symbol} is not a real number")
    fits = (kind for kind, needs in ASSUMPTIONS.items() if needs.items() <= known.items())
    return next(fits, "real")


def declared_as(e: Symbolic, family: Family) -> Family:
    """Two symbols that differ for sympy stay different, even if they have one name."""
    return family if family.symbol == e else replace(family, source=e)


def read_symbol(e: Symbolic) -> Term:
    declaration = declaration_of(e)
    if isinstance(declaration, Family):
        return declaration()
    if declaration is not None or isinstance(e, sympy.Idx):
        return Term("index", (), Type("index", own_range(e)), e)
    if e.is_integer and e.is_positive:
        return Term("size", data=e)
    return declared_as(e, Family(e.name, (), kind_of(e)))()


def own_range(i: Symbolic) -> Term:
    if isinstance(i, sympy.Idx):
        require(isinstance(i.label, sympy.Symbol), f"the index {i} needs a plain name")
        return NO_RANGE if i.upper is None else read_range(i.lower, i.upper, {})
    declaration = declaration_of(i)
    return declaration if isinstance(declaration, Term) else NO_RANGE


def read_range(first: Symbolic, last: Symbolic, scope: Scope) -> Term:
    count = read(last - first + 1, scope) if not last.has(*scope) else None
    if first not in (0, 1) or count is None:
        raise Refused(f"an index runs from 0 to N − 1 or from 1 to N, not from {first} to {last}")
    return Term("from 1", (checked_size(count),)) if first == 1 else checked_size(count)


def read_subscript(e: Symbolic, scope: Scope) -> Term:
    if isinstance(e, sympy.Symbol) and e not in scope and declaration_of(e) is None:
        return Term("index", (), Type("index", NO_RANGE), e)
    if e.is_Integer:  # a fixed index; it takes its range from the place where it stands
        return term(int(e))
    found = read(e, scope) if isinstance(e, (sympy.Symbol, sympy.Idx, sympy.Indexed)) else one
    require(found.type.sort == "index", f"a subscript must be an index, and {e} is not")
    return found


def read_indexed(e: Symbolic, scope: Scope) -> Term:
    require(isinstance(e.base, sympy.IndexedBase), f"{e.base} is not an IndexedBase")
    indices, name = [read_subscript(i, scope) for i in e.indices], e.base.label
    family = declaration_of(name)
    if isinstance(family, Family):
        own, place = indices[: len(family.over)], indices[len(family.over) :]
        return family(*own)[tuple(place)] if place else family(*own)
    sizes = [read(n, scope) for n in e.base.shape or ()] or [NO_RANGE] * len(indices)
    over = tuple(n if i.type.rows is None else i.type.rows for i, n in zip(indices, sizes))
    return Family(name.name, over, kind_of(e.base), source=e.base)(*indices)


# Arithmetic.


def is_negated(e: Symbolic) -> bool:
    first = e.args[0] if isinstance(e, sympy.Mul) else e
    return bool(first.is_Rational and first < 0)


def read_sum_of_terms(e: Symbolic, scope: Scope) -> Term:
    first, *rest = sorted(e.args, key=lambda each: (is_negated(each), each.is_Rational))
    total = read(first, scope)
    for each in rest:
        found = read(each, scope)
        total = total - found.args[0] if found.op == "negate" else total + found
    return total


def read_factors(e: Symbolic, scope: Scope) -> Term:
    """Matrices keep their order. Negative powers are gathered below one fraction line."""
    above, below, sign = [], [], 1
    for factor in e.args:
        if isinstance(factor, sympy.Rational):
            sign *= -1 if factor.p < 0 else 1
            above += [term(abs(factor.p))] * (abs(factor.p) != 1)
            below += [term(factor.q)] * (factor.q != 1)
        elif isinstance(factor, sympy.Pow) and factor.exp.is_Rational and factor.exp < 0:
            below.append(root_or_power(read(factor.base, scope), -factor.exp, scope))
        else:
            above.append(read(factor, scope))
    product = reduce(operator.mul, above or [one])
    product = product / reduce(operator.mul, below) if below else product
    return -product if sign < 0 else product


def root_or_power(base: Term, exponent: Symbolic, scope: Scope) -> Term:
    if exponent == sympy.S.Half:
        return terms.sqrt(base)
    return base if exponent == 1 else base ** read(exponent, scope)


def read_binder(
    binder: Callable[[Term, Term], Term], body: Symbolic, limits: Symbolic, scope: Scope
) -> Term:
    """Sympy lists the innermost index first."""
    if not limits:
        return read(body, scope)
    symbol, first, last = limits[-1]
    other = index_in_limits(first, last, scope) if binder is terms.Sum else None
    over = read_range(first, last, scope) if other is None else terms.range_of(other)
    own = own_range(symbol)
    if own not in (NO_RANGE, over):
        start, count = terms.start_and_size(own)
        raise Refused(f"{symbol} runs from {start} to {count if start else count - 1}")
    i = Term("index", (), Type("index", over), symbol)
    inner = read_binder(binder, body, limits[:-1], {**scope, symbol: i})
    if other is None:
        return binder(i, inner)
    start, count = terms.start_and_size(over)
    end, j = sympy.sympify(count) + start - 1, other.data
    relation = {(start, j - 1): "<", (j + 1, end): ">"}.get((first, last))
    if relation is None or j == symbol:
        raise Refused(f"a sum may run from {start} to {j - 1}, or from {j + 1} to {end}")
    return terms.Sum(i, inner, where=bracket(i, relation, other))


def index_in_limits(first: Symbolic, last: Symbolic, scope: Scope) -> Term | None:
    """The i of a sum over j < i or j > i."""
    found = (read_subscript(e, scope) for e in sorted((last - first).free_symbols, key=str))
    return next((i for i in found if i.op == "index" and i.type.rows != NO_RANGE), None)


def read_condition(e: Symbolic, scope: Scope) -> Term:
    """1 if the condition holds, else 0."""
    require(isinstance(e, sympy.Rel), f"the condition {e} does not compare two indices")
    i, j = (read_subscript(side, scope) for side in e.args)
    if e.rel_op in ("<=", ">="):
        return 1 - bracket(i, ">" if e.rel_op == "<=" else "<", j)
    return bracket(i, {"==": "=", "!=": "≠"}.get(e.rel_op, e.rel_op), j)


def read_derivative(e: Symbolic, scope: Scope) -> Term:
    f = read(e.expr, scope)
    for by, times in e.variable_count:
        require(times.is_Integer, f"the order of a derivative must be a number, not {times}")
        x = read(by, scope)
        for _ in range(times):
            if x.op == "entry":
                whole, *place = x.args
                symmetric = whole.op == "variable" and whole.data.kind == "positive definite"
                require(not symmetric, f"{whole} is symmetric, so differentiate by all of it")
                f = terms.grad(f, whole)[tuple(place)]
            else:
                f = terms.grad(f, x)
    return f


# Matrices.


def read_shape(e: Symbolic, scope: Scope) -> list[Term | None]:
    return [None if n == 1 else checked_size(read(n, scope)) for n in e.shape]


def read_matrix(e: Symbolic, scope: Scope) -> Term:
    if isinstance(e, sympy.MatrixSymbol):
        name = e.args[0]
        require(declaration_of(name) is None, f"{e} is a family of vectors; take one of its rows")
        kind = kind_of(name) if isinstance(name, sympy.Symbol) else "real"
        rows, columns = read_shape(e, scope)
        return declared_as(e, Family(e.name, (), kind, rows, columns))()
    if isinstance(e, sympy.ZeroMatrix):
        return Term("number", (), Type("matrix", *read_shape(e, scope)), 0)
    if isinstance(e, sympy.Identity):
        n = read_shape(e, scope)[0]
        return one if n is None else notation("I")(lambda: terms.diag(index(f"k_{{{n}}}", n), 1))()
    if isinstance(e, sympy.MatPow) and e.exp.is_Integer and e.exp != 0:
        base = read(e.base, scope)
        return reduce(operator.matmul, [base if e.exp > 0 else base.inverse] * abs(e.exp))
    if isinstance(e, MatrixElement):
        if isinstance(table := table_of(e.parent), Family):
            return table(read_subscript(e.i, scope))[read_subscript(e.j, scope)]
        place = [i for i, n in zip(e.args[1:], e.parent.shape) if (i, n) != (0, 1)]
        whole = read(e.parent, scope)
        return whole[tuple(read_subscript(i, scope) for i in place)] if place else whole
    if isinstance(e, sympy.MatrixSlice):
        return read_slice(e, scope)
    advice = "; use Iff, which keeps the order" if isinstance(e, sympy.Equivalent) else ""
    if isinstance(e, (sympy.Integral, sympy.Limit)):
        advice = '; name its value with scalar("I"), and put what you know of I in a hypothesis'
    raise Refused(f"no rule covers {type(e).__name__}, in {e}{advice}")


def table_of(e: Symbolic) -> Family | None:
    return declaration_of(e.args[0]) if isinstance(e, sympy.MatrixSymbol) else None


def read_slice(e: Symbolic, scope: Scope) -> Term:
    """One whole row X[n, :], or one whole column X[:, n]."""
    is_row = e.colslice == (0, e.parent.cols, 1) and e.rows == 1
    is_column = e.rowslice == (0, e.parent.rows, 1) and e.cols == 1
    require(is_row or is_column, f"{e} is not one row or one column")
    n = read_subscript((e.rowslice if is_row else e.colslice)[0], scope)
    if is_row and (table := table_of(e.parent)) is not None:
        return table(n).T
    whole = read(e.parent, scope) if is_row else read(e.parent, scope).T
    n = terms.as_index(n, whole.type.rows)
    fits = n.type.rows in (whole.type.rows, NO_RANGE)
    require(fits, f"the index in {e} must run over the matrix, counting from 0")
    row = Term("row", (whole, n), Type("matrix", None, whole.type.columns))
    return row if is_row else row.T


CONVERT["from sympy"] = from_sympy
