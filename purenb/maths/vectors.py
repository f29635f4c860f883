"""The vocabulary of the mathematics, and the one piece of linear algebra that all of it uses."""

from __future__ import annotations

import math
import sys
from collections.abc import Sequence
from operator import mul
from typing import Any, Optional

Vector = Sequence[float]
Matrix = Sequence[Vector]
Weights = Optional[Vector]  # a row of weight k counts as k copies; None weighs every row 1
Label = Any  # a class c
Value = Any  # a category, a word or a column's name

if sys.version_info >= (3, 12):
    dot = math.sumprod
else:

    def dot(a: Vector, b: Vector, /) -> float:
        """aᵀb = Σᵢ aᵢbᵢ."""
        if len(a) != len(b):
            raise ValueError("Inputs are not the same length")
        total: float = sum(map(mul, a, b))
        return total
