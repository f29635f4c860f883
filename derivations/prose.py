"""The words around a derivation, which the page and the terminal share."""

from __future__ import annotations

from .checker import Derivation, Family, Step, Term
from .checker.calc import Citation
from .checker.printing import text
from .checker.terms import parts
from .formulas.formula import Formula
from .misprints import misprints_of


def reason(step: Step) -> str:
    """The author's reason, then the citations that the checker used."""
    cited = dict.fromkeys(map(label, step.by))
    return step.reason + (f" ({'; '.join(cited)})" if cited else "")


def label(cited: Citation) -> str:
    if isinstance(cited, Derivation):
        return f"by {cited.name}"
    return f"{'lemma' if cited.is_lemma else 'given'}: {cited.name}"


def strength(formula: Formula) -> str:
    details = formula.fixed_sizes or "; ".join(formula.lemmas)
    return formula.strength + (f": {details}" if details else "")


def assumptions(formula: Formula) -> list[tuple[str, Term]]:
    """Each hypothesis and lemma of its proofs, under its name."""
    given = dict.fromkeys(fact for proof in formula.proofs for fact in proof.given)
    facts = [*given, *formula.cited_lemmas]
    return [(label(fact)[0].upper() + label(fact)[1:], fact.claim) for fact in facts]


def declarations(formula: Formula) -> str:
    """The signs of its variables, which are hypotheses as much as anything in `given`."""
    lines = [step.line for proof in formula.proofs for step in proof.steps]
    claims = [proof.claim for proof in formula.proofs]
    by_kind: dict[str, dict[Family, str]] = {}
    for a in (a for each in (*formula.states, *claims, *lines) for a in parts(each)):
        if a.op == "variable" and a.data.kind != "real":
            by_kind.setdefault(a.data.kind, {}).setdefault(a.data, text(a))
    return " ".join(f"Declared {kind}: {', '.join(by_kind[kind].values())}." for kind in by_kind)


def warnings(formula: Formula) -> list[list[tuple[str, str]]]:
    """Each misprint, as its labelled parts."""
    labels = "Common misprint", "Correction", "Counterexample"
    return [
        [(name, words) for name, words in zip(labels, misprint[1:]) if words]
        for misprint in misprints_of(formula.key)
    ]


def mistakes(proof: Derivation) -> list[tuple[int, Term]]:
    return [(n, step.wrong) for n, step in enumerate(proof.steps, 1) if step.wrong is not None]
