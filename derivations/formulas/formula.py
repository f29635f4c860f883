"""A formula: its proofs, its place in the book, and the code that implements it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..checker import Derivation, Eq, Fact, Term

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
    def strength(self) -> str:
        """Read off the proofs, so that it cannot claim more than they do."""
        if self.fixed_sizes:
            return FIXED_SIZES
        if not self.proofs:
            return DEFINITION
        return GIVEN_LEMMAS if self.lemmas else ALL_SIZES


def definition(named: Term) -> Term:
    """The equation between a piece of notation and what it means."""
    return Eq(named, named.args[0])
