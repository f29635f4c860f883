"""A distribution of your own, as the likelihood of one column of numbers."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from math import inf
from operator import add
from typing import NamedTuple

from ..errors import RowError, show
from ..jsonvalues import JSON, field, items, number, numbers
from ..maths.estimation import size
from ..maths.vectors import Vector, dot
from .base import Column, Label, Likelihood, Settings, Support, WeightedColumn
from .factors import CONSTANT, NO_VALUES, Estimate


class Distribution:
    """Subclass this and write three methods. `Poisson` is an example.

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
    """What is kept of some values."""

    n: float
    sums: Vector  # of the distribution's statistics
    total: float  # of the values themselves; this and the next two are for summaries and pictures
    low: float
    high: float


def together(a: Sums, b: Sums) -> Sums:
    sums = list(map(add, a.sums, b.sums))
    return Sums(a.n + b.n, sums, a.total + b.total, min(a.low, b.low), max(a.high, b.high))


class DistributionLikelihood(Likelihood):
    takes = "numbers"
    factor_kinds = ["distribution"]
    needs_rows = True

    def __init__(self, columns: Sequence[Column], distribution: Distribution) -> None:
        self.columns, self.distribution, self.name = columns, distribution, distribution.name
        self.sums: dict[Label, Sums] = {}

    def add(self, label: Label, columns: Sequence[WeightedColumn]) -> None:
        [(values, weights)] = columns
        if values:
            weights = weights or [1] * len(values)
            statistics = zip(*map(self.distribution.statistics, values))
            *sums, total = [float(dot(weights, each)) for each in (*statistics, values)]
            low, high = float(min(values)), float(max(values))
            self.add_sums(label, Sums(size(values, weights), sums, total, low, high))

    def add_sums(self, label: Label, more: Sums) -> None:
        self.sums[label] = together(self.sums[label], more) if label in self.sums else more

    def estimate(self, classes: Sequence[Label], settings: Settings) -> DistributionLikelihood:
        """A class with no value in this column takes the values of all the classes."""
        self.classes = classes
        known = [self.sums[label] for label in classes if label in self.sums]
        overall = reduce(together, known) if known else None
        if overall is None or overall.low == overall.high:
            self.unused = {self.columns[0]: CONSTANT if overall else NO_VALUES}
            return self
        self.seen = [self.sums.get(label, overall) for label in classes]
        self.parameters = list(map(self.estimate_class, classes, self.seen))
        return self

    def estimate_class(self, label: Label, seen: Sums) -> Mapping[str, float]:
        try:
            parameters = dict(self.distribution.estimate(seen.n, *seen.sums))
            self.log_density(seen.high, parameters)  # so that a mistake shows in training
        except (ArithmeticError, ValueError, TypeError) as error:
            place = f"column {show(self.columns[0])} in class {show(label)}"
            cause = getattr(error, "cause", error)
            raise ValueError(f"{self.name} cannot be estimated for {place}: {cause}") from error
        return parameters

    def log_likelihoods(self, rows: Sequence[Vector]) -> list[Vector]:
        logs: list[Vector] = []
        try:
            for [x] in rows:
                logs.append([self.log_density(x, parameters) for parameters in self.parameters])
        except RowError as error:
            error.row = len(logs)
            raise
        return logs

    def log_density(self, x: float, parameters: Mapping[str, float]) -> float:
        try:
            result = float(self.distribution.log_density(x, **parameters))
            if not result < inf:
                raise ValueError(f"log_density gave {result}")
        except (ArithmeticError, ValueError, TypeError) as error:
            cause = f"{self.name} with {show(parameters)} has no density at {show(x)}: {error}"
            raise RowError(cause, column=self.columns[0]) from error
        return result

    def check(self, cell: float) -> None:
        statistics = self.distribution.statistics(cell)
        if not isinstance(statistics, (tuple, list)):
            raise ValueError("its method statistics must return a tuple, such as (x,)")
        if not all(abs(each) < 1e200 for each in statistics):
            raise ValueError("its statistics are not finite numbers below 1e200")

    def merge(self, other: DistributionLikelihood) -> None:
        for label, sums in other.sums.items():
            self.add_sums(label, sums)

    # Showing the working.

    def support(self) -> Support:
        discrete, means = self.distribution.discrete, [each.total / each.n for each in self.seen]
        ranges = [(each.low, each.high) for each in self.seen]
        return Support(
            means=list(map(round, means)) if discrete else means, ranges=ranges, discrete=discrete
        )

    def term(self, k: int, value: float, kind: str) -> tuple[float, Estimate]:
        parameters = self.parameters[k]
        return self.log_density(value, parameters), Estimate(self.name, parameters)

    # Saving.

    def state(self, classes: Sequence[Label]) -> JSON:
        return [self.sums[label]._asdict() if label in self.sums else None for label in classes]

    def restore(self, classes: Sequence[Label], state: JSON) -> None:
        for label, entry in zip(classes, items(state, len(classes))):
            if entry is not None:
                n = number(field(entry, "n"), least=5e-324)
                sums = numbers(field(entry, "sums"), None, -1e306, 1e306)
                others = [field(entry, key) for key in ("total", "low", "high")]
                self.sums[label] = Sums(n, sums, *numbers(others, 3, -1e306, 1e306))
