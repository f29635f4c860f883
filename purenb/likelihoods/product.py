"""式23, the naive assumption: P(x|c) = ∏ᵢ P(xᵢ|c). The columns may be of different kinds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

from ..calls import call
from ..maths.vectors import Weights
from .base import ByClass, Column, Density, Likelihood, Row

ByColumn = dict[Column, Any]  # each column's statistics: Counts, Moments, ...


class Naive(Likelihood[Row, ByColumn]):
    """Each column has its own likelihood, and is learned as if there were no other column."""

    def __init__(self, parts: Mapping[Column, Likelihood[Any, Any]]) -> None:
        self.parts = parts

    def statistics(self, rows: Sequence[Row], weights: Weights) -> ByColumn:
        columns = zip(*rows) if rows else [()] * len(self.parts)
        return {
            name: part.statistics(*without_missing(cells, weights))
            for (name, part), cells in zip(self.parts.items(), columns)
        }

    def estimate(self, by_class: ByClass[ByColumn], overall: ByColumn) -> ByClass[Product]:
        densities = {}  # column → class → P(xᵢ|c)
        for name, part in self.parts.items():
            column_by_class = {c: own[name] for c, own in by_class.items()}
            try:
                densities[name] = part.estimate(column_by_class, overall[name])
            except ValueError as error:
                raise ValueError(f"column {name!r}: {error}") from None
        return {c: Product({name: densities[name][c] for name in self.parts}) for c in by_class}


class Product(Density[Row]):
    """P(x|c) for a whole row x, in one class. `parts` has P(xᵢ|c) for each column i."""

    def __init__(self, parts: Mapping[Column, Density[Any]]) -> None:
        self.parts = parts
        self.log_densities = [part.log_density for part in parts.values()]

    def log_density(self, x: Row | None) -> float:
        """ln P(x|c) = Σᵢ ln P(xᵢ|c)."""
        if x is None:
            return 0.0
        return sum(map(call, self.log_densities, x))  # the i-th function of the i-th cell


def without_missing(cells: Row, weights: Weights) -> tuple[Row, Weights]:
    """The cells that are not None, and their weights."""
    if all(cells) or None not in cells:  # if `all` is true, no cell is None; it is quick
        return cells, weights
    known = [cell is not None for cell in cells]
    known_weights = None if weights is None else list(compress(weights, known))
    return list(compress(cells, known)), known_weights
