"""Say why a step was rejected: it is false, or it is only not shown. No verdict depends on this."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import sympy

from .calc import DoesNotFollow, follows, verify
from .citations import rewrite
from .counterexample import counterexample
from .declarations import variables_in, without_arguments
from .derivation import Derivation, Rejected, Step
from .printing import plain
from .terms import RELATIONS, SCALAR, STATEMENT, Refused, Term, free_indices, sizes_in
from .ties import untied
from .values import Values, value


def check(derivation: Derivation) -> None:
    """Raise Rejected unless each line follows from the one before, and the chain is the claim."""
    try:
        verify(derivation)
    except DoesNotFollow as failure:
        raise explained(failure.derivation, failure.line) from None


def explained(derivation: Derivation, line: int) -> Rejected:
    before, step = derivation.lines[line - 1], derivation.steps[line - 1]
    facts = [untied(fact.claim, derivation.facts) for fact in derivation.facts]
    statement = untied(Term(step.relation, (before, step.line), STATEMENT), derivation.facts)
    values = counterexample(statement, facts)
    if values is None:
        verdict, detail = "not shown, though no counterexample was found", advice(derivation, line)
    else:
        verdict = "false"
        detail = f"Counterexample: {listed(values, statement, facts)}{outcome(statement, values)}"
    cause = f"this step is {verdict}.\n    {before}\n  {step}\n{detail}"
    return Rejected(derivation.name, line, cause, None if values is None else dict(values))


def listed(values: Values, statement: Term, facts: list[Term]) -> str:
    indices = sorted(free_indices(statement), key=str)
    names = [(str(a), a.data) for a in (*sizes_in(statement, *facts), *indices)]
    for family in variables_in(statement, *facts):
        name = plain(without_arguments(family.name)) if family.over else str(family())
        names.append((name, family.symbol))
    pairs = ", ".join(f"{name} = {numbers(values[key])}" for name, key in names)
    return f"with {pairs}, " if pairs else ""


def outcome(statement: Term, values: Values) -> str:
    left, right = (value(side, values) for side in statement.args)
    if statement.op == "⟺":
        return f"only the {'first' if left else 'second'} of the two is true."
    return f"it says {numbers(left)} {statement.op} {numbers(right)}."


def numbers(found: Any) -> str:
    if isinstance(found, set):
        return f"{{{numbers(sorted(found))[1:-1]}}}"
    if isinstance(found, sympy.MatrixBase):
        found = list(found) if found.cols == 1 else found.tolist()
    if isinstance(found, list):
        return f"[{', '.join(map(numbers, found))}]"
    return str(found) if sympy.S(found).is_Rational else f"{float(found):.6g}"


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
    for cited in step.by:
        if all(rewrite(each, cited.claim) == each for each in (before, step.line)):
            return f'To use "{cited.name}", add a line that has its left side, {cited.claim.lhs}.'
    if step.relation == "⟺" and before.lhs.type != SCALAR:
        return "If both sides were multiplied by a matrix, name it in `times`."
    if step.relation in "≥>≤<":
        return "First write the difference as squares or positive terms, or cite a lemma."
    return "Split it into smaller steps, or state what it needs as a lemma and cite that."
