"""Evaluate a term exactly at fixed sizes, with sympy's own numbers, symbols and matrices.

This shares no code with the rules, so each can be tested against the other.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from typing import Any

import sympy

from .printing import text
from .terms import SCALAR, Refused, Term, range_of

# Keys are sizes, indices, variables and families. A family's value is nested lists, and so is a
# matrix's. Indices count from 0. A float stands for the exact binary fraction that it holds.
Values = Mapping[Any, Any]

OPERATIONS: dict[str, Callable[..., Any]] = {
    "pi": lambda: sympy.pi,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "@": operator.mul,
    "/": operator.truediv,
    "negate": operator.neg,
    "power": operator.pow,
    "entry": operator.getitem,
    "ln": sympy.log,
    "exp": sympy.exp,
    "sqrt": sympy.sqrt,
    "gamma": sympy.gamma,
    "transpose": lambda a: a.T if isinstance(a, sympy.MatrixBase) else a,
    "inverse": lambda a: a.adjugate("laplace") / a.det("laplace"),
    "det": lambda a: a.det("laplace"),
    "trace": lambda a: a.trace(),
}
BRACKETS = {"=": operator.eq, "≠": operator.ne, "<": operator.lt, ">": operator.gt}


def evaluate(a: Term, values: Values) -> Any:
    """A sympy expression or matrix; for argmax and argmin, a set of indices."""
    op, args = a.op, a.args
    if op == "number":
        return sympy.Integer(a.data) if a.type == SCALAR else sympy.zeros(*dimensions(a, values))
    if op in ("size", "index", "variable"):
        return look_up(a, values)
    if op == "named":
        return evaluate(args[0], values)
    if op == "grad":
        return gradient(args[0], args[1], values)
    if op in ("sum", "product", "diag", "argmax", "argmin"):
        return over_index(a, values)
    operands = [evaluate(b, values) for b in args]
    if op == "bracket":
        return sympy.Integer(bool(BRACKETS[a.data](*operands)))
    if op not in OPERATIONS:
        raise Refused(f"{text(a)} has no value; evaluate its two sides")
    result = OPERATIONS[op](*operands)
    return result[0] if a.type == SCALAR and isinstance(result, sympy.MatrixBase) else result


def dimensions(a: Term, values: Values) -> list[int]:
    return [1 if n is None else int(look_up(n, values)) for n in (a.type.rows, a.type.columns)]


def look_up(a: Term, values: Values) -> Any:
    key = a.data if a.op == "variable" and a.args else a
    if key not in values:
        raise Refused(f"{text(a)} has been given no value")
    value = values[key]
    for i, size in zip(a.args, a.data.over if a.args else ()):
        if len(value) != values.get(size, len(value)):
            raise Refused(f"{text(a)} needs {text(size)} values, and has {len(value)}")
        value = value[evaluate(i, values)]
    if a.type.sort == "index" or a.type == SCALAR:
        return exact(value)
    found = sympy.Matrix(exact(value))
    if list(found.shape) != dimensions(a, values):
        raise Refused(f"the value of {text(a)} has the wrong shape")
    return found


def exact(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return [exact(each) for each in value]
    return sympy.Rational(value) if isinstance(value, float) else sympy.sympify(value, strict=True)


def over_index(a: Term, values: Values) -> Any:
    i, body, *where = a.args
    scopes = [{**values, i: n} for n in range(look_up(range_of(i), values))]
    each = [evaluate(body, scope) for scope in scopes]
    if a.op == "sum":
        kept = [term * evaluate(where[0], scope) for term, scope in zip(each, scopes)]
        return sum(kept[1:], kept[0])
    if a.op == "product":
        return sympy.Mul(*each)
    if a.op == "diag":
        return sympy.diag(*each)
    best = max(each) if a.op == "argmax" else min(each)
    return {n for n, value in enumerate(each) if value == best}


def gradient(f: Term, x: Term, values: Values) -> Any:
    """From the definition: move x by t in each direction, and differentiate in the scalar t."""
    t, at = sympy.Dummy("t"), look_up(x, values)

    def slope(direction: Any) -> Any:
        return evaluate(f, {**values, x: at + t * direction}).diff(t).xreplace({t: sympy.S.Zero})

    def slope_at(row: int, column: int) -> Any:
        unit = sympy.zeros(*at.shape)
        unit[row, column] = 1
        return slope((unit + unit.T) / 2 if x.data.kind == "positive definite" else unit)

    return slope(1) if x.type == SCALAR else sympy.Matrix(*at.shape, slope_at)
