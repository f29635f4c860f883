"""Say why a step was rejected: it is false, or it is only not shown. No verdict depends on this."""

from __future__ import annotations

from dataclasses import replace

from .assumptions import known_signs
from .calc import DoesNotFollow, follows, verify
from .citations import fits, match
from .counterexample import counterexample, described
from .derivation import Derivation, Rejected, Step
from .terms import RELATIONS, SCALAR, STATEMENT, Refused, Term, parts
from .ties import untied


def check(derivation: Derivation) -> None:
    """Raise Rejected unless each line follows from the one before, and the chain is the claim."""
    try:
        verify(derivation)
    except DoesNotFollow as failure:
        raise explained(failure.derivation, failure.line) from None


def explained(derivation: Derivation, line: int) -> Rejected:
    before, step = derivation.lines[line - 1], derivation.steps[line - 1]
    trusted = derivation.facts
    facts = tuple(untied(each.claim, trusted) for each in trusted if not each.for_all)
    statement = untied(Term(step.relation, (before, step.line), STATEMENT), trusted)
    values = counterexample(statement, facts)
    if values is None:
        verdict, detail = "not shown, though no counterexample was found", advice(derivation, line)
    else:
        verdict, detail = "false", described(values, statement, facts)
    cause = f"this step is {verdict}.\n    {before}\n  {step}\n{detail}"
    return Rejected(derivation.name, line, cause, None if values is None else dict(values))


def advice(derivation: Derivation, line: int) -> str:
    before, step = derivation.lines[line - 1], derivation.steps[line - 1]

    def passes(changed: Step) -> bool:
        try:
            return follows(before, changed, derivation)
        except Refused:
            return False

    for cited in step.by:
        if passes(replace(step, by=[each for each in step.by if each is not cited])):
            return f'It follows without "{cited.name}": take that out of `by`.'
    for fact in derivation.facts:
        if fact.claim.op in RELATIONS and passes(replace(step, by=[*step.by, fact])):
            return f'It follows from "{fact.name}": cite that in `by`.'
    known, pieces = known_signs(derivation), [*parts(before), *parts(step.line)]
    for cited in step.by:
        uses = [match(cited.general.lhs, each, cited.variables) for each in pieces]
        for t, value in (pair for use in uses if use for pair in use.items()):
            if t in cited.variables and not fits(value, t, known):
                return f'"{cited.name}" needs {t} to be {t.data.kind}, and {value} may not be.'
        if all(use is None for use in uses):
            use = f'To use "{cited.name}", add a line that has its left side, {cited.claim.lhs}.'
            general = f"{use} To use a lemma at other values, list its variables in `for_all`."
            return general if cited in derivation.lemmas and not cited.variables else use
    if step.relation == "⟺" and before.lhs.type != SCALAR:
        return "If both sides were multiplied by a matrix, name it in `times`."
    if step.relation in "≥>≤<":
        return "First write the difference as squares or positive terms, or cite a lemma."
    return "Split it into smaller steps, or state what it needs as a lemma and cite that."
