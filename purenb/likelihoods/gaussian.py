"""Continuous attributes: in each class, each column is a Gaussian with its own μ and σ², (7.18)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import starmap
from math import sqrt

from ..jsonvalues import JSON, field, items, numbers
from ..maths.densities import IndependentNormals, normal_log_density
from ..maths.estimation import variance
from ..maths.moments import NO_VALUES, Moments, moments, pool
from ..maths.vectors import Vector, picker
from .base import Column, Label, Likelihood, Sample, Settings, Support
from .factors import Normal
from .safeguards import Safeguards


class Gaussian(Likelihood):
    name, takes, factor_kinds, needs_rows = "gaussian", "numbers", ["density"], True

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self.moments: dict[Label, Sequence[Moments]] = {}  # for each class, of each column

    def add(self, label: Label, samples: Sequence[Sample]) -> None:
        self.add_moments(label, list(starmap(moments, samples)))

    def add_moments(self, label: Label, more: Sequence[Moments]) -> None:
        known = self.moments.get(label)
        self.moments[label] = list(map(pool, known, more)) if known else more

    def estimate(self, classes: Sequence[Label], settings: Settings) -> Gaussian:
        """μ is 式18. σ² is 式19 plus a small ε, since (7.18) divides by σ²."""
        safe = Safeguards(self.columns, self.moments, settings)
        self.classes, self.unused = classes, safe.unused
        self.epsilons, self.uncapped_epsilon = safe.epsilons, safe.uncapped_epsilon
        self.means, self.variances = [], []
        for label in classes:
            columns = self.moments.get(label) or [NO_VALUES] * len(self.columns)
            self.means.append([mu for _, mu, _ in columns])
            self.variances.append(
                [
                    variance(scatter, n, settings.ddof) + epsilon if n > settings.ddof else 0.0
                    for (n, _, scatter), epsilon in zip(columns, self.epsilons)
                ]
                if label in self.moments
                else [1.0] * len(self.columns)
            )
        return self

    @cached_property
    def densities(self) -> list[IndependentNormals]:
        return list(map(IndependentNormals, self.means, self.variances))

    def log_likelihoods(self, rows: Sequence[Vector]) -> Iterable[Vector]:
        return zip(*[density.log_densities(rows) for density in self.densities])

    # Joining and splitting.

    def merge(self, other: Gaussian) -> None:
        for label, columns in other.moments.items():
            self.add_moments(label, self.reorder(other.columns)(columns))

    def marginal(self, positions: Sequence[int]) -> Gaussian:
        pick = picker(positions)
        part = Gaussian(pick(self.columns))
        part.classes = self.classes
        part.means = [list(pick(row)) for row in self.means]
        part.variances = [list(pick(row)) for row in self.variances]
        return part

    @classmethod
    def join(cls, parts: Sequence[Gaussian]) -> list[Gaussian]:
        whole = cls([part.columns[0] for part in parts])
        for label in parts[0].moments:
            whole.moments[label] = [part.moments[label][0] for part in parts]
        return [whole]

    # Showing the working.

    def support(self) -> Support:
        means = [mu for [mu] in self.means]
        reaches = [3.5 * sqrt(sigma2) for [sigma2] in self.variances]
        ranges = [(mu - reach, mu + reach) for mu, reach in zip(means, reaches)]
        return Support(means=means, ranges=ranges, discrete=False)

    def term(self, k: int, value: float, kind: str) -> tuple[float, Normal]:
        [mu], [sigma2] = self.means[k], self.variances[k]
        return normal_log_density(value, mu, sigma2), Normal(mu, sqrt(sigma2))

    # Saving.

    def state(self, classes: Sequence[Label]) -> JSON:
        return [dict(zip(("n", "mean", "scatter"), zip(*self.moments[c]))) for c in classes]

    def restore(self, classes: Sequence[Label], state: JSON) -> None:
        width = len(self.columns)
        for label, entry in zip(classes, items(state, len(classes))):
            n = numbers(field(entry, "n"), width)
            mu = numbers(field(entry, "mean"), width, -2e100, 2e100)
            scatter = numbers(field(entry, "scatter"), width, most=1e306)
            self.moments[label] = list(zip(n, mu, scatter))
