"""Evaluate a term exactly at fixed sizes, with sympy's own numbers, symbols and matrices.

This shares no code with the rules, so each can be tested against the other.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import Any

import sympy

from . import terms
from .sympy_nodes import places_of_largest, sign
from .terms import SCALAR, SIGNS, Operand, Refused, Term, start_and_size, term
from .to_sympy import OPERATIONS as ARITHMETIC
from .to_sympy import is_matrix

# Keys are sizes, indices, variables and families, or their sympy symbols. A family's value is
# nested lists, and so is a matrix's. A float stands for the exact binary fraction that it holds.
Values = Mapping[Any, Any]

OPERATIONS: dict[str, Callable[..., Any]] = {
    "@": operator.mul,
    "entry": lambda a, *place: a[place if len(place) == 2 else place[0]],
    "row": sympy.MatrixBase.row,
    "transpose": lambda a: a.T if isinstance(a, sympy.MatrixBase) else a,
    "inverse": lambda a: a.adjugate("laplace") / a.det("laplace"),
    "det": lambda a: a.det("laplace"),
    "trace": lambda a: a.trace(),
}
OPERATIONS.update(ARITHMETIC)
BRACKETS = {"=": operator.eq, "≠": operator.ne, "<": operator.lt, ">": operator.gt}


def evaluate(a: Operand, values: Values) -> Any:
    """A sympy expression or matrix; for argmax and argmin, a set; for a statement, a bool."""
    return value(term(a), by_symbol(values))


def holds(statement: Term, values: Values) -> bool:
    """Is it true for every value of its free indices?"""
    return all(value(statement, each) for each in instances(values, statement))


def instances(values: Values, *lines: Term) -> Iterator[Values]:
    """The values, with each choice of the lines' free indices."""
    values, free = by_symbol(values), sorted(terms.free_indices(*lines), key=str)
    for choice in product(*(values_of(i, values) for i in free)):
        yield {**values, **{i.data: n for i, n in zip(free, choice)}}


def by_symbol(values: Values) -> Values:
    return {sympy.sympify(key, strict=True): each for key, each in values.items()}


def value(a: Term, values: Values) -> Any:
    op, args = a.op, a.args
    if op == "number":
        return sympy.zeros(*dimensions(a, values)) if is_matrix(a) else sympy.Integer(a.data)
    if op in ("size", "index", "variable"):
        return look_up(a, values)
    if op == "named":
        return value(args[0], values)
    if op == "grad":
        return gradient(args[0], args[1], values)
    if op in ("sum", "product", "diag", "argmax", "argmin"):
        return over_index(a, values)
    operands = [value(b, values) for b in args]
    if op == "bracket":
        return sympy.Integer(bool(BRACKETS[a.data](*operands)))
    if op in SIGNS or op == "⟺":
        return related(operands[0], op, operands[1])
    result = OPERATIONS[op](*operands)
    return result[0] if a.type == SCALAR and isinstance(result, sympy.MatrixBase) else result


def related(a: Any, relation: str, b: Any) -> bool:
    if isinstance(a, (set, bool)):
        return bool(a == b)
    if isinstance(a, sympy.MatrixBase):
        return not any(map(sign, a - b))
    return sign(a - b) in SIGNS[relation]


def count(over: Term, values: Values) -> int:
    return int(value(start_and_size(over)[1], values))


def values_of(i: Term, values: Values) -> range:
    start = start_and_size(terms.range_of(i))[0]
    return range(start, start + count(terms.range_of(i), values))


def dimensions(a: Term, values: Values) -> list[int]:
    return [1 if n is None else count(n, values) for n in (a.type.rows, a.type.columns)]


def places(a: Term, values: Values) -> list[int]:
    """Where a member of a family is in the family's nested lists."""
    return [int(value(i, values)) - start_and_size(n)[0] for i, n in zip(a.args, a.data.over)]


def look_up(a: Term, values: Values) -> Any:
    key = a.data.symbol if a.op == "variable" else a.data
    if key not in values:
        raise Refused(f"{a} has been given no value")
    found = values[key]
    for place, over in zip(places(a, values), a.data.over) if a.args else ():
        size = start_and_size(over)[1]
        if len(found) != values.get(size.data, len(found)):
            raise Refused(f"{a} needs {size} values, and has {len(found)}")
        if not 0 <= place < len(found):
            raise Refused(f"an index of {a} is out of range")
        found = found[place]
    if a.type.sort == "index" or a.type == SCALAR:
        return exact(found)
    found = sympy.Matrix(exact(found))
    if list(found.shape) != dimensions(a, values):
        raise Refused(f"the value of {a} has the wrong shape")
    return found


def exact(given: Any) -> Any:
    if isinstance(given, (list, tuple)):
        return [exact(each) for each in given]
    return sympy.Rational(given) if isinstance(given, float) else sympy.sympify(given, strict=True)


def over_index(a: Term, values: Values) -> Any:
    i, body, *where = a.args
    indices = values_of(i, values)
    scopes = [{**values, i.data: n} for n in indices]
    each = [value(body, scope) for scope in scopes]
    if a.op == "sum":
        kept = [found * value(where[0], scope) for found, scope in zip(each, scopes)]
        return sum(kept[1:], kept[0])
    if a.op == "product":
        return sympy.Mul(*each)
    if a.op == "diag":
        return sympy.diag(*each)
    scores = each if a.op == "argmax" else [-found for found in each]
    return {indices[place] for place in places_of_largest(scores)}


def gradient(f: Term, x: Term, values: Values) -> Any:
    """From the definition: move x by t in each direction, and differentiate in the scalar t."""
    t, at, key = sympy.Dummy("t", real=True), look_up(x, values), x.data.symbol

    def slope(direction: Any) -> Any:
        moved = replaced(values[key], places(x, values), at + t * direction)
        return value(f, {**values, key: moved}).diff(t).xreplace({t: sympy.S.Zero})

    def slope_at(row: int, column: int) -> Any:
        unit = sympy.zeros(*at.shape)
        unit[row, column] = 1
        return slope((unit + unit.T) / 2 if x.data.kind == "positive definite" else unit)

    return slope(1) if x.type == SCALAR else sympy.Matrix(*at.shape, slope_at)


def replaced(nested: Any, place: list[int], new: Any) -> Any:
    if not place:
        return new
    return [replaced(e, place[1:], new) if n == place[0] else e for n, e in enumerate(nested)]
