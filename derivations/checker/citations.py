"""Put the right side of a fact in place of its left side."""

from __future__ import annotations

from dataclasses import replace

from .terms import BINDERS, Term, free_indices, with_arguments


def rewrite(a: Term, fact: Term) -> Term:
    """Replace each instance in `a` of the fact's left side, by something of the same value."""
    values: dict[Term, Term] = {}
    if matches(fact.lhs, a, values, frozenset()):
        right = with_slack(fact)
        if not values:
            return right
        return Term("instance", (right, *values.values()), a.type, tuple(values))
    if a.op == "grad":  # f = g at one point says nothing about their slopes
        return a
    return with_arguments(a, lambda b: rewrite(b, fact))


def with_slack(fact: Term) -> Term:
    """The right side, with what it takes to equal the left side."""
    left, right = fact.args
    slack = "strict slack" if fact.op in "<>" else "slack"
    if fact.op == "=":
        return right
    if fact.op in "≥>":
        return right + Term(slack, (left - right,))
    return right - Term(slack, (right - left,))


def matches(pattern: Term, a: Term, values: dict[Term, Term], bound: frozenset[Term]) -> bool:
    """Is `a` the pattern, with some values for the pattern's free indices? Fills in `values`."""
    if pattern.op == "index" and pattern not in bound:
        captured = free_indices(a) & bound
        return a.type == pattern.type and not captured and values.setdefault(pattern, a) == a
    if pattern.op != a.op or len(pattern.args) != len(a.args):
        return False
    if replace(pattern, args=()) != replace(a, args=()):
        return False
    if pattern.op in BINDERS:
        bound |= {pattern.args[0]}
    return all(matches(p, b, values, bound) for p, b in zip(pattern.args, a.args))
