"""Hypotheses and lemmas are not proved, but one that is plainly wrong is refused.

Anything follows from a hypothesis that cannot hold, or from a lemma that is false.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import product

from . import terms
from .algebra import written_out
from .conditions import require_defined, shown
from .counterexample import counterexample, described
from .declarations import variables_in
from .derivation import Derivation, Fact
from .rules import normal
from .signs import ANY, Known, assumed, direct_signs
from .terms import SCALAR, Refused, Term, free_indices, gap, parts, signs_of_gap
from .ties import untied

ONE_INDEX = (
    "A free index stands for every value. For one particular value, use a number, as in P(0), "
    'or a label, as in a = Family("a", (), picks=K)()'
)


@cache
def known_signs(derivation: Derivation) -> Known:
    """The signs that the hypotheses give. Each may rely on those before it to be defined."""
    known: Known = ()
    for fact in derivation.given:
        require_defined(fact.general, known)
        claim = untied(fact.general, derivation.facts)
        if claim.op in "≠≥>≤<":
            known += assumed(normal(gap(claim)), signs_of_gap(claim))
    return known


def require_possible(derivation: Derivation) -> None:
    """Refuse a hypothesis if the rules show that it is false, given the other hypotheses."""
    given = [fact for fact in derivation.given if fact.claim.lhs.type.sort == "matrix"]
    claims = {fact: untied(fact.general, derivation.facts) for fact in given}
    free = sorted(free_indices(*claims.values()), key=str)
    same = {i: next(j for j in free if j.type == i.type) for i in free}  # one index for each range
    zeros = [gap(each) for each in claims.values() if each.op == "=" and each.lhs.type == SCALAR]
    zeros = list(dict.fromkeys([*zeros, *(terms.substituted(each, same) for each in zeros)]))
    alone, together = ("", (), ()), (", with the other hypotheses", zeros, known_signs(derivation))
    tests = [alone, together] if len(claims) > 1 else [alone]  # alone first, to name the right one
    for (others, equal_to_0, known), (fact, claim) in product(tests, claims.items()):
        for words, case in cases(claim, same):
            if is_false(case, equal_to_0, known):
                advice = "" if case == claim else f". {ONE_INDEX}"
                raise Refused(f'"{fact.name}" cannot hold{others}: {words}it says {case}{advice}')


def cases(claim: Term, same: dict[Term, Term]) -> Iterator[tuple[str, Term]]:
    """The claim, and some things that follow because it holds for every value of its indices."""
    yield "", claim
    free = sorted(free_indices(claim), key=str)
    for i in free:
        for other in dict.fromkeys(a for a in parts(claim) if a.type == i.type and a != i):
            yield f"at {i} = {other} ", terms.substituted(claim, {i: other})
    yield "with equal indices ", terms.substituted(claim, same)
    for i in free if claim.op != "≠" else ():
        claim = Term(claim.op, tuple(terms.Sum(i, side) for side in claim.args), claim.type)
        yield f"summed over {i} ", claim


def is_false(claim: Term, zeros: Sequence[Term], known: Known) -> bool:
    """`zeros` are 0 by hypothesis, so each may be added to a side, or taken from it."""
    wrong = ANY - signs_of_gap(claim)
    with suppress(Refused):  # a sum over its indices may be beyond the rules
        changes = [0, *(sign * normal(each) for each in zeros for sign in (1, -1))]
        forms = (written_out(normal(gap(claim)) + change) for change in changes)
        is_plain = any(direct_signs(each, known) <= wrong for each in forms)
        return is_plain or (claim.op != "=" and shown(gap(claim), wrong, known))
    return False


def letters(a: Term) -> set[object]:
    return {each.data for each in parts(a) if each.op in ("variable", "size")}


def require_unrefuted(lemma: Fact, derivation: Derivation) -> None:
    """Search for numbers at which the lemma is false, and the hypotheses linked to it hold."""
    claim = untied(lemma.general, derivation.facts)
    given = [untied(fact.claim, derivation.facts) for fact in derivation.given if not fact.is_lemma]
    linked = letters(claim)
    for _ in given:  # a hypothesis may be linked to it through the others
        linked = linked.union(*(letters(fact) for fact in given if linked & letters(fact)))
    facts = tuple(fact for fact in given if linked & letters(fact) or not variables_in(fact))
    values, verdict = counterexample(claim, facts, 120), "is false"
    if values is None and counterexample(terms.one < 0, facts, 120) is None:  # none meet the facts
        values, facts = counterexample(claim, (), 120), ()
        verdict = "needs the hypotheses, and no numbers were found that meet them"
    if values is not None:
        raise Refused(
            f'the lemma "{lemma.name}" {verdict}.\n    {lemma.claim}{lemma.scope}\n'
            f"{described(values, claim, facts)}\nIf you mean to assume it, make it a hypothesis."
        )
