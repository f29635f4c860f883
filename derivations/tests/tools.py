"""What several test modules share."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

import sympy

from ..checker import Derivation, Term, evaluate
from ..checker.terms import free_indices, range_of
from ..checker.values import Values


def with_step(proof: Derivation, number: int, **changes: Any) -> Derivation:
    """The same derivation, but for some fields of one step. Steps count from 1."""
    steps = list(proof.steps)
    steps[number - 1] = replace(steps[number - 1], **changes)
    return replace(proof, steps=steps)


def sign(value: Any) -> int:
    """−1, 0 or 1, from 50 digits. For a matrix, 0 only if every entry is 0."""
    if isinstance(value, sympy.MatrixBase):
        return int(any(map(sign, value)))
    number = value if value.is_Rational else value.evalf(50, maxn=60)
    assert number.is_comparable or abs(number) < 1e-40, f"{value} is not a real number"
    return 0 if abs(number) < 1e-40 else 1 if number > 0 else -1


def related(a: Any, relation: str, b: Any) -> bool:
    if isinstance(a, (set, bool)):
        return bool(a == b)
    return sign(a - b) in {"=": (0,), "≥": (0, 1), "≤": (0, -1)}[relation]


def value(line: Term, values: Values) -> Any:
    """Of a statement too: True or False."""
    if line.type.sort != "statement":
        return evaluate(line, values)
    return related(value(line.args[0], values), line.op, value(line.args[1], values))


def instances(values: Values, *terms: Term) -> Iterator[Values]:
    """The values, with each choice of the terms' free indices."""
    free = sorted(free_indices(*terms), key=lambda i: str(i.data))
    for choice in product(*(range(values[range_of(i)]) for i in free)):
        yield {**values, **dict(zip(free, choice))}


def holds(statement: Term, values: Values) -> bool:
    return all(value(statement, each) for each in instances(values, statement))
