"""The working in exact fractions, where every factor is a ratio of small integers."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import Any

from .factors import Factor, Ratio

MAX_DENOMINATOR = 10**18  # that is worth printing
MOST_FACTORS = 60


def fraction(x: float) -> Any:
    """The number that a person means: 0.1 is 1/10, and the float 1/3 is 1/3. Or else None.

    >>> fraction(0.1), fraction(1 / 3), fraction(2**0.5)
    (Fraction(1, 10), Fraction(1, 3), None)
    """
    near = x if isinstance(x, Fraction) else Fraction(x).limit_denominator(10**6)
    return near if float(near) == float(x) else None


def exact_factor(factor: Factor, k: int) -> Fraction | None:
    term = factor.terms[k] if factor.terms else None
    if factor.times % 1 or factor.times > MOST_FACTORS:
        return None
    if isinstance(term, Ratio):
        seen, total, alpha, alpha_sum = map(fraction, term[:4])
        if seen is None or total is None or alpha is None or alpha_sum is None:
            return None
        p = (
            (seen + alpha) / (total + alpha_sum)
            if total + alpha_sum
            else fraction(term.probability)
        )
    else:
        p = fraction(term) if isinstance(term, (int, float, Fraction)) else None
    return None if p is None else p ** int(factor.times)


def exact_joints(factors: Sequence[Factor], n_classes: int) -> list[Any] | None:
    """P(c, x) for each class, or None if there is no short exact form."""
    if len(factors) > MOST_FACTORS:
        return None
    joints = []
    for k in range(n_classes):
        each = [exact_factor(factor, k) for factor in factors]
        if None in each:
            return None
        joints.append(prod((p for p in each if p is not None), start=Fraction(1)))
    return joints if all(joint.denominator < MAX_DENOMINATOR for joint in joints) else None
