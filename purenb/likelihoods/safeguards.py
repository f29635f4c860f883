"""What the Gaussians do when real data does not suit the formulas. The book has none of this."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import reduce

from ..errors import show
from ..maths.densities import SINGULAR, CorrelatedNormals, SingularError, solve
from ..maths.estimation import variance
from ..maths.moments import JointMoments, Moments, pool
from ..maths.vectors import dot
from .base import Column, Label, Settings
from .factors import CONSTANT, NO_VALUES

SMALLEST = 1e-280  # variance; a share of anything smaller could round to 0
NOISE = (4 * 2**-52) ** 2  # σ² below NOISE × μ² is rounding error in the last two bits of a float


def has_spread(n: float, mu: float, scatter: float) -> bool:
    """
    >>> has_spread(2, 0.3, 1e-33), has_spread(2, 3e-17, 1e-33)
    (False, True)
    """
    return scatter > NOISE * mu * mu * n


def is_constant(by_class: Collection[Moments]) -> bool:
    """The means are compared too, since the square of a tiny difference rounds to 0."""
    whole = reduce(pool, by_class)
    close = all(abs(mu - whole[1]) <= 1e-14 * abs(mu) for n, mu, _ in by_class if n)
    return close and not has_spread(*whole)


class Safeguards:
    """For independent Gaussians: moments that are safe to use, and the ε for each column."""

    def __init__(
        self,
        columns: Sequence[Column],
        moments: Mapping[Label, Sequence[Moments]],
        settings: Settings,
    ) -> None:
        self.settings, self.unused = settings, dict[Column, str]()
        self.by_class = {label: list(row) for label, row in moments.items()}
        self.whole = list(reduce(lambda a, b: list(map(pool, a, b)), moments.values()))

        # scikit-learn's ε is a share of the largest variance. One column in large units would then
        # hide all the others, so each ε is also at most a share of its own column's variance.
        largest = max([variance(scatter, n) for n, _, scatter in self.whole if n], default=0.0)
        self.uncapped_epsilon = settings.var_smoothing * largest
        scatters = map(sum, zip(*[[scatter for _, _, scatter in row] for row in moments.values()]))
        self.epsilons = self.capped(
            [s / n if n else 0 for s, (n, _, _) in zip(scatters, self.whole)]
        )

        ddof = settings.ddof
        doubtful = {
            j
            for row in moments.values()
            for j, (n, mu, scatter) in enumerate(row)
            if n <= ddof or scatter <= (NOISE * mu * mu + SMALLEST) * n
        }
        for j in sorted(doubtful):
            self.repair(j, columns[j])

    def capped(self, variances: Sequence[float]) -> list[float]:
        epsilon, cap = self.uncapped_epsilon, self.settings.smoothing_cap
        if cap is None:
            return [epsilon] * len(variances)
        return [epsilon if epsilon < cap * each else cap * each for each in variances]

    def moments_of(self, label: Label) -> Sequence[Moments]:
        """A class with no rows has posterior 0, so any density will do for it."""
        return self.by_class.get(label) or [self.stand_in(0.0)] * len(self.whole)

    def stand_in(self, mu: float) -> Moments:
        """Moments with σ² = 1, for a density that is never used."""
        return self.settings.ddof + 1, mu, 1.0

    def repair(self, j: int, name: Column) -> None:
        """Deal with a column in which some class has too few values, or no spread."""
        ddof, (n_all, mu_all, scatter_all) = self.settings.ddof, self.whole[j]
        seen = {label: row[j] for label, row in self.by_class.items() if row[j][0]}
        for label, (n, _, _) in seen.items():
            check_enough_rows(f"class {show(label)}", n, ddof, f" in column {show(name)}")
        if not seen or is_constant(seen.values()):
            self.unused[name] = CONSTANT if seen else NO_VALUES
            [self.epsilons[j]] = self.capped([0.0])
            for row in self.by_class.values():
                row[j] = self.stand_in(mu_all)
            return
        if scatter_all < SMALLEST * n_all:
            raise ValueError(f"column {show(name)} varies by too little for a float; rescale it")
        within = sum(each[2] for each in seen.values() if has_spread(*each))
        [self.epsilons[j]] = self.capped([variance(within or scatter_all, n_all)])
        for label, row in self.by_class.items():
            n, mu, scatter = row[j]
            if not n:  # it takes the distribution of the whole column
                row[j] = self.whole[j]
            elif has_spread(*row[j]):
                continue
            elif within and self.settings.smoothing_cap is not None:
                # σ² = 0 would be a spike of infinite confidence. It takes the pooled variance.
                row[j] = n_all - (len(seen) - 1) * ddof, mu, within
            elif not scatter + self.epsilons[j]:
                raise ValueError(
                    f"column {show(name)} is constant in class {show(label)}, so its variance is "
                    "0; set var_smoothing and smoothing_cap above 0"
                )


# For the full covariance.


def constant_columns(
    columns: Sequence[Column], by_class: Collection[JointMoments]
) -> dict[Column, str]:
    return {
        name: CONSTANT
        for j, name in enumerate(columns)
        if is_constant([(n, mu[j], scatter[j][j]) for n, mu, scatter in by_class])
    }


def without_rounding_noise(moments: JointMoments) -> JointMoments:
    n, mu, scatter = moments
    varies = [has_spread(n, mu[j], scatter[j][j]) for j in range(len(mu))]
    return n, mu, [[s * (a and b) for s, b in zip(row, varies)] for row, a in zip(scatter, varies)]


def check_enough_rows(who: str, n: float, ddof: float, where: str = "") -> None:
    if n <= ddof:
        rows = f"{who} has {n:g} row(s){where}"
        raise ValueError(f"{rows}, too few for a variance with ddof={ddof:g}")


def check_every_column(density: CorrelatedNormals) -> None:
    """`cholesky` compares each column with the earlier ones only, so it can miss x₃ = x₂ − x₁.

    1/(Σ⁻¹)ⱼⱼ is the variance of column j that all the other columns do not explain.
    """
    d = len(density.mu)
    for j in reversed(range(d)):
        z = solve([row[j:] for row in density.lower[j:]], [1] + [0] * (d - j - 1))
        if not dot(z, z) * density.sigma[j][j] < 1 / SINGULAR:
            raise SingularError(j)
