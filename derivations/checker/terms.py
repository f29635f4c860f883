"""A line, as the checker holds it.

A term is a tree that stays exactly as it was written. A sympy expression does not: it turns t/t
into 1 before anyone has asked whether t can be 0. Building a term checks only that its parts fit.
A sympy expression may stand wherever a term may, and sympy's functions take terms.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, cast

from sympy import Dummy


class Refused(ValueError):
    """The expression is ill-formed, may be undefined, or lies outside the trusted rules."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refused(otherwise)


class Type(NamedTuple):
    """A matrix has `rows` and `columns`, None meaning one. An index or a set has only `rows`."""

    sort: str  # "matrix", "index", "set" or "statement"
    rows: Term | None = None
    columns: Term | None = None


SCALAR, STATEMENT = Type("matrix"), Type("statement")
BINDERS = ("sum", "product", "diag", "argmax", "argmin")  # each binds its first argument
RELATIONS = {"=": {0}, "≥": {0, 1}, ">": {1}, "≤": {0, -1}, "<": {-1}}  # the signs of left − right
SIGNS = {**RELATIONS, "≠": {-1, 1}}  # ≠ can be assumed, but it cannot be a step

Operand = Any  # a term, an integer or a sympy expression
Symbolic = Any  # a sympy object

# `printing`, `to_sympy` and `from_sympy` are built on this module. They put their functions here.
CONVERT: dict[str, Callable[[Any], Any]] = {}


@dataclass(frozen=True, repr=False)
class Term:
    op: str
    args: tuple[Term, ...] = ()
    type: Type = SCALAR
    data: Any = None  # a number, the symbol of a size or an index, a Family, or a Notation

    def __add__(self, other: Operand) -> Term:
        return Term("+", (self, term(other)), common_shape(self, term(other)))

    def __sub__(self, other: Operand) -> Term:
        return Term("-", (self, term(other)), common_shape(self, term(other)))

    def __neg__(self) -> Term:
        return Term("negate", (self,), shape(self))

    def __mul__(self, other: Operand) -> Term:
        a, b = shape(self), shape(term(other))
        if SCALAR not in (a, b):
            return self @ term(other)
        return Term("*", (self, term(other)), b if a == SCALAR else a)

    def __matmul__(self, other: Operand) -> Term:
        a, b = shape(self), shape(term(other))
        require(a.columns == b.rows, "the shapes in a matrix product do not fit")
        return Term("@", (self, term(other)), Type("matrix", a.rows, b.columns))

    def __truediv__(self, other: Operand) -> Term:
        return Term("/", (self, *scalars(other)), shape(self))

    def __pow__(self, other: Operand) -> Term:
        return Term("power", scalars(self, other))

    def __radd__(self, other: Operand) -> Term:
        return term(other) + self

    def __rsub__(self, other: Operand) -> Term:
        return term(other) - self

    def __rmul__(self, other: Operand) -> Term:
        return term(other) * self

    def __rmatmul__(self, other: Operand) -> Term:
        return term(other) @ self

    def __rtruediv__(self, other: Operand) -> Term:
        return term(other) / self

    def __rpow__(self, other: Operand) -> Term:
        return term(other) ** self

    def __ge__(self, other: Operand) -> Term:
        return Term("≥", scalars(self, other), STATEMENT)

    def __gt__(self, other: Operand) -> Term:
        return Term(">", scalars(self, other), STATEMENT)

    def __le__(self, other: Operand) -> Term:
        return Term("≤", scalars(self, other), STATEMENT)

    def __lt__(self, other: Operand) -> Term:
        return Term("<", scalars(self, other), STATEMENT)

    def __bool__(self) -> bool:
        raise Refused("a term has no truth value; write a ≥ b ≥ c as two statements")

    def __getitem__(self, place: Operand) -> Term:
        """u[k] for a vector, and B[k, l] for a matrix."""
        sizes = [n for n in (shape(self).rows, self.type.columns) if n is not None]
        indices = indices_over(sizes, place if isinstance(place, tuple) else [place])
        require(indices, f"{self} needs an index over each of its sizes, counting from 0")
        return Term("entry", (self, *indices))

    @property
    def T(self) -> Term:
        return Term("transpose", (self,), Type("matrix", shape(self).columns, self.type.rows))

    @property
    def inverse(self) -> Term:
        return Term("inverse", (self,), square(self))

    @property
    def lhs(self) -> Term:
        return sides(self)[0]

    @property
    def rhs(self) -> Term:
        return sides(self)[1]

    @cached_property
    def _hash(self) -> int:
        return hash((self.op, self.args, self.type, self.data))

    def __hash__(self) -> int:
        return self._hash

    # What sympy and Jupyter look for.

    _op_priority = 20  # so `Rational(1, 2) * t` is a term too
    __iter__ = None  # or sympy would take a term for a list, because it has __getitem__

    def _sympy_(self) -> Symbolic:
        return CONVERT["to sympy"](self)

    def subs(self, *replacements: Any) -> Symbolic:
        return self._sympy_().subs(*replacements)

    def doit(self) -> Symbolic:
        return self._sympy_().doit()

    def __repr__(self) -> str:
        return str(CONVERT["to text"](self))

    def _latex(self, printer: object = None) -> str:
        return str(CONVERT["to TeX"](self))

    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {self._latex()}$"


