"""The two ideas that every model of P(x|c) is built from.

    training     cells → `statistics` → `estimate` → one density for each class
    prediction   x → that density's `log_density` → ln P(x|c)

A cell is what one row has in one column. A missing cell is None. In a loop over the classes,
`own` is the name for one class's own statistics.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from ..maths.vectors import Weights

Label = Hashable  # a class c
Column = Hashable  # an attribute's name; or its position, if it has no name
Row = Sequence[Any]  # one cell for each column
Cell = TypeVar("Cell")  # the type of a cell
Statistics = TypeVar("Statistics")  # counts or moments, or dicts of them
T = TypeVar("T")
ByClass = Mapping[Label, T]  # one entry for each class


class Density(Generic[Cell]):
    """P(x|c) for one class c. For a discrete x, the density is simply its probability."""

    def log_density(self, x: Cell | None) -> float:
        """ln P(x|c). A missing x could be any value, so its probability is 1 and this is 0."""
        raise NotImplementedError


class Likelihood(Generic[Cell, Statistics]):
    """A family of densities, such as the Gaussians. It stores only settings, such as α."""

    def statistics(self, cells: Sequence[Cell], weights: Weights) -> Statistics:
        """What the estimate needs to know of these cells. None of them is missing."""
        raise NotImplementedError

    def estimate(
        self, by_class: ByClass[Statistics], overall: Statistics
    ) -> ByClass[Density[Cell]]:
        """Each class's density, from the statistics of each D_c and those of the whole of D."""
        raise NotImplementedError


class NoEvidence(Density[Any]):
    """A factor of 1, for a column that cannot tell the classes apart."""

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def log_density(self, x: object) -> float:
        return 0.0
