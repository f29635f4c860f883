"""A distribution of your own, as the likelihood of one column of numbers."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from math import inf
from operator import add
from typing import NamedTuple

from ..errors import RowError, show
from ..maths.estimation import size, weighted_sum
from ..maths.vectors import Vector, Weights
from .base import ByClass, Column, Density, Likelihood, NoEvidence
from .safeguards import CONSTANT, NO_VALUES

MISTAKES = (ArithmeticError, ValueError, TypeError)  # that a user's own method may raise


class Distribution:
    """Subclass this and write three methods. `Poisson` is an example.

    They take other arguments than the methods of the same names in `Likelihood` and `Density`:

    statistics(x)                  the numbers that are added up over the rows
    estimate(n, *sums)             {parameter: its estimate}, from the number of rows and those sums
    log_density(x, **parameters)   ln p(x)
    """

    name = ""  # in `kinds_` and in model files; by default the name of the class, in lower case
    discrete = False  # True if x is a whole number; pictures then have bars instead of a curve
    statistics: Callable[..., Sequence[float]]
    estimate: Callable[..., Mapping[str, float]]
    log_density: Callable[..., float]

    def __init_subclass__(cls) -> None:
        cls.name = vars(cls).get("name", cls.__name__.lower())

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and repr(vars(other)) == repr(vars(self))

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class Sums(NamedTuple):
    """The statistics of a `Distribution`."""

    n: float
    sums: Vector  # of each number that its method `statistics` returns
    total: float  # of the values themselves; this and the next two are for summaries and pictures
    low: float
    high: float

    def __add__(self, other: Sums) -> Sums:  # type: ignore[override]
        if not (self.n and other.n):
            return self if self.n else other
        sums = list(map(add, self.sums, other.sums))
        low, high = min(self.low, other.low), max(self.high, other.high)
        return Sums(self.n + other.n, sums, self.total + other.total, low, high)


class Family(Likelihood[float, Sums]):
    """The likelihood that a `Distribution` describes."""

    def __init__(self, distribution: Distribution, column: Column) -> None:
        self.distribution, self.column = distribution, column

    def statistics(self, cells: Vector, weights: Weights) -> Sums:
        terms = zip(*map(self.distribution.statistics, cells))
        sums = [float(weighted_sum(each, weights)) for each in terms]
        low, high = min(cells, default=0), max(cells, default=0)
        return Sums(size(cells, weights), sums, weighted_sum(cells, weights), low, high)

    def estimate(self, by_class: ByClass[Sums], overall: Sums) -> ByClass[Density[float]]:
        """A class with no value in this column takes the values of all the classes."""
        if overall.low == overall.high:
            return dict.fromkeys(by_class, NoEvidence(CONSTANT if overall.n else NO_VALUES))
        densities = {}
        for c, own in by_class.items():
            try:
                densities[c] = Member(self, own if own.n else overall)
            except MISTAKES as error:
                what = f"{self.distribution.name} cannot be estimated for class {show(c)}"
                raise ValueError(f"{what}: {getattr(error, 'cause', error)}") from error
        return densities


class Member(Density[float]):
    """The member of the family that fits one class."""

    def __init__(self, family: Family, own: Sums) -> None:
        self.distribution, self.column, self.own = family.distribution, family.column, own
        self.parameters = dict(self.distribution.estimate(own.n, *own.sums))
        self.log_density(own.high)  # so that a mistake in it shows in training

    def log_density(self, x: float | None) -> float:
        if x is None:
            return 0.0
        try:
            log_p = float(self.distribution.log_density(x, **self.parameters))
            if not log_p < inf:
                raise ValueError(f"log_density gave {log_p}")
        except MISTAKES as error:
            which = f"{self.distribution.name} with {show(self.parameters)}"
            raise RowError(
                f"{which} has no density at {show(x)}: {error}", column=self.column
            ) from error
        return log_p