def term(value: Operand) -> Term:
    if isinstance(value, Term):
        return value
    if type(value) is int:
        return -term(-value) if value < 0 else Term("number", data=value)
    return cast(Term, CONVERT["from sympy"](value))


one, pi = term(1), Term("pi")


# Shapes.


def shape(a: Term) -> Type:
    if a.type.sort != "matrix":
        raise Refused(f"there is no arithmetic on the {a.type.sort} {a}")
    return a.type


def common_shape(a: Term, b: Term) -> Type:
    if shape(a) != shape(b):
        raise Refused(f"{a} and {b} have different shapes")
    return a.type


def square(a: Term) -> Type:
    require(shape(a).rows == a.type.columns and a.type != SCALAR, "a square matrix is needed")
    return a.type


def scalars(*values: Operand) -> tuple[Term, ...]:
    terms = tuple(map(term, values))
    require(all(shape(a) == SCALAR for a in terms), "a scalar is needed")
    return terms


def sides(statement: Term) -> tuple[Term, ...]:
    require(statement.type == STATEMENT, "use Eq, Iff, >=, >, <= or < to make a statement")
    return statement.args


def gap(statement: Term) -> Term:
    """What the statement says is 0, not 0, at least 0, or positive."""
    left, right = statement.args
    return right - left if statement.op in "≤<" else left - right


def signs_of_gap(statement: Term) -> set[int]:
    return {-sign if statement.op in "≤<" else sign for sign in SIGNS[statement.op]}


def range_of(i: Term) -> Term:
    require(i.op == "index", "an index is needed")
    assert i.type.rows is not None
    return i.type.rows


def indices_over(sizes: Sequence[Term], places: Sequence[Operand]) -> tuple[Term, ...]:
    """One index over each size, or none at all if they do not fit."""
    indices = tuple(map(as_index, places, sizes))
    fits = [i.type for i in indices] == [Type("index", n) for n in sizes]
    return indices if fits and len(places) == len(sizes) else ()


def as_index(place: Operand, over: Term | None) -> Term:
    """A whole number becomes a fixed index. Anything else stays as it is."""
    i = term(place)
    if i.type != SCALAR or (number := whole_number(i)) is None or over is None:
        return i
    advice = 'write Family("P", (2,)) for two classes, or IndexedBase("P", shape=(2,)) in sympy'
    require(over.op == "number", f"the index {i} needs a size that is a number; {advice}")
    require(0 <= number < over.data, f"the index {i} is not one of 0 to {over.data - 1}")
    return Term("number", (), Type("index", over), number)


def start_and_size(over: Term) -> tuple[int, Term]:
    """An index over the size N runs from 0 to N − 1. Sympy's (n, 1, N) runs over "from 1" N."""
    return (1, over.args[0]) if over.op == "from 1" else (0, over)


# Walking through a term.


def parts(a: Term, skip: tuple[Term, ...] = ()) -> Iterator[Term]:
    """The term and all that is in it. Each part comes after its own parts."""
    if a not in skip:
        for argument in a.args:
            yield from parts(argument, skip)
        yield a


def with_arguments(a: Term, change: Callable[[Term], Term]) -> Term:
    """Change each argument, except those that a notation only prints, and a whole exponent."""
    is_whole_power = a.op == "power" and whole_number(a.args[1]) is not None
    meant = 1 if a.op == "named" or is_whole_power else len(a.args)
    return replace(a, args=(*map(change, a.args[:meant]), *a.args[meant:]))


def substituted(a: Term, values: Mapping[Term, Term]) -> Term:
    """Put values in for free indices and variables. A bound index is renamed if it is in one."""
    if a in values:
        return values[a]
    if a.op in BINDERS:
        i = a.args[0]
        values = {key: value for key, value in values.items() if key != i}
        if i in free_indices(*values.values()):
            values[i] = replace(i, data=Dummy(i.data.name))
    return replace(a, args=tuple(substituted(b, values) for b in a.args))


