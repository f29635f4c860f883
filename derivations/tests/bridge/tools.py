"""Strategies and comparisons for the bridge."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from math import inf
from typing import Any

import sympy
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ... import formula
from ...checker import Derivation, Term, evaluate, term
from ...checker.terms import range_of
from ...checker.values import Values, exact

COVERED: set[str] = set()  # keys of the formulas that some test compares with the code

numbers = st.builds(Fraction, st.integers(-40, 40), st.integers(1, 7))
positives = st.builds(Fraction, st.integers(1, 40), st.integers(1, 7))
floats = st.integers(-200, 200).map(lambda n: n / 8)


def bridge(*keys: str, examples: int = 12) -> Callable[[Callable[..., None]], Any]:
    """Run a test of these formulas on seeded examples. It draws what it needs from `data`."""
    COVERED.update(keys)
    options = settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: options(given(data=st.data())(test))


def table(element: st.SearchStrategy[Any], *sizes: int) -> st.SearchStrategy[Any]:
    """Nested lists of the given sizes."""
    for size in reversed(sizes):
        element = st.lists(element, min_size=size, max_size=size)
    return element


def distributions(size: int, least: int = 0) -> st.SearchStrategy[list[Fraction]]:
    counts = table(st.integers(least, 6), size).filter(any)
    return counts.map(lambda drawn: [Fraction(count, sum(drawn)) for count in drawn])


def weightings(size: int) -> st.SearchStrategy[list[int] | None]:
    return st.one_of(table(st.integers(1, 3), size), st.none())


def copies(rows: Sequence[Any], weights: Sequence[int] | None) -> list[Any]:
    """A row of weight k is k copies."""
    return [row for row, k in zip(rows, weights or [1] * len(rows)) for _ in range(k)]


@cache
def stated(key: str) -> Term:
    """The right side of the sympy object that `derivations.formula` gives."""
    return term(formula(key).rhs)


def proved(proof: Derivation) -> Term:
    """The right side of its claim."""
    return term(proof.claim.rhs)


def for_each(i: Term, a: Term, values: Values) -> list[Any]:
    return [evaluate(a, {**values, i: n}) for n in range(values[range_of(i)])]


def assert_exact(found: Any, expected: Any) -> None:
    """A float that has crept in fails this, unless it happens to be exactly right."""
    assert exact(found) == expected, f"{found} is not {expected}"


def assert_close(found: Any, expected: Any, tolerance: float = 1e-12) -> None:
    """Numbers or names, or nested lists and dicts of them. Sympy's ln 0 is to be −∞."""
    if isinstance(found, dict):
        assert found.keys() == expected.keys()
        assert_close(list(found.values()), [expected[key] for key in found], tolerance)
    elif isinstance(found, (list, tuple)):
        assert len(found) == len(expected)
        for a, b in zip(found, expected):
            assert_close(a, b, tolerance)
    elif found is None or isinstance(found, str):
        assert found == expected
    elif expected is sympy.zoo:
        assert found == -inf
    else:
        number = float(expected)
        assert abs(found - number) <= tolerance * (1 + abs(number)), f"{found} is not {number}"
