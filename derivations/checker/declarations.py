"""Sizes, indices, variables and notation. Each size, index and variable is a sympy symbol.

A name is TeX with Greek letters as they are; #1 and #2 stand for its arguments.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import sympy

from . import terms
from .terms import SCALAR, Operand, Symbolic, Term, Type, parts, require, term

ASSUMPTIONS = {  # what sympy is told of each kind; it keeps those that it does not understand
    "in (0, 1)": {"positive": True, "below_one": True},
    "positive": {"positive": True},
    "nonnegative": {"nonnegative": True},
    "positive definite": {"positive_definite": True},
    "real": {"real": True},
}


class Tag(str):
    """The name of an assumption that carries a declaration through sympy and back."""

    declaration: Term | Family


def tag(words: str, declaration: Term | Family) -> dict[str, bool]:
    key = Tag(words)
    key.declaration = declaration
    return {key: True}


def checked_size(n: Operand) -> Term:
    size = terms.start_and_size(term(n))[1]
    advice = 'declare it with size("N"), or in sympy with integer=True and positive=True'
    is_whole = size.op == "number" and size.data >= 1
    require(size.op == "size" or is_whole, f"{size} is not a size; {advice}")
    return term(n)


def size(name: str) -> Term:
    """A whole number, at least 1, about which nothing else is known."""
    return Term("size", data=sympy.Symbol(name, integer=True, positive=True))


def index(name: str, over: Operand) -> Term:
    """Takes `over` values. A statement with a free index is meant for each of its values."""
    over = checked_size(over)
    symbol = sympy.Symbol(name, integer=True, **tag(f"over {over}", over))
    return Term("index", (), Type("index", over), symbol)


def without_arguments(name: str) -> str:
    """P(c_{#1}|x) becomes P(c|x), because sympy writes every index at the end."""
    shorter = re.sub(r"_\{#1(#\d)*\}|,#1", "", name, count=1)
    return re.sub(r"#\d", "·", name) if "#" in shorter else shorter


@dataclass(frozen=True)
class Family:
    """One variable for each value of some indices: after P = Family("P", (K,)), P(j) is Pⱼ."""

    name: str
    over: tuple[Term, ...]
    kind: str = "real"  # a key of ASSUMPTIONS
    rows: Term | None = None
    columns: Term | None = None
    picks: Term | None = None  # its values are indices over this size, as class labels are
    source: Symbolic = field(default=None, repr=False)  # its symbol, if declared in plain sympy

    def __post_init__(self) -> None:
        require(isinstance(self.over, (tuple, list)), "give the sizes as a tuple, such as (N,)")
        object.__setattr__(self, "over", tuple(map(checked_size, self.over)))
        unplaced = "".join(
            f"#{n + 1}" for n in range(len(self.over)) if f"#{n + 1}" not in self.name
        )
        if unplaced:  # every index must be printed
            object.__setattr__(self, "name", f"{self.name}_{{{unplaced}}}")
        for name in ("rows", "columns", "picks"):
            if getattr(self, name) is not None:
                object.__setattr__(self, name, checked_size(getattr(self, name)))
        if self.kind == "positive definite":
            require(not self.over, "a family of positive definite matrices is not supported")
            terms.square(Term("variable", (), self.type))
        elif self.kind != "real":
            require(self.kind in ASSUMPTIONS, f"{self.kind!r} is not one of {list(ASSUMPTIONS)}")
            require(self.type == SCALAR, f"{self.name} cannot be declared {self.kind!r}")

    @property
    def type(self) -> Type:
        if self.picks is not None:
            return Type("index", self.picks)
        return Type("matrix", self.rows, self.columns)

    @property
    def is_table(self) -> bool:
        """Is it a family of vectors with one index? Sympy then sees a matrix, with a row each."""
        return len(self.over) == 1 and self.rows is not None and self.columns is None

    def __call__(self, *indices: Operand) -> Term:
        found = terms.indices_over(self.over, indices)
        fits = len(found) == len(indices) == len(self.over)
        require(fits, f"wrong indices for {without_arguments(self.name)}")
        return Term("variable", found, self.type, self)

    @cached_property
    def symbol(self) -> Symbolic:
        """A Symbol, a MatrixSymbol or an IndexedBase."""
        if self.source is not None:
            return self.source
        if self.type == SCALAR and not self.over:
            return sympy.Symbol(self.name, **ASSUMPTIONS[self.kind])
        if self.over or self.picks is not None:
            assumptions = {"integer": True} if self.picks is not None else ASSUMPTIONS[self.kind]
            name = sympy.Symbol(
                without_arguments(self.name), **assumptions, **tag(repr(self), self)
            )
            if self.is_table:
                return sympy.MatrixSymbol(name, *self.over, self.rows)
            return sympy.IndexedBase(name) if self.over else name
        name = self.name if self.kind == "real" else sympy.Symbol(self.name, positive_definite=True)
        return sympy.MatrixSymbol(name, *(1 if n is None else n for n in self.type[1:]))

    def _sympy_(self) -> Symbolic:
        return self.symbol


def scalar(name: str, kind: str = "real") -> Term:
    return Family(name, (), kind)()


def vector(name: str, rows: Operand) -> Term:
    return Family(name, (), rows=rows)()


def matrix(name: str, rows: Operand, columns: Operand, kind: str = "real") -> Term:
    """A matrix of the kind "positive definite" is symmetric too."""
    return Family(name, (), kind, rows, columns)()


def variables_in(*lines: Term) -> list[Family]:
    return list(dict.fromkeys(a.data for each in lines for a in parts(each) if a.op == "variable"))


def declared_signs(*lines: Term) -> dict[str, list[Term]]:
    """The variables of each kind but "real". These are hypotheses too, so they are printed."""
    by_kind: dict[str, dict[Family, Term]] = {}
    for a in (a for each in lines for a in parts(each)):
        if a.op == "variable" and a.data.kind != "real":
            by_kind.setdefault(a.data.kind, {}).setdefault(a.data, a)
    return {kind: list(first_uses.values()) for kind, first_uses in by_kind.items()}


@dataclass(frozen=True)
class Notation:
    """A definition: a term that prints as `name`, and means what `meaning` returns."""

    name: str
    meaning: Callable[..., Operand] = field(compare=False)

    def __call__(self, *operands: Operand) -> Term:
        arguments = tuple(map(term, operands))
        body, free = term(self.meaning(*arguments)), terms.free_indices(*arguments)
        bound = {a.args[0] for a in parts(body, skip=arguments) if a.op in terms.BINDERS}
        require(not free & bound, f"{self.name} would capture the index in its argument")
        require(terms.free_indices(body) <= free, f"{self.name} hides an index that it depends on")
        return Term("named", (body, *arguments), body.type, self)


def notation(name: str) -> Callable[[Callable[..., Operand]], Notation]:
    """A decorator that makes a function into a definition."""
    return lambda meaning: Notation(name, meaning)
