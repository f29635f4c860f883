"""Here the prior meets the likelihood: P(c, x) = P(c) P(x|c). Every classifier ends in this."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic

from ..maths.bayes import log_joint, log_probability
from ..maths.vectors import Vector
from .base import Cell, Density


class Joint(Generic[Cell]):
    """A trained model. `prior` and `densities` each have one entry for each class."""

    def __init__(self, prior: Vector, densities: Sequence[Density[Cell]]) -> None:
        self.log_prior = [log_probability(p) for p in prior]
        self.densities = densities

    def log_joints(self, rows: Sequence[Cell]) -> list[list[float]]:
        """For each row x, ln P(c) + ln P(x|c) in each class (式22, 式24)."""
        by_class = [list(map(density.log_density, rows)) for density in self.densities]
        by_row = zip(*by_class)  # the same numbers: for each row, ln P(x|c) in each class
        return [log_joint(self.log_prior, log_likelihood) for log_likelihood in by_row]
