"""A formula: its proofs, its place in the book, and the code that implements it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import sympy

from ..checker import Derivation, Eq, Fact, Term
from ..checker.declarations import without_arguments
from ..checker.printing import fill
from ..checker.terms import Symbolic
from ..checker.to_sympy import is_matrix, to_sympy

DEFINITION = "definition"
ALL_SIZES = "proved for all sizes"
GIVEN_LEMMAS = "proved given named lemmas"
FIXED_SIZES = "checked at fixed sizes"


@dataclass(frozen=True)
class Formula:
    key: str  # "18" for 式18; a word for a result that has no number
    title: str
    book: str = ""  # its equation in 周志华's 机器学习, if it has one
    states: Sequence[Term] = ()  # what it defines or assumes
    proofs: Sequence[Derivation] = ()
    note: str = ""
    implemented_by: Sequence[str] = ()  # dotted names inside purenb
    outside_lemmas: Sequence[str] = ()  # needed for a part that the checker cannot express
    fixed_sizes: str = ""  # the sizes, if a test checks it at those alone
    result: Sequence[Derivation] = ()  # the proofs whose claims are the formula, if not the default

    @property
    def statements(self) -> list[Term]:
        """The formula itself. By default it is the first thing that it states, or else proves."""
        first = [*self.states, *(proof.claim for proof in self.proofs)][:1]
        return [proof.claim for proof in self.result] or first

    @property
    def name(self) -> str:
        return f"式{self.key}" if self.key.isdigit() else self.key

    @property
    def heading(self) -> str:
        return f"{self.name} {self.title}" if self.key.isdigit() else self.title

    @property
    def anchor(self) -> str:
        """The fragment that GitHub gives its heading in docs/derivations.md, without the #."""
        return re.sub(r"[^\w -]", "", self.heading.lower()).replace(" ", "-")

    @property
    def code(self) -> tuple[str, ...]:
        """The dotted names of the functions that implement it."""
        return tuple(f"purenb.{name}" for name in self.implemented_by)

    @property
    def cited_lemmas(self) -> list[Fact]:
        return list(dict.fromkeys(each for proof in self.proofs for each in proof.lemmas))

    @property
    def lemmas(self) -> list[str]:
        return [*dict.fromkeys(each.name for each in self.cited_lemmas), *self.outside_lemmas]

    @property
    def hypotheses(self) -> list[Fact]:
        return list(dict.fromkeys(fact for proof in self.proofs for fact in proof.given))

    @property
    def level(self) -> str:
        """Read off the proofs, so that it cannot claim more than they do."""
        if self.fixed_sizes:
            return FIXED_SIZES
        if not self.proofs:
            return DEFINITION
        return GIVEN_LEMMAS if self.lemmas else ALL_SIZES

    @property
    def strength(self) -> str:
        """Its label: the level, and the hypotheses that it rests on."""
        names = "; ".join(dict.fromkeys(fact.name for fact in self.hypotheses))
        return self.level + (f", assuming: {names}" if names else "")

    def to_sympy(self) -> Symbolic:
        """Of "the gradient is 0 ⟺ μ = …", the formula is the solution."""
        statements = [each.rhs if each.op == "⟺" else each for each in self.statements]
        return sympy.And(*map(with_left_side_named, statements))


def with_left_side_named(statement: Term) -> Symbolic:
    """The statement in sympy. Notation is written out, unless it is the whole left side."""
    written, left = to_sympy(statement), statement.lhs
    if left.op != "named" or is_matrix(left):
        return written
    arguments, short = left.args[1:], without_arguments(left.data.name)
    if arguments and "·" not in short and all(each.op == "index" for each in arguments):
        name = sympy.IndexedBase(short)[tuple(map(to_sympy, arguments))]
    else:
        name = sympy.Symbol(fill(left.data.name, list(map(str, arguments))))
    return written.func(name, written.rhs, evaluate=False)


def definition(named: Term) -> Term:
    """The equation between a piece of notation and what it means."""
    return Eq(named, named.args[0])
