"""Write a term as a sympy object, in the forms on which `subs` and `doit` give right answers.

Sympy cannot add a Sum of matrices to a matrix, and its derivative by a matrix is often a silent 0.
So an equation between vectors or matrices is written for one entry, and so are those two things.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import sympy
from sympy import MatAdd, MatMul, S
from sympy.matrices.expressions.matexpr import MatrixElement

from . import sympy_nodes, terms
from .declarations import index
from .terms import SCALAR, Refused, Symbolic, Term, parts, range_of, require, start_and_size

RELATIONS = {"=": sympy.Eq, "≥": sympy.Ge, ">": sympy.Gt, "≤": sympy.Le, "<": sympy.Lt}
RELATIONS["≠"] = sympy.Ne
OPERATIONS: dict[str, Callable[..., Symbolic]] = {
    "pi": lambda: sympy.pi,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "negate": operator.neg,
    "power": operator.pow,
    "ln": sympy.log,
    "exp": sympy.exp,
    "sqrt": sympy.sqrt,
    "gamma": sympy.gamma,
}
BINDERS = {"product": sympy.Product, "argmax": sympy_nodes.argmax, "argmin": sympy_nodes.argmin}


def to_sympy(a: Term) -> Symbolic:
    if a.op in ("size", "index"):
        return a.data
    if a.op == "⟺":
        return sympy.Equivalent(*map(to_sympy, a.args), evaluate=False)
    writer = Writer(a)
    if a.op in RELATIONS:
        place = writer.any_entry(a.lhs) if a.lhs.type.sort == "matrix" else ()
        return RELATIONS[a.op](*(writer.entry(side, *place) for side in a.args), evaluate=False)
    return writer.matrix(a) if is_matrix(a) else writer.entry(a)


def is_matrix(a: Term) -> bool:
    return a.type.sort == "matrix" and a.type != SCALAR


def dimensions(a: Term) -> list[Symbolic]:
    return [S.One if n is None else to_sympy(start_and_size(n)[1]) for n in a.type[1:]]


def limits(i: Term) -> tuple[Symbolic, ...]:
    start, size = start_and_size(range_of(i))
    return i.data, S(start), to_sympy(size) + start - 1


def needs_entries(a: Term) -> bool:
    """Is it a matrix for which sympy has no reliable node?"""
    if a.op == "variable" and a.args:
        return is_matrix(a) and not a.data.is_table
    return is_matrix(a) and a.op in ("sum", "grad", "diag")


class Writer:
    def __init__(self, whole: Term) -> None:
        taken = {str(a) for a in parts(whole) if not a.args}
        names = (f"{letter}{n or ''}" for n in count() for letter in "klab")
        self.unused_names: Iterator[str] = (name for name in names if name not in taken)

    def new_index(self, size: Term | None) -> Term:
        return index(next(self.unused_names), size)

    def any_entry(self, a: Term) -> list[Symbolic]:
        return [S.Zero if n is None else self.new_index(n).data for n in a.type[1:]]

    def entry(self, a: Term, row: Any = S.Zero, column: Any = S.Zero) -> Symbolic:
        """a[row, column]; of a scalar, an index or a set, the thing itself."""
        op, args = a.op, a.args
        if not is_matrix(a):
            row = column = S.Zero
        if op in ("number", "size", "index"):
            return S(a.data)
        if op == "variable":
            return self.variable(a, row, column)
        if op == "named":
            return self.entry(args[0], row, column)
        if op in OPERATIONS:
            return OPERATIONS[op](*(self.entry(b, row, column) for b in args))
        if op == "bracket":
            i, j = map(self.entry, args)
            if a.data in "<>":  # not a Piecewise, which sympy moves out of the Sum that binds i
                return sympy.Heaviside(j - i if a.data == "<" else i - j, 0)
            return sympy.KroneckerDelta(i, j) if a.data == "=" else 1 - sympy.KroneckerDelta(i, j)
        if op == "sum":
            return self.total(a, row, column)
        if op in BINDERS:
            return BINDERS[op](self.entry(args[1]), limits(args[0]))
        if op == "grad":
            symmetric = args[1].data.kind == "positive definite"
            require(not symmetric, f"sympy cannot differentiate by the symmetric {args[1]}")
            both = sympy.Derivative(self.entry(args[0]), self.entry(args[1], row, column))
            return sympy_nodes.Derivative(*both.args)  # sympy has made two derivatives into one
        return self.matrix_entry(a, row, column)

    def total(self, a: Term, row: Any, column: Any) -> Symbolic:
        j, body, where = a.args
        if body.op == "grad" and not body.args[1].args:
            f, x = body.args  # inside a Sum, `subs` would not find the index of the entry of x
            return self.entry(terms.grad(terms.Sum(j, f, where), x), row, column)
        symbol, first, last = limits(j)
        each = self.entry(body, row, column)
        if where.op == "bracket" and where.data in "<>" and where.args[0] == j:
            i = where.args[1]
            if i.op == "index" and i != j:
                ends = (first, i.data - 1) if where.data == "<" else (i.data + 1, last)
                return sympy.Sum(each, (symbol, *ends))
        return sympy.Sum(each * self.entry(where), (symbol, first, last))

    def variable(self, a: Term, row: Any, column: Any) -> Symbolic:
        symbol, indices = a.data.symbol, list(map(self.entry, a.args))
        if a.data.is_table:
            return MatrixElement(symbol, *indices, row)
        if isinstance(symbol, sympy.MatrixSymbol):
            return MatrixElement(symbol, row, column)
        if is_matrix(a):
            indices += [i for i, n in zip((row, column), a.type[1:]) if n is not None]
        return symbol[tuple(indices)] if indices else symbol

    def matrix_entry(self, a: Term, row: Any, column: Any) -> Symbolic:
        op, args = a.op, a.args
        if op == "transpose":
            return self.entry(args[0], column, row)
        if op == "entry":
            indices = map(self.entry, args[1:])
            place = [S.Zero if n is None else next(indices) for n in args[0].type[1:]]
            return self.entry_at(args[0], *place)
        if op == "row":
            return self.entry_at(args[0], self.entry(args[1]), column)
        if op == "diag":
            k = self.new_index(range_of(args[0]))
            on_diagonal = self.entry(args[1]).subs(args[0].data, k.data)
            picked = sympy.KroneckerDelta(k.data, row) * sympy.KroneckerDelta(k.data, column)
            return sympy.Sum(picked * on_diagonal, limits(k))
        if op == "det":
            return sympy.Determinant(self.matrix(args[0]))
        if op == "trace":
            k = self.new_index(args[0].type[1])
            return sympy.Sum(self.entry(args[0], k.data, k.data), limits(k))
        if op == "@" and args[0].type.columns is None:
            return self.entry(args[0], row, S.Zero) * self.entry(args[1], S.Zero, column)
        if op == "@" and any(map(needs_entries, parts(a))):
            k = self.new_index(args[0].type[2])
            body = self.entry(args[0], row, k.data) * self.entry(args[1], k.data, column)
            return sympy.Sum(body, limits(k))
        if op in ("@", "inverse"):
            return MatrixElement(self.matrix(a), row, column)
        raise Refused(f"sympy has no form of {op}")

    def entry_at(self, a: Term, row: Any, column: Any) -> Symbolic:
        """The same as `entry`, for indices of the user's, which a sum inside a could capture."""
        if not any(b.op == "sum" and is_matrix(b) for b in parts(a)):
            return self.entry(a, row, column)
        place = self.any_entry(a)
        picked = sympy.Mul(*map(sympy.KroneckerDelta, place, (row, column)))
        ranges = [(i, 0, n - 1) for i, n in zip(place, dimensions(a)) if i != 0]
        return sympy.Sum(picked * self.entry(a, *place), *ranges)

    def matrix(self, a: Term) -> Symbolic:
        op, args = a.op, a.args
        if op == "named":
            return self.matrix(args[0])
        if op == "@":
            return MatMul(*(f for b in args for f in MatMul.make_args(self.matrix(b))))
        if not is_matrix(a):
            return sympy.ImmutableMatrix([self.entry(a)])
        if needs_entries(a):
            place = [sympy.Dummy() if i == 0 else i for i in self.any_entry(a)]
            body = self.entry(a, *(S.Zero if i.is_Dummy else i for i in place))
            return sympy.FunctionMatrix(*dimensions(a), sympy.Lambda(tuple(place), body))
        if op == "number":
            return sympy.ZeroMatrix(*dimensions(a))
        if op == "variable":
            return a.data.symbol[self.entry(args[0]), :].T if args else a.data.symbol
        if op == "row":
            return self.matrix(args[0])[self.entry(args[1]), :]
        if op == "transpose":
            inner = self.matrix(args[0])
            return inner.arg if isinstance(inner, sympy.Transpose) else sympy.Transpose(inner)
        if op == "inverse":
            return sympy.Inverse(self.matrix(args[0]))
        if op in ("+", "-"):
            first, second = map(self.matrix, args)
            return MatAdd(first, second if op == "+" else MatMul(-1, second))
        [whole] = [self.matrix(b) for b in args if is_matrix(b)]  # in a multiple of one matrix
        multiple = OPERATIONS[op](*(S.One if is_matrix(b) else self.entry(b) for b in args))
        return MatMul(multiple, whole)


terms.CONVERT["to sympy"] = to_sympy
