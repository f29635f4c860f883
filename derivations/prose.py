"""The words around a derivation, which the page and the terminal share."""

from __future__ import annotations

from .checker import Fact
from .checker.declarations import declared_signs
from .checker.printing import text
from .formulas.formula import Formula
from .misprints import misprints_of


def strength(formula: Formula) -> str:
    lemmas = f". Lemmas: {'; '.join(formula.lemmas)}" if formula.lemmas else ""
    return formula.strength + (f": {formula.fixed_sizes}" if formula.fixed_sizes else lemmas)


def heading(fact: Fact) -> str:
    return fact.label[0].upper() + fact.label[1:] + fact.scope


def declarations(formula: Formula) -> str:
    lines = [step.line for proof in formula.proofs for step in proof.steps]
    claims = [proof.claim for proof in formula.proofs]
    by_kind = declared_signs(*formula.states, *claims, *lines)
    return "; ".join(f"{', '.join(map(text, by_kind[kind]))} {kind}" for kind in by_kind)


def warnings(formula: Formula) -> list[list[tuple[str, str]]]:
    """Each misprint, as its labelled parts."""
    labels = "Common misprint", "Correction", "Counterexample"
    return [
        [(name, words) for name, words in zip(labels, misprint[1:]) if words]
        for misprint in misprints_of(formula.key)
    ]
