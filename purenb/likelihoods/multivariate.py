"""Correlated attributes: each class is one Gaussian with a mean μ and a covariance Σ, 式9."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from ..errors import show
from ..jsonvalues import JSON, field, items, number, numbers
from ..maths.densities import CorrelatedNormals, IndependentNormals, SingularError
from ..maths.estimation import covariance
from ..maths.moments import JointMoments, joint_moments, pool_jointly
from ..maths.vectors import Matrix, Vector, identity, picker
from .base import Column, Label, Likelihood, Settings, Support, WeightedColumn
from .factors import Factor, JointNormal, Normal
from .gaussian import Gaussian
from .safeguards import (
    check_enough_rows,
    check_every_column,
    constant_columns,
    without_rounding_noise,
)


class MultivariateGaussian(Likelihood):
    takes = "numbers"
    factor_kinds = ["density"]
    needs_rows = True
    shared = False  # all classes have one Σ

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self.moments: dict[Label, JointMoments] = {}

    def add(self, label: Label, columns: Sequence[WeightedColumn]) -> None:
        values, weights = zip(*columns)
        self.add_moments(label, joint_moments(values, weights[0]))

    def add_moments(self, label: Label, more: JointMoments) -> None:
        known = self.moments.get(label)
        self.moments[label] = pool_jointly(known, more) if known else more

    def estimate(self, classes: Sequence[Label], settings: Settings) -> MultivariateGaussian:
        """μ is 式18, and Σ is 式19. A class with no rows has posterior 0, so any will do for it."""
        d, ddof = len(self.columns), settings.ddof
        seen = {label: without_rounding_noise(each) for label, each in self.moments.items()}
        self.classes, self.shared = classes, settings.shared_covariance
        self.means: list[Vector] = [seen[c][1] if c in seen else [0.0] * d for c in classes]
        if self.shared:  # each row is measured from its own class's mean, and all count together
            sizes, _, scatters = zip(*seen.values())
            scatter = [list(map(sum, zip(*rows))) for rows in zip(*scatters)]
            check_enough_rows("the average class", sum(sizes) / len(seen), ddof)
            sigmas = dict.fromkeys(classes, covariance(scatter, sum(sizes), ddof * len(seen)))
        else:
            for label, (n, _, _) in seen.items():
                check_enough_rows(f"class {show(label)}", n, ddof)
            sigmas = {c: covariance(scatter, n, ddof) for c, (n, _, scatter) in seen.items()}
        self.covariances: list[Matrix] = [
            regularised(sigmas[c], settings.reg_param) if c in sigmas else identity(d)
            for c in classes
        ]
        self.unused = constant_columns(self.columns, self.moments.values())
        return self

    @cached_property
    def densities(self) -> list[CorrelatedNormals]:
        return list(map(self.density, self.classes, self.means, self.covariances))

    def density(self, label: Label, mu: Vector, sigma: Matrix) -> CorrelatedNormals:
        try:
            density = CorrelatedNormals(mu, sigma)
            check_every_column(density)
        except SingularError as error:
            whose = "every class" if self.shared else f"class {show(label)}"
            raise ValueError(
                f"the covariance of {whose} is singular: there, column "
                f"{show(self.columns[error.column])} is constant or follows from the others; "
                "leave it out, add rows, or raise reg_param"
            ) from None
        return density

    def log_likelihoods(self, rows: Sequence[Vector]) -> Iterable[Vector]:
        return zip(*[map(density.log_density, rows) for density in self.densities])

    # Joining and splitting.

    def merge(self, other: MultivariateGaussian) -> None:
        order = self.reorder(other.columns)
        for label, (n, mu, scatter) in other.moments.items():
            self.add_moments(label, (n, order(mu), order([order(row) for row in scatter])))

    def marginal(self, positions: Sequence[int]) -> MultivariateGaussian:
        """Delete the other columns from μ and from Σ."""
        pick = picker(positions)
        part = MultivariateGaussian(pick(self.columns))
        part.classes, part.means = self.classes, [pick(mu) for mu in self.means]
        part.covariances = [[pick(row) for row in pick(sigma)] for sigma in self.covariances]
        part.shared = self.shared
        return part

    # Showing the working.

    def as_gaussian(self) -> Gaussian:
        """A single column is an ordinary Gaussian."""
        pairs = zip(self.means, self.covariances)
        densities = [IndependentNormals(mu, variances) for mu, [variances] in pairs]
        return Gaussian(self.columns).copy(classes=self.classes, densities=densities)

    def support(self) -> Support:
        return self.as_gaussian().support()

    def term(self, k: int, value: float, kind: str) -> tuple[float, Normal]:
        return self.as_gaussian().term(k, value, kind)

    def factors(self, row: Vector) -> list[Factor]:
        """式9 is not a product over the columns, so it is a single factor."""
        logs = [each.log_density(row) for each in self.densities]
        terms = [
            JointNormal(each.mu, each.sigma, each.squared_distance(row), each.log_determinant)
            for each in self.densities
        ]
        return [Factor("joint density", tuple(self.columns), list(map(float, row)), logs, terms)]

    def dependence(self) -> list[Factor]:
        return self.factors(self.means[0])  # any row would show the same Σ

    # Saving.

    def state(self, classes: Sequence[Label]) -> JSON:
        return [dict(zip(("n", "mean", "scatter"), self.moments[c])) for c in classes]

    def restore(self, classes: Sequence[Label], state: JSON) -> None:
        d = len(self.columns)
        for label, entry in zip(classes, items(state, len(classes))):
            n = number(field(entry, "n"), least=5e-324)
            mu = numbers(field(entry, "mean"), d, -2e100, 2e100)
            scatter = [numbers(row, d, -1e306, 1e306) for row in items(field(entry, "scatter"), d)]
            self.moments[label] = n, mu, scatter


def regularised(sigma: Matrix, r: float) -> Matrix:
    """(1 − r)·Σ + r·I, which has an inverse for any r above 0."""
    return [[(1 - r) * s + r * (j == k) for k, s in enumerate(row)] for j, row in enumerate(sigma)]
