"""A formula as Unicode text."""

from __future__ import annotations

import textwrap

from . import prose
from .checker import Derivation
from .checker.printing import text
from .formulas.formula import Formula
from .registry import FORMULAS

chain = Derivation.chain


def describe(formula: Formula) -> str:
    book = f", the book's {formula.book}" if formula.book else ""
    several = len(formula.proofs) > 1
    declared, facts = prose.declarations(formula), [*formula.hypotheses, *formula.cited_lemmas]
    paragraphs = [
        f"{formula.heading}{book}\n{wrapped(prose.strength(formula))}",
        wrapped(formula.note),
        wrapped(declared and f"Declared: {declared}"),
        "\n".join(f"     {text(statement)}" for statement in formula.states),
        "\n".join(f"{prose.heading(fact)}\n     {text(fact.claim)}" for fact in facts),
        *(f"{proof.name}:\n" * several + chain(proof) for proof in formula.proofs),
        *("\n".join(wrapped(": ".join(part)) for part in each) for each in prose.warnings(formula)),
        "\n".join(f"Code: {name}" for name in formula.code),
    ]
    return "\n\n".join(filter(None, paragraphs))


def wrapped(paragraph: str) -> str:
    return textwrap.fill(paragraph, 100)


def contents() -> str:
    return "\n".join(
        f"{key:<12} {each.title:<46} {each.strength}" for key, each in FORMULAS.items()
    )
