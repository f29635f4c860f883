"""Continuous attributes: in each class, each column is a Gaussian with its own μ and σ², (7.18)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import starmap
from math import sqrt

from ..jsonvalues import JSON, field, items, numbers
from ..maths.densities import IndependentNormals, normal_log_density
from ..maths.estimation import variance
from ..maths.moments import Moments, moments, pool
from ..maths.vectors import Vector, picker
from .base import Column, Label, Likelihood, Settings, Support, WeightedColumn
from .factors import Normal
from .safeguards import Safeguards


class Gaussian(Likelihood):
    name = "gaussian"
    takes = "numbers"
    factor_kinds = ["density"]
    needs_rows = True
    densities: list[IndependentNormals]  # one for each class, from `estimate`

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self.moments: dict[Label, Sequence[Moments]] = {}  # for each class, of each column

    def add(self, label: Label, columns: Sequence[WeightedColumn]) -> None:
        self.add_moments(label, list(starmap(moments, columns)))

    def add_moments(self, label: Label, more: Sequence[Moments]) -> None:
        known = self.moments.get(label)
        self.moments[label] = list(map(pool, known, more)) if known else more

    def estimate(self, classes: Sequence[Label], settings: Settings) -> Gaussian:
        """μ is 式18. σ² is 式19 plus a small ε, since (7.18) divides by σ²."""
        safe = self.safeguards = Safeguards(self.columns, self.moments, settings)
        self.classes, self.unused, self.densities = classes, safe.unused, []
        for class_moments in map(safe.moments_of, classes):
            means = [mu for _, mu, _ in class_moments]
            variances = [
                variance(scatter, n, settings.ddof) + epsilon
                for (n, _, scatter), epsilon in zip(class_moments, safe.epsilons)
            ]
            self.densities.append(IndependentNormals(means, variances))
        return self

    def log_likelihoods(self, rows: Sequence[Vector]) -> Iterable[Vector]:
        return zip(*[density.log_densities(rows) for density in self.densities])

    # Joining and splitting.

    def merge(self, other: Gaussian) -> None:
        for label, columns in other.moments.items():
            self.add_moments(label, self.reorder(other.columns)(columns))

    def marginal(self, positions: Sequence[int]) -> Gaussian:
        pick = picker(positions)
        densities = [density.marginal(pick) for density in self.densities]
        return self.copy(columns=pick(self.columns), densities=densities, unused={})

    @classmethod
    def join(cls, parts: Sequence[Gaussian]) -> list[Gaussian]:
        whole = cls([part.columns[0] for part in parts])
        for label in parts[0].moments:
            whole.moments[label] = [part.moments[label][0] for part in parts]
        return [whole]

    # Showing the working.

    def support(self) -> Support:
        normals = [self.term(k, 0, "density")[1] for k in range(len(self.classes))]
        ranges = [(mu - 3.5 * sigma, mu + 3.5 * sigma) for mu, sigma in normals]
        return Support(means=[mu for mu, _ in normals], ranges=ranges, discrete=False)

    def term(self, k: int, value: float, kind: str) -> tuple[float, Normal]:
        [mu], [sigma2] = self.densities[k].means, self.densities[k].variances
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
