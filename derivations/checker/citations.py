"""Put the right side of a fact in place of its left side."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import product

from .conditions import shown
from .rules import is_positive_definite
from .signs import Known
from .terms import BINDERS, Term, free_indices, parts, substituted, with_arguments


def rewrite(a: Term, fact: Term, for_all: Collection[Term] = (), known: Known = ()) -> Term:
    """Replace each instance in `a` of the fact's left side, by something of the same value."""
    values = match(fact.lhs, a, for_all)
    if values is not None and all(fits(values[t], t, known) for t in values if t in for_all):
        inside = {t: rewrite(v, fact, for_all, known) for t, v in values.items() if v != a}
        return substituted(with_slack(fact), {**values, **inside})
    if a.op == "grad":  # f = g at one point says nothing about their slopes
        return a
    return with_arguments(a, lambda b: rewrite(b, fact, for_all, known))


def at_indices_of(line: Term, fact: Term) -> Iterator[Term]:
    """The fact holds at every value of its free indices. Give it at those that the line uses."""
    free, used = sorted(free_indices(fact), key=str), dict.fromkeys(parts(line))
    for values in product(*([a for a in used if a.type == i.type] or [i] for i in free)):
        yield substituted(fact, dict(zip(free, values)))


def fits(value: Term, variable: Term, known: Known) -> bool:
    """Is the value shown to be what the variable is declared to be?"""
    kind = variable.data.kind
    if kind == "positive definite":
        return is_positive_definite(value)
    if kind == "in (0, 1)":
        return shown(value, {1}, known) and shown(1 - value, {1}, known)
    return kind == "real" or shown(value, {1} if kind == "positive" else {0, 1}, known)


def with_slack(fact: Term) -> Term:
    """The right side, with what it takes to equal the left side."""
    left, right = fact.args
    slack = "strict slack" if fact.op in "<>" else "slack"
    if fact.op == "=":
        return right
    if fact.op in "≥>":
        return right + Term(slack, (left - right,))
    return right - Term(slack, (right - left,))


def match(left: Term, whole: Term, for_all: Collection[Term]) -> dict[Term, Term] | None:
    """The values of its free indices and of `for_all` that turn `left` into `whole`, if any."""
    values: dict[Term, Term] = {}

    def matches(pattern: Term, a: Term, bound: set[Term]) -> bool:
        if pattern in for_all or (pattern.op == "index" and pattern not in bound):
            captured = free_indices(a) & bound
            return a.type == pattern.type and not captured and values.setdefault(pattern, a) == a
        if pattern.op != a.op or len(pattern.args) != len(a.args):
            return False
        if replace(pattern, args=()) != replace(a, args=()):
            return False
        if pattern.op in BINDERS:
            bound = bound | {pattern.args[0]}
        meant = pattern.args[:1] if pattern.op == "named" else pattern.args
        return all(matches(p, b, bound) for p, b in zip(meant, a.args))

    return values if matches(left, whole, set()) else None
