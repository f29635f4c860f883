"""A derivation is a chain of lines from the left side of its claim to the right side.

Each line is written out in full. The checker never computes one; it only compares two neighbours.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Union

from .algebra import expanded, factored, is_zero, nonnegative, shown
from .printing import form_text, text
from .rules import normal, preferences, require_invertible, same_maximisers
from .terms import (
    BINDERS,
    SCALAR,
    STATEMENT,
    Refused,
    Term,
    free_indices,
    one,
    parts,
    require,
    term,
)


class Rejected(ValueError):
    """The derivation does not prove its claim. `line` counts the steps from 1; 0 is the claim."""

    def __init__(self, name: str, line: int, cause: str) -> None:
        super().__init__(f"{name}, {f'line {line}' if line else 'claim'}: {cause}")
        self.name, self.line, self.cause = name, line, cause


@dataclass(frozen=True)
class Fact:
    """A statement that is taken on trust."""

    name: str
    claim: Term
    is_lemma: bool
    given: Sequence[Fact] = ()


def hypothesis(name: str, claim: Term) -> Fact:
    """Only a derivation that lists it in `given` may cite it."""
    return Fact(name, claim, is_lemma=False)


def lemma(name: str, claim: Term, given: Sequence[Fact] = ()) -> Fact:
    """Any derivation may cite it, and is from then on "proved given" it."""
    return Fact(name, claim, True, tuple(given))


@dataclass(frozen=True)
class Step:
    relation: str  # "=", "≥" or "≤"; between equations, "⟺"
    line: Term
    reason: str  # for the reader: the checker reads only `by` and `times`
    by: Sequence[Citation] = ()
    times: tuple[Term, Term] = (one, one)  # for ⟺: what multiplies both sides, left and right
    wrong: Term | None = None  # a tempting mistake in place of `line`, which tests see rejected


@dataclass(frozen=True, eq=False)
class Derivation:
    name: str
    claim: Term
    steps: Sequence[Step]
    given: Sequence[Fact] = ()

    def __post_init__(self) -> None:  # the verdict is remembered, so nothing may change later
        steps = tuple(replace(s, line=term(s.line), by=tuple(s.by)) for s in self.steps)
        object.__setattr__(self, "steps", steps)
        object.__setattr__(self, "given", tuple(self.given))

    @property
    def lemmas(self) -> list[Fact]:
        """Every lemma that it rests on, through the derivations that it cites as well."""
        found: list[Fact] = []
        for cited in (cited for step in self.steps for cited in step.by):
            found += cited.lemmas if isinstance(cited, Derivation) else [cited] * cited.is_lemma
        return list(dict.fromkeys(found))


Citation = Union[Fact, Derivation]
SYMBOLS = {">=": "≥", "<=": "≤", "<=>": "⟺"}


@cache
def check(derivation: Derivation) -> None:
    """Raise Rejected unless each line follows from the one before, and the chain is the claim."""
    claim, steps, line = derivation.claim, derivation.steps, 0
    try:
        require(isinstance(claim, Term) and claim.type == STATEMENT, "use Eq, Iff, >= or <=")
        require_distinct_names(derivation)
        for statement in (claim, *(fact.claim for fact in derivation.given)):
            require_defined(statement)
        previous = claim.args[0]
        for step in steps:
            line += 1
            check_step(previous, step, derivation.given)
            previous = step.line
        line = 0
        require(steps and previous == claim.args[1], f"the last line is not {text(claim.args[1])}")
        allowed = {claim.op, "="} if claim.op in ("≥", "≤") else {claim.op}
        stray = sorted({relation(step) for step in steps} - allowed)
        require(not stray, f"a chain with {' and '.join(stray)} does not prove {claim.op}")
    except Refused as refusal:
        raise Rejected(derivation.name, line, str(refusal)) from None


def relation(step: Step) -> str:
    return SYMBOLS.get(step.relation, step.relation)


def check_step(before: Term, step: Step, given: Sequence[Fact]) -> None:
    after, sign = step.line, relation(step)
    require(before.type == after.type, "it has a different shape from the line before")
    require_defined(after)
    faults = []
    for cited in step.by:
        require_available(cited, given)
        rewritten = rewrite(before, cited.claim), rewrite(after, cited.claim)
        if rewritten == (before, after):
            left = text(cited.claim.args[0])
            faults.append(f"{cited.name} is cited, but neither line has its left side, {left}")
        before, after = rewritten
    if sign == "=" and after.type.sort == "set":
        if not same_maximisers(before, after):
            faults.append("the two lines may prefer different candidates")
    else:
        gap = normal(difference(before, sign, after, step.times))
        if not (is_zero(gap) or (sign in ("≥", "≤") and shown(nonnegative, gap))):
            goal = "shown to be at least 0" if sign in ("≥", "≤") else "0"
            shortest = min(form_text(expanded(gap)), form_text(factored(gap)), key=len)
            faults.append(f"the difference that remains is not {goal}: {shortest}")
    require(not faults, "; ".join(faults))


def difference(before: Term, sign: str, after: Term, times: tuple[Term, Term]) -> Term:
    """What must be 0, or for an inequality at least 0."""
    if sign == "⟺":
        require(before.op == after.op == "=", "⟺ joins two equations")
        left, right = map(term, times)
        require_invertible(left)
        require_invertible(right)
        gap = before.args[0] - before.args[1]
        gap = left * gap if left.type == SCALAR else left @ gap
        gap = gap * right if right.type == SCALAR else gap @ right
        return gap - (after.args[0] - after.args[1])
    require(sign in ("=", "≥", "≤"), f"{sign} is not one of =, ≥, ≤ and ⟺")
    require(sign == "=" or after.type == SCALAR, f"{sign} compares scalars")
    return after - before if sign == "≤" else before - after


def require_defined(a: Term) -> None:
    """Check every side condition now, before a citation can rewrite the doubtful part away."""
    if a.type == STATEMENT:
        for side in a.args:
            require_defined(side)
    elif a.type.sort == "set":
        preferences(a, {})
    else:
        normal(a)


def require_distinct_names(derivation: Derivation) -> None:
    """A reader takes two things that print alike to be one, so the checker must not differ."""
    facts = [*derivation.given, *(cited for step in derivation.steps for cited in step.by)]
    terms = [derivation.claim, *(s.line for s in derivation.steps), *(f.claim for f in facts)]
    meanings: dict[str, object] = {}
    for a in (a for each in terms for a in parts(term(each))):
        if a.op in ("variable", "size", "index"):
            name, meaning = (a.data.name, a.data) if a.op == "variable" else (a.data, a)
            require(meanings.setdefault(name, meaning) == meaning, f"two things are named {name}")


def require_available(cited: Citation, given: Sequence[Fact]) -> None:
    if isinstance(cited, Derivation):
        check(cited)
    is_hypothesis = isinstance(cited, Fact) and not cited.is_lemma
    for needed in [cited] if is_hypothesis else cited.given:
        require(needed in given, f"{needed.name} is needed, but is not in `given`")
    require(cited.claim.op in ("=", "≥", "≤"), f"{cited.name} is not an equation or inequality")
    require_defined(cited.claim)


def rewrite(a: Term, fact: Term) -> Term:
    """Replace each instance in `a` of the fact's left side."""
    left, right = fact.args
    values: dict[Term, Term] = {}
    if matches(left, a, values, frozenset()):
        if fact.op == "≥":
            right = right + Term("slack", (left - right,))
        if fact.op == "≤":
            right = right - Term("slack", (right - left,))
        return Term("instance", (right, *values.values()), a.type, tuple(values))
    if a.op == "grad":  # f = g at one point says nothing about their slopes
        return a
    meant = 1 if a.op == "named" else len(a.args)  # the other arguments are only for printing
    return replace(a, args=(*(rewrite(b, fact) for b in a.args[:meant]), *a.args[meant:]))


def matches(pattern: Term, a: Term, values: dict[Term, Term], bound: frozenset[Term]) -> bool:
    """Is `a` the pattern, with some values for the pattern's free indices? Fills in `values`."""
    if pattern.op == "index" and pattern not in bound:
        captured = free_indices(a) & bound
        return a.type == pattern.type and not captured and values.setdefault(pattern, a) == a
    if replace(pattern, args=()) != replace(a, args=()) or len(pattern.args) != len(a.args):
        return False
    if pattern.op in BINDERS:
        bound |= {pattern.args[0]}
    return all(matches(p, b, values, bound) for p, b in zip(pattern.args, a.args))
