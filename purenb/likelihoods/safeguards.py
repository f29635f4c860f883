"""The two Gaussians for real data, where a column may be constant or empty.

Each replaces the moments that the formulas cannot take, and then estimates as the book does. With
data such as the book's, nothing is replaced.
"""

from __future__ import annotations

from collections.abc import Collection
from math import isclose

from ..errors import show
from ..maths.covariance import SINGULAR, JointMoments, SingularError, identity, solve
from ..maths.statistics import Moments
from ..maths.vectors import Vector, dot
from .base import ByClass, Density, NoEvidence
from .gaussian import Gaussian
from .multivariate import Correlated, JointNormal, MultivariateGaussian

CONSTANT, NO_VALUES = "constant in training", "no values in training"
SMALLEST = 1e-280  # the least variance that we accept; below it, ε could round to 0
NOISE = (4 * 2**-52) ** 2  # σ² below NOISE × μ² is rounding error in the last two bits of a float


def has_spread(n: float, mean: float, scatter: float) -> bool:
    """Do the values differ by more than rounding error?

    >>> has_spread(2, 0.3, 1e-33), has_spread(2, 3e-17, 1e-33)
    (False, True)
    """
    return n > 0 and scatter > NOISE * mean * mean * n


def is_constant(by_class: Collection[Moments], overall: Moments) -> bool:
    """The means are compared too, since the square of a tiny difference rounds to 0."""
    return not has_spread(*overall) and all(
        abs(mean - overall.mean) <= 1e-14 * abs(mean) for n, mean, _ in by_class if n
    )


def pooled_variance(by_class: Collection[Moments], ddof: float) -> float:
    """The variance within the classes. If no class has any spread, it is gap²/12."""
    within = n_rows = 0.0
    for n, mean, scatter in by_class:
        within += scatter if has_spread(n, mean, scatter) else 0
        n_rows += n - ddof if n else 0
    if within:
        return within / n_rows
    return max(rounding_variance(smallest_gap([mean for n, mean, _ in by_class if n])), SMALLEST)


def smallest_gap(means: Vector) -> float:
    """The least distance between two different means. Values are known only to within this."""
    ordered = sorted(means)
    gaps = [b - a for a, b in zip(ordered, ordered[1:]) if not isclose(a, b, rel_tol=1e-14)]
    return min(gaps, default=ordered[-1] - ordered[0])


def rounding_variance(gap: float) -> float:
    """The variance of an error that is uniform between −gap/2 and gap/2."""
    return gap * gap / 12


def too_few_rows(who: str, n: float, ddof: float) -> ValueError:
    return ValueError(f"{who} has {n:g} row(s), too few for a variance with ddof={ddof:g}")


class SafeGaussian(Gaussian):
    def __init__(self, ddof: float, epsilon: float, cap: float | None) -> None:
        """ε is at most `cap` × the column's variance.

        With None, as in scikit-learn, ε has no limit and a variance of 0 is not replaced.
        """
        self.ddof, self.epsilon, self.cap = ddof, epsilon, cap

    def estimate(self, by_class: ByClass[Moments], overall: Moments) -> ByClass[Density[float]]:
        """There are four special cases.

        the column is constant or empty       it is ignored
        a class has no value                  it takes the mean and variance of the whole column
        a class's values are all equal        it takes the pooled variance of the classes
        no class has any spread               σ² is gap²/12, the variance of a rounding error
        """
        without_spread = []  # the classes that have no value, or only equal values
        for c, (n, mean, scatter) in by_class.items():
            if 0 < n <= self.ddof:
                raise too_few_rows(f"class {show(c)}", n, self.ddof)
            if not has_spread(n, mean, scatter):
                without_spread.append(c)
        if len(without_spread) == len(by_class) and is_constant(by_class.values(), overall):
            return dict.fromkeys(by_class, NoEvidence(CONSTANT if overall.n else NO_VALUES))
        if overall.scatter < SMALLEST * overall.n:
            raise ValueError("it varies by too little for a float; rescale it")
        epsilon, safe = self.smoothing(by_class.values()), dict(by_class)
        stand_in = pooled_variance(by_class.values(), self.ddof) if without_spread else 0
        for c in without_spread:
            n, mean, scatter = by_class[c]
            if not n:
                safe[c] = overall
            elif self.cap is not None:  # σ² = 0 would rule out every other value
                safe[c] = Moments(n, mean, stand_in * (n - self.ddof))
            elif scatter + epsilon == 0:
                cause = f"it is constant in class {show(c)}, so its variance is 0"
                raise ValueError(f"{cause}; set var_smoothing above 0")
        return Gaussian(self.ddof, epsilon).estimate(safe, overall)

    def smoothing(self, by_class: Collection[Moments]) -> float:
        """This column's ε. Without the cap, one column in large units would hide all the others."""
        if self.cap is None:
            return self.epsilon
        return min(self.epsilon, self.cap * pooled_variance(by_class, ddof=0))


class SafeMultivariateGaussian(MultivariateGaussian):
    def estimate(
        self, by_class: ByClass[JointMoments], overall: JointMoments
    ) -> ByClass[Correlated]:
        overall = overall.in_order(self.columns)
        seen = {
            c: without_noise(own.in_order(self.columns)) for c, own in by_class.items() if own.n
        }
        sizes = {f"class {show(c)}": own.n for c, own in seen.items()}
        if self.shared:
            sizes = {"the average class": overall.n / len(seen)}
        for who, n in sizes.items():
            if n <= self.ddof:
                raise too_few_rows(who, n, self.ddof)
        densities, d = dict(super().estimate(seen, overall)), len(self.columns)
        some_sigma = next(iter(densities.values())).sigma
        for c in by_class.keys() - seen:  # it has no rows and posterior 0, so any density will do
            densities[c] = Correlated([0.0] * d, some_sigma if self.shared else identity(d))
        used = tuple(
            j
            for j in range(d)
            if not is_constant([column(own, j) for own in seen.values()], column(overall, j))
        )
        for c, density in densities.items():
            density.used = used
            try:
                check_every_column(density.marginal(used))
            except SingularError as error:
                whose = "every class" if self.shared else f"class {show(c)}"
                raise ValueError(
                    f"the covariance of {whose} is singular: there, column "
                    f"{show(self.columns[used[error.column]])} is constant or follows from the "
                    "others; leave it out, add rows, or raise reg_param"
                ) from None
        return densities


def column(joint: JointMoments, j: int) -> Moments:
    return Moments(joint.n, joint.mean[j], joint.scatter[j][j])


def without_noise(joint: JointMoments) -> JointMoments:
    """A column that varies only by rounding error gets a scatter of exactly 0."""
    varies = [has_spread(*column(joint, j)) for j in range(len(joint.mean))]
    scatter = [
        [entry if row_varies and column_varies else 0 for entry, column_varies in zip(row, varies)]
        for row, row_varies in zip(joint.scatter, varies)
    ]
    return joint._replace(scatter=scatter)


def check_every_column(density: JointNormal) -> None:
    """`cholesky` compares each column with the earlier ones only, so it can miss x₃ = x₂ − x₁.

    1/(Σ⁻¹)ⱼⱼ is the variance of column j that all the other columns do not explain.
    """
    d = len(density.mu)
    for j in reversed(range(d)):
        z = solve([row[j:] for row in density.lower[j:]], [1] + [0] * (d - j - 1))
        if not dot(z, z) * density.sigma[j][j] < 1 / SINGULAR:
            raise SingularError(j)
