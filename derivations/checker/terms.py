"""The language that a line is written in.

A term is a tree that stays exactly as it was written. A sympy expression would not: it turns t/t
into 1 before anyone has asked whether t can be 0. Building a term checks only that its parts fit.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Union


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


@dataclass(frozen=True)
class Term:
    op: str
    args: tuple[Term, ...] = ()
    type: Type = SCALAR
    data: Any = None  # a number's value, a name, or a variable's Family

    def __add__(self, other: Operand) -> Term:
        return Term("+", (self, term(other)), common_shape(self, term(other)))

    def __sub__(self, other: Operand) -> Term:
        return Term("-", (self, term(other)), common_shape(self, term(other)))

    def __neg__(self) -> Term:
        return Term("negate", (self,), shape(self))

    def __mul__(self, other: Operand) -> Term:
        a, b = shape(self), shape(term(other))
        require(SCALAR in (a, b), "* multiplies by a scalar; the matrix product is @")
        return Term("*", (self, term(other)), b if a == SCALAR else a)

    def __matmul__(self, other: Term) -> Term:
        a, b = shape(self), shape(term(other))
        require(a.columns == b.rows, "the shapes in a matrix product do not fit")
        return Term("@", (self, term(other)), Type("matrix", a.rows, b.columns))

    def __truediv__(self, other: Operand) -> Term:
        return Term("/", (self, *scalars(other)), shape(self))

    def __pow__(self, other: Operand) -> Term:
        return Term("power", scalars(self, other))

    def __radd__(self, other: int) -> Term:
        return term(other) + self

    def __rsub__(self, other: int) -> Term:
        return term(other) - self

    def __rmul__(self, other: int) -> Term:
        return term(other) * self

    def __rtruediv__(self, other: int) -> Term:
        return term(other) / self

    def __rpow__(self, other: int) -> Term:
        return term(other) ** self

    def __ge__(self, other: Operand) -> Term:
        return Term("≥", scalars(self, other), STATEMENT)

    def __le__(self, other: Operand) -> Term:
        return Term("≤", scalars(self, other), STATEMENT)

    def __bool__(self) -> bool:
        raise Refused("a term has no truth value; write a ≥ b ≥ c as two statements")

    def __getitem__(self, j: Term) -> Term:
        fits = shape(self).columns is None and term(j).type == Type("index", self.type.rows)
        require(fits, "v[j] needs a column vector, and an index over its length")
        return Term("entry", (self, j))

    @property
    def T(self) -> Term:
        return Term("transpose", (self,), Type("matrix", shape(self).columns, self.type.rows))

    @property
    def inverse(self) -> Term:
        return Term("inverse", (self,), square(self))


Operand = Union[Term, int]


def term(value: Operand) -> Term:
    if isinstance(value, Term):
        return value
    require(type(value) is int, f"{value!r} is not a term or an integer; for 1/2 write one / 2")
    return -term(-value) if value < 0 else Term("number", data=value)


def shape(a: Term) -> Type:
    require(a.type.sort == "matrix", f"there is no arithmetic on this {a.type.sort}")
    return a.type


def common_shape(a: Term, b: Term) -> Type:
    require(shape(a) == shape(b), "the two sides have different shapes")
    return a.type


def square(a: Term) -> Type:
    require(shape(a).rows == a.type.columns and a.type != SCALAR, "a square matrix is needed")
    return a.type


def scalars(*values: Operand) -> tuple[Term, ...]:
    terms = tuple(map(term, values))
    require(all(a.type == SCALAR for a in terms), "a scalar is needed")
    return terms


def range_of(i: Term) -> Term:
    require(term(i).op == "index", "an index is needed")
    assert i.type.rows is not None
    return i.type.rows


one, pi = term(1), Term("pi")
half = one / 2


# Declarations. A name is TeX with Greek letters as they are; #1 and #2 stand for its arguments.


def size(name: str) -> Term:
    """A whole number, at least 1, about which nothing else is known."""
    return Term("size", data=name)


def index(name: str, over: Term) -> Term:
    """Runs from 1 to `over`. A statement with a free index is meant for each of its values."""
    require(term(over).op == "size", "an index runs over a size")
    return Term("index", (), Type("index", over), name)


@dataclass(frozen=True)
class Family:
    """One variable for each value of some indices: after P = Family("P_{#1}", (K,)), P(j)."""

    name: str
    over: tuple[Term, ...]
    kind: str = "real"  # or "nonnegative" or "positive"; for one matrix, "positive definite"
    rows: Term | None = None
    columns: Term | None = None
    picks: Term | None = None  # its values are indices over this size, as class labels are

    def __call__(self, *indices: Term) -> Term:
        sizes = [n for n in (*self.over, self.rows, self.columns, self.picks) if n is not None]
        require(all(term(n).op == "size" for n in sizes), f"{self.name} needs symbolic sizes")
        wanted = [Type("index", n) for n in self.over]
        require([term(i).type for i in indices] == wanted, f"wrong indices for {self.name}")
        of = Type("matrix", self.rows, self.columns)
        of = of if self.picks is None else Type("index", self.picks)
        if self.kind == "positive definite":
            require(not indices, "a family of positive definite matrices is not supported")
            square(Term("variable", (), of))
        elif self.kind != "real":
            signed = self.kind in ("nonnegative", "positive") and of == SCALAR
            require(signed, f"{self.name} cannot be declared {self.kind!r}")
        return Term("variable", indices, of, self)


def scalar(name: str, kind: str = "real") -> Term:
    return Family(name, (), kind)()


def vector(name: str, rows: Term) -> Term:
    return Family(name, (), rows=rows)()


def matrix(name: str, rows: Term, columns: Term, kind: str = "real") -> Term:
    """A matrix of the kind "positive definite" is symmetric too."""
    return Family(name, (), kind, rows, columns)()


def notation(name: str) -> Callable[[Callable[..., Term]], Callable[..., Term]]:
    """A definition: the term prints as `name`, and means what the decorated function returns."""

    def define(meaning: Callable[..., Term]) -> Callable[..., Term]:
        def use(*operands: Operand) -> Term:
            arguments = tuple(map(term, operands))
            body, free = meaning(*arguments), free_indices(*arguments)
            bound = {a.args[0] for a in parts(body, skip=arguments) if a.op in BINDERS}
            require(not free & bound, f"{name} would capture the index in its argument")
            require(free_indices(body) <= free, f"{name} hides an index that it depends on")
            return Term("named", (body, *arguments), body.type, name)

        return use

    return define


def parts(a: Term, skip: tuple[Term, ...] = ()) -> Iterator[Term]:
    if a not in skip:
        yield a
        for argument in a.args:
            yield from parts(argument, skip)


def free_indices(*terms: Term) -> set[Term]:
    free = {a for a in terms if a.op == "index"}
    for a in terms:
        free |= free_indices(*a.args) - set(a.args[:1] if a.op in BINDERS else ())
    return free


# Operations.


def ln(a: Operand) -> Term:
    return Term("ln", scalars(a))


def exp(a: Operand) -> Term:
    return Term("exp", scalars(a))


def sqrt(a: Operand) -> Term:
    return Term("sqrt", scalars(a))


def gamma(a: Operand) -> Term:
    return Term("gamma", scalars(a))


def bracket(i: Term, relation: str, j: Term) -> Term:
    """[i = j] is 1 if i = j, else 0. Likewise for ≠, < and >."""
    require(relation in ("=", "≠", "<", ">"), f"there is no bracket for {relation!r}")
    require(i.type == j.type and i.type.sort == "index", "two indices over one size are needed")
    return Term("bracket", (i, j), SCALAR, relation)


def Sum(i: Term, body: Operand, where: Term = one) -> Term:
    range_of(i)
    require(where == one or where.op == "bracket", "`where` takes a bracket")
    return Term("sum", (i, term(body), where), shape(term(body)))


def Product(i: Term, body: Operand) -> Term:
    range_of(i)
    return Term("product", (i, *scalars(body)))


def diag(j: Term, entry: Operand) -> Term:
    return Term("diag", (j, *scalars(entry)), Type("matrix", range_of(j), range_of(j)))


def det(a: Term) -> Term:
    square(a)
    return Term("det", (a,))


def trace(a: Term) -> Term:
    square(a)
    return Term("trace", (a,))


def grad(f: Term, x: Term) -> Term:
    """∂f/∂x has the shape of x. For a symmetric x it is the symmetric G with df = tr(G dx)."""
    require(x.op == "variable" and not x.args, "differentiate by a variable that has no index")
    return Term("grad", (*scalars(f), x), shape(x))


def argmax(c: Term, f: Term) -> Term:
    """The set of all c at which f is largest."""
    return Term("argmax", (c, *scalars(f)), Type("set", c.type.rows))


def argmin(c: Term, f: Term) -> Term:
    return Term("argmin", (c, *scalars(f)), Type("set", c.type.rows))


def zero(like: Term) -> Term:
    return Term("number", (), shape(like), 0)


def Eq(a: Term, b: Operand) -> Term:
    """a = b, where 0 stands for the zero of any shape."""
    b = zero(a) if term(b) == term(0) else term(b)
    require(a.type == b.type, "the two sides have different shapes")
    require(a.type.sort in ("matrix", "set"), f"there is no = on this {a.type.sort}")
    return Term("=", (a, b), STATEMENT)


def Iff(a: Term, b: Term) -> Term:
    require(a.op == b.op == "=", "⟺ joins two equations")
    return Term("⟺", (a, b), STATEMENT)
