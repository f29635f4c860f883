"""A derivative holds the other variables constant, which is wrong if a fact ties them to its own.

Given q = 1 − p, the slope of q in p is −1, not 0. Given T = S + aI, nothing says whether S or T
stays still as a moves. So the first kind of fact is put in, and every other tie is refused.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Union

from . import terms
from .citations import rewrite
from .declarations import Family, variables_in
from .derivation import Fact
from .terms import SCALAR, Eq, Refused, Term, parts, with_arguments, without_notation

Unknown = Union[Family, Term]  # a variable or a size


def unknowns(a: Term) -> list[Unknown]:
    meant = without_notation(a)
    return [*variables_in(meant), *terms.sizes_in(meant)]


def tied_by(fact: Fact) -> list[Unknown]:
    """A strict inequality, or a ≠, leaves each variable room to move."""
    return [] if fact.claim.op in "<>≠" else unknowns(fact.general)


def is_stationary(fact: Fact) -> bool:
    """Does it say ∂f/∂x = 0?"""
    left, right = fact.claim.args
    return fact.claim.op == "=" and left.op == "grad" and right == terms.zero(left)


def binding(f: Term, x: Term, facts: Sequence[Fact]) -> Sequence[Fact]:
    """The facts whose ties count for ∂f/∂x.

    "∂f/∂y = 0" picks a point of f, so it does not change the derivatives of that f. For any other
    function it is a tie: the ∂L/∂γ = 0 of a Lagrangian is its constraint.
    """
    while f.op == "grad":
        f = f.args[0]
    own = [with_functions(e.claim.lhs.args[0], x, facts) for e in facts if is_stationary(e)]
    return [fact for fact in facts if not is_stationary(fact)] if f in own else facts


def ties_of(x: Term, facts: Sequence[Fact]) -> dict[Unknown, Fact]:
    """All that the facts tie to x, directly or through one another."""
    tied: dict[Unknown, Fact] = {}
    for _ in facts:
        for fact in facts:
            if any(each == x.data or each in tied for each in tied_by(fact)):
                tied = {**dict.fromkeys(tied_by(fact), fact), **tied}
    if x.type == SCALAR and not x.args:  # it has no other entries that could move with it
        tied.pop(x.data, None)
    return tied


def functions_of(x: Term, facts: Sequence[Fact]) -> dict[Fact, Term]:
    """Each fact that says q = f(x), where no other fact ties q to anything."""
    found, facts = {}, [fact for fact in facts if not is_stationary(fact)]
    for fact in facts:
        if fact.claim.op == "=" and x.type == SCALAR and not x.args:
            for q, f in (fact.general.args, fact.general.args[::-1]):
                if q.op == "variable" and q != x and not q.args and unknowns(f) == [x.data]:
                    ties = {e for e in facts if q.data in tied_by(e) and len(tied_by(e)) > 1}
                    if ties == {fact}:
                        found[fact] = Eq(q, f)
    return found


def functions_needed(lines: Sequence[Term], facts: Sequence[Fact]) -> dict[Fact, Term]:
    """The facts q = f(x), for each x by which the lines differentiate."""
    variables = [a.args[1] for line in lines for a in parts(line) if a.op == "grad"]
    return {fact: q for x in variables for fact, q in functions_of(x, facts).items()}


def with_functions(f: Term, x: Term, facts: Sequence[Fact]) -> Term:
    for function in functions_of(x, facts).values():
        f = rewrite(f, function)
    return f


def untied(a: Term, facts: Sequence[Fact]) -> Term:
    """The same term, with nothing under a derivative that is tied to its variable."""
    a = with_arguments(a, lambda b: untied(b, facts)) if facts else a
    if a.op != "grad":
        return a
    f, x = a.args
    result = Term("grad", (with_functions(f, x, facts), x), a.type)
    require_untied(result, facts)
    return result


def require_untied(whole: Term, facts: Sequence[Fact]) -> None:
    for f, x in (a.args for a in parts(whole) if a.op == "grad"):
        tied = ties_of(x, binding(f, x, facts))
        for each in (each for each in unknowns(f) if each in tied):
            name = getattr(each, "symbol", each)
            what = f"the entries of {name} together" if each == x.data else f"{name} to {x}"
            raise Refused(
                f'"{tied[each].name}" ties {what}, so ∂/∂{x} cannot hold the rest constant; '
                f"write the function in terms of {x}, or differentiate in a derivation that "
                "does not assume this"
            )
