"""Distributions that a problem gives, so that there is nothing to estimate."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from typing import Any

from ..errors import RowError, show
from ..maths.bayes import log_probability
from ..maths.statistics import Value
from .base import ByClass, Column, Density, Likelihood, Row
from .distribution import MISTAKES
from .product import Product


class Given(Likelihood[Row, None]):
    def __init__(self, densities: ByClass[Mapping[Column, Density[Any]]]) -> None:
        self.densities = densities

    def estimate(self, by_class: ByClass[None], overall: None) -> ByClass[Product]:
        return {c: Product(self.densities[c]) for c in by_class}


class GivenTable(Density[Value]):
    """{value: probability}. A value that is not listed has probability 0."""

    def __init__(self, probabilities: Mapping[Value, float]) -> None:
        self.probabilities = probabilities

    def probability(self, x: Value) -> float:
        return self.probabilities.get(x, 0)

    def log_density(self, x: Value) -> float:
        return 0.0 if x is None else log_probability(self.probability(x))


class GivenFunction(Density[float]):
    """An object with a method `pdf` or `pmf`, such as one of scipy's distributions."""

    def __init__(self, distribution: Any, method: str, column: Column) -> None:
        self.distribution, self.method, self.column = distribution, method, column

    def log_density(self, x: float | None) -> float:
        if x is None:
            return 0.0
        try:
            if hasattr(self.distribution, "log" + self.method):  # this avoids underflow
                log_p = float(getattr(self.distribution, "log" + self.method)(x))
            else:
                log_p = log_probability(getattr(self.distribution, self.method)(x))
            if not log_p < inf:
                raise ValueError(f"the {self.method} of a class is not finite there")
        except MISTAKES as error:
            raise RowError(f"{show(x)}: {error}", column=self.column) from error
        return log_p
