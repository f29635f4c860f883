"""Names for the types that the formulas use, and a few small operations on vectors."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Sequence
from itertools import compress
from operator import itemgetter, mul
from typing import Any, Optional

Vector = Sequence[float]
Matrix = Sequence[Vector]
Weights = Optional[Vector]  # a row of weight k counts as k copies; None gives every row weight 1

if sys.version_info >= (3, 12):
    dot = math.sumprod
else:

    def dot(a: Vector, b: Vector, /) -> float:
        """aᵀb = Σᵢ aᵢbᵢ."""
        if len(a) != len(b):
            raise ValueError("Inputs are not the same length")
        total: float = sum(map(mul, a, b))
        return total


def sparse_dot(a: Vector, b: Vector) -> float:
    """aᵀb, skipping each term with aᵢ = 0, because 0 × ∞ would be NaN.

    >>> sparse_dot([2, 0], [3, math.inf])
    6
    """
    total: float = sum(map(mul, filter(None, a), compress(b, a)))
    return total


def identity(d: int) -> list[list[float]]:
    """I, of d rows and d columns."""
    return [[float(j == k) for k in range(d)] for j in range(d)]


def picker(keys: Sequence[Any]) -> Callable[[Any], Sequence[Any]]:
    """A function that takes the entries at these positions, or keys.

    >>> picker([2, 0])("abc"), picker([1])("abc")
    (('c', 'a'), ('b',))
    """
    if len(keys) > 1:
        return itemgetter(*keys)
    return lambda entries: tuple([entries[key] for key in keys])