def whole_number(a: Term) -> int | None:
    """Its value, if it is written as a whole number. Only such a power may have any base."""
    if a.op == "negate" and (n := whole_number(a.args[0])) is not None:
        return -n
    return int(a.data) if a.op == "number" else None


def without_notation(a: Term) -> Term:
    return without_notation(a.args[0]) if a.op == "named" else with_arguments(a, without_notation)


def free_indices(*terms: Term) -> set[Term]:
    free = {a for a in terms if a.op == "index"}
    for a in terms:
        free |= free_indices(*a.args) - set(a.args[:1] if a.op in BINDERS else ())
    return free


def sizes_in(*terms: Term) -> list[Term]:
    """The symbolic sizes that the terms use as numbers, as ranges, or as shapes."""
    found = [n for each in terms for a in parts(each) for n in (a, *a.type[1:]) if n is not None]
    sizes = (start_and_size(n)[1] for n in found)
    return list(dict.fromkeys(n for n in sizes if n.op == "size"))


# Operations.

half = one / 2


def ln(a: Operand) -> Term:
    return Term("ln", scalars(a))


def exp(a: Operand) -> Term:
    return Term("exp", scalars(a))


def sqrt(a: Operand) -> Term:
    return Term("sqrt", scalars(a))


def gamma(a: Operand) -> Term:
    return Term("gamma", scalars(a))


def bracket(i: Operand, relation: str, j: Operand) -> Term:
    """[i = j] is 1 if i = j, else 0. Likewise for ≠, < and >."""
    i, j = as_index(i, term(j).type.rows), as_index(j, term(i).type.rows)
    require(relation in ("=", "≠", "<", ">"), f"there is no bracket for {relation!r}")
    require(i.type == j.type and i.type.sort == "index", "two indices over one range are needed")
    return Term("bracket", (i, j), SCALAR, relation)


def bound(i: Operand) -> Term:
    range_of(term(i))
    return term(i)


def Sum(i: Operand, body: Operand, where: Term = one) -> Term:
    require(where == one or where.op == "bracket", "`where` takes a bracket")
    return Term("sum", (bound(i), term(body), where), shape(term(body)))


def Product(i: Operand, body: Operand) -> Term:
    return Term("product", (bound(i), *scalars(body)))


def diag(j: Operand, entry: Operand) -> Term:
    size = range_of(bound(j))
    require(size.op != "from 1", "the rows of a matrix count from 0")
    return Term("diag", (bound(j), *scalars(entry)), Type("matrix", size, size))


def det(a: Operand) -> Term:
    square(term(a))
    return Term("det", (term(a),))


def trace(a: Operand) -> Term:
    square(term(a))
    return Term("trace", (term(a),))


def grad(f: Operand, x: Operand) -> Term:
    """∂f/∂x has the shape of x. For a symmetric x it is the symmetric G with df = tr(G dx)."""
    if term(x).op == "power" and term(x).args[0].op == "variable":
        base, exponent = term(x).args
        line = f'v = scalar("{base}^{{{exponent}}}", "positive")'
        raise Refused(f"{x} is not a variable; declare {line}, and write the function in v")
    require(term(x).op == "variable", "differentiate by a real variable")
    return Term("grad", (*scalars(f), term(x)), shape(term(x)))


def argmax(c: Operand, f: Operand) -> Term:
    """The set of all c at which f is largest."""
    return Term("argmax", (bound(c), *scalars(f)), Type("set", range_of(bound(c))))


def argmin(c: Operand, f: Operand) -> Term:
    return replace(argmax(c, f), op="argmin")


def zero(like: Operand) -> Term:
    return Term("number", (), shape(term(like)), 0)


def Eq(a: Operand, b: Operand) -> Term:
    """a = b, where 0 stands for the zero of any shape."""
    left, right = term(a), term(b)
    if left == right and not isinstance(a, Term) and not isinstance(b, Term):
        raise Refused(f"sympy has made both sides {left}, and may have cancelled a 0 to do so")
    if right == term(0):
        right = zero(left)
    elif left == term(0):
        left = zero(right)
    require(left.type == right.type, "the two sides have different shapes")
    require(left.type.sort in ("matrix", "set"), f"there is no = on this {left.type.sort}")
    return Term("=", (left, right), STATEMENT)


def Ne(a: Operand, b: Operand) -> Term:
    """a ≠ b, for a hypothesis."""
    if term(a).type.sort == "index":
        return Eq(bracket(a, "=", b), 0)
    return Term("≠", scalars(a, b), STATEMENT)


def Iff(a: Operand, b: Operand) -> Term:
    joined = term(a), term(b)
    require(all(each.op in RELATIONS for each in joined), "⟺ joins equations or inequalities")
    return Term("⟺", joined, STATEMENT)
