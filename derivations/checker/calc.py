"""What makes a chain a proof of its claim.

Each line is written out in full. The checker never computes one; it only compares two neighbours.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from .assumptions import known_signs, require_possible, require_unrefuted
from .citations import at_indices_of, rewrite
from .conditions import require_defined, require_invertible, shown
from .derivation import Citation, Derivation, Fact, Rejected, Step
from .names import require_clear_names
from .rules import normal, preference
from .signs import ANY, NONZERO, Known, is_multiple
from .terms import RELATIONS, SCALAR, STATEMENT, Refused, Term, gap, one, require, signs_of_gap
from .ties import functions_needed, require_untied, untied

NO_ARROW = (
    'write Step("<=>", ...) if it holds both ways, or Step(">=", ...) for "at least". If it holds '
    "one way only, put the first statement in `given` as a hypothesis, and claim the second"
)


class DoesNotFollow(Rejected):
    """Both lines make sense, but the rules do not lead from one to the other."""

    def __init__(self, derivation: Derivation, line: int) -> None:
        super().__init__(derivation.name, line, "it does not follow from the line before")
        self.derivation = derivation


@cache
def verify(derivation: Derivation) -> None:
    """Raise Rejected unless each line follows from the one before, and the chain is the claim."""
    claim, steps, line = derivation.claim, derivation.steps, 0
    try:
        cited = [each for step in steps for each in step.by]
        claims = [each.claim for each in (derivation, *derivation.facts, *cited)]
        require_clear_names([*claims, *derivation.lines])
        require(steps, "there are no steps")
        require(claim.op != "≠", "≠ can only be a hypothesis; claim > or < instead")
        require_possible(derivation)
        for fact in derivation.given:
            if fact.is_lemma:
                require_available(fact, derivation)
        require_defined(claim, known_signs(derivation))
        untied(claim, derivation.facts)
        for line, step in enumerate(steps, 1):
            for each in step.by:
                require_available(each, derivation)
            if not follows(derivation.lines[line - 1], step, derivation):
                raise DoesNotFollow(derivation, line)
        line = 0
        last, end = steps[-1].line, Step("⟺" if claim.op == "⟺" else "=", claim.rhs, "")
        ends_well = last == claim.rhs or follows(last, end, derivation)
        require(ends_well, f"the last line is not {claim.rhs}")
        require_relations_prove(claim.op, {step.relation for step in steps})
    except Rejected:
        raise
    except Refused as refusal:
        raise Rejected(derivation.name, line, str(refusal)) from None


def require_relations_prove(claimed: str, used: set[str]) -> None:
    if claimed == "⟺":  # only ⟺ can stand between statements
        return
    possible = {sign for relation in used for sign in RELATIONS[relation]}
    if used & {"<", ">"}:
        possible -= {0}
    words = " and ".join(sorted(used))
    require(possible <= RELATIONS[claimed], f"a chain with {words} does not prove {claimed}")


def require_available(cited: Citation, derivation: Derivation) -> None:
    if isinstance(cited, Derivation):
        verify(cited)
    is_hypothesis = isinstance(cited, Fact) and not cited.is_lemma
    for needed in [cited] if is_hypothesis else cited.given:
        require(needed in derivation.given, f"{needed.name} is needed, but is not in `given`")
    require(cited.claim.op != "⟺", f"{cited.name} is not an equation or inequality")
    require_defined(cited.general, known_signs(derivation))
    if isinstance(cited, Fact) and cited.is_lemma:
        require_unrefuted(cited, derivation)


def cited_claim(cited: Citation, derivation: Derivation) -> Term:
    """A derivative means what it meant where it was proved, and that must still be right here."""
    require(cited.claim.op != "≠", f'"{cited.name}" works from `given`: take it out of `by`')
    claim = untied(cited.general, (cited if isinstance(cited, Derivation) else derivation).facts)
    require_untied(claim, derivation.facts)
    return claim


def follows(before: Term, step: Step, derivation: Derivation) -> bool:
    """Does the step's line follow from the line before, with each of its citations used?"""
    relation, known, facts = step.relation, known_signs(derivation), derivation.facts
    require(relation not in ("=>", "==>", "⟹", "⇒"), f"there is no {relation} step; {NO_ARROW}")
    require(relation in (*RELATIONS, "⟺"), f"{relation} is not one of =, ≥, >, ≤, < and ⟺")
    require(before.type == step.line.type, "it has a different shape from the line before")
    require((relation == "⟺") == (before.type == STATEMENT), "⟺ alone joins statements")
    require(relation in "=⟺" or before.type == SCALAR, f"{relation} compares scalars")
    require_defined(step.line, known)
    lines = written = [untied(before, facts), untied(step.line, facts)]
    functions = functions_needed([before, step.line], facts)
    cited = [each for each in step.by if each not in functions]
    claims = [cited_claim(each, derivation) for each in cited]
    all_used = True
    for each, claim in zip(cited, claims):
        previous, lines = lines, [rewrite(line, claim, each.variables, known) for line in lines]
        all_used &= lines != previous
    for function in functions.values():
        lines = [rewrite(line, function) for line in lines]
    if all_used and related(lines[0], replace(step, line=lines[1]), known):
        return True
    whole = Term(relation, tuple(written), STATEMENT)
    instances = at_indices_of(whole, claims[0]) if len(claims) == 1 else ()
    return any(is_multiple_of_fact(whole, each, known) for each in instances)


def related(before: Term, step: Step, known: Known) -> bool:
    after = step.line
    if step.relation == "⟺":
        return equivalent(before, after, step.times, known)
    if after.type.sort == "set":
        return is_multiple(preference(before, {}), preference(after, {}), {1}, known)
    whole = Term(step.relation, (before, after), STATEMENT)
    return shown(gap(whole), signs_of_gap(whole), known)


def equivalent(a: Term, b: Term, times: tuple[Term, Term], known: Known) -> bool:
    """A scalar factor is found here. A matrix factor must be named in `times`."""
    require(a.op in RELATIONS and b.op in RELATIONS, "⟺ joins equations or inequalities")
    require(a.op == "=" or times == (one, one), "`times` is for equations only")
    for factor in times:
        require_invertible(factor, known)
    first, second = times[0] * gap(a) * times[1], gap(b)
    if signs_of_gap(a) != signs_of_gap(b) or first.type != second.type:
        return False
    factor_signs = NONZERO if a.op == "=" else {1}
    return shown(first - second, {0}, known) or is_multiple(
        normal(first), normal(second), factor_signs, known
    )


def is_multiple_of_fact(step: Term, fact: Term, known: Known) -> bool:
    """This needs no left side to match: a ≤ b gives ln a ≤ ln b, and p + q = 1 gives q = 1 − p."""
    if step.lhs.type.sort != "matrix" or fact.lhs.type.sort != "matrix":
        return False
    wanted, have = signs_of_gap(step), signs_of_gap(fact)
    factor_signs = {c for c in ANY if {c * sign for sign in have} <= wanted}
    if not factor_signs or shown(gap(step), {0}, known):  # then the fact is not what shows it
        return False
    return is_multiple(normal(gap(step)), normal(gap(fact)), factor_signs, known)
