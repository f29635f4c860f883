"""Distributions that a problem gives, so that there is nothing to estimate."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import Any

from ..errors import RowError, show
from ..maths.bayes import log_probability
from ..maths.vectors import Vector
from .base import Column, Label, Likelihood, Row, Support, Value
from .factors import Estimate, Term


class Given(Likelihood):
    """One column, with a distribution for each class."""

    def __init__(self, column: Column, by_class: Mapping[Label, Any]) -> None:
        self.columns, self.classes = [column], list(by_class)
        self.distributions = list(by_class.values())

    def log_likelihoods(self, rows: Sequence[Row]) -> Iterable[Vector]:
        logs: list[Vector] = []
        for [x] in rows:
            try:
                logs.append(self.factor(x).logs)
            except (ArithmeticError, ValueError, TypeError) as error:
                raise RowError(f"{show(x)}: {error}", len(logs), self.columns[0]) from error
        return logs


class GivenTable(Given):
    """Each distribution is {value: probability}. An unlisted value has probability 0."""

    takes = "categories"
    factor_kinds = ["given"]

    def term(self, k: int, value: Value, kind: str) -> tuple[float, Term]:
        p = self.distributions[k].get(value, 0)
        return log_probability(p), p

    def check(self, cell: Value) -> None:
        if not any(cell in table for table in self.distributions):
            raise ValueError(f"the tables have only {show(list(self.support().values))}")

    def support(self) -> Support:
        return Support({value: None for table in self.distributions for value in table})


class GivenFunction(Given):
    """Each distribution has a method `pdf` or `pmf`, as those of scipy do."""

    takes = "numbers"
    factor_kinds = ["distribution"]

    def term(self, k: int, value: float, kind: str) -> tuple[float, Term]:
        distribution = self.distributions[k]
        method = "pmf" if hasattr(distribution, "pmf") else "pdf"
        if hasattr(distribution, "log" + method):  # this avoids underflow
            log_p = float(getattr(distribution, "log" + method)(value))
        else:
            log_p = log_probability(getattr(distribution, method)(value))
        if not log_p < inf:
            raise ValueError(f"the {method} of class {show(self.classes[k])} is not finite there")
        return log_p, Estimate(method, {})

    def support(self) -> Support:
        """It has ranges only if every distribution can give its quantiles."""
        discrete = hasattr(self.distributions[0], "pmf")
        quantiles = [getattr(d, "ppf", getattr(d, "inv_cdf", None)) for d in self.distributions]
        if not all(quantiles):
            return Support(discrete=discrete)
        ranges, means = [], []
        for q in filter(None, quantiles):
            low, first, middle, third, high = (float(q(p)) for p in (0.001, 0.25, 0.5, 0.75, 0.999))
            reach = inf if discrete else 4 * (third - first)  # some tails are extremely long
            ranges.append((max(low, middle - reach), min(high, middle + reach)))
            means.append(middle)
        return Support(means=means, ranges=ranges, discrete=discrete)
