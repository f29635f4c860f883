"""What the Gaussians do when real data does not suit the formulas. The book has none of this."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce

from ..errors import show
from ..maths.densities import SINGULAR, CorrelatedNormals, SingularError, solve
from ..maths.estimation import variance
from ..maths.moments import Moments, pool
from ..maths.vectors import dot
from .base import Column, Label, Settings
from .factors import CONSTANT

SMALLEST = 1e-280  # variance; a share of anything smaller could round to 0


class Safeguards:
    """For independent Gaussians: the ε to add to each column's variances, and columns to ignore."""

    def __init__(
        self,
        columns: Sequence[Column],
        moments: Mapping[Label, Sequence[Moments]],
        settings: Settings,
    ) -> None:
        whole = reduce(lambda a, b: list(map(pool, a, b)), moments.values())
        overall = [variance(scatter, n) if n else 0.0 for n, _, scatter in whole]
        scatters = map(sum, zip(*[[s for _, _, s in row] for row in moments.values()]))
        within = [variance(s, n) if n else 0.0 for s, (n, _, _) in zip(scatters, whole)]

        # scikit-learn's ε is a share of the largest variance. One column in large units would then
        # hide all the others, so each ε is also at most a share of its own column's variance.
        epsilon = self.uncapped_epsilon = settings.var_smoothing * max(overall)
        self.epsilons = [epsilon] * len(columns)
        if (cap := settings.smoothing_cap) is not None:
            limits = [cap * (inner or outer) for inner, outer in zip(within, overall)]
            self.epsilons = [limit if limit < epsilon else epsilon for limit in limits]

        self.unused: dict[Column, str] = {}
        doubtful = {j for j, each in enumerate(overall) if each < SMALLEST}
        for row in moments.values():
            doubtful.update(j for j, (n, _, s) in enumerate(row) if n <= settings.ddof or not s)
        for j in sorted(doubtful):
            by_class = {label: row[j] for label, row in moments.items()}
            if reason := examine(columns[j], by_class, overall[j], self.epsilons[j], settings.ddof):
                self.unused[columns[j]] = reason


def examine(
    column: Column, moments: Mapping[Label, Moments], overall: float, epsilon: float, ddof: float
) -> str | None:
    """Why this column carries no evidence, if it does not. An error if it cannot be used."""
    for label, (n, _, _) in moments.items():
        if not n:
            return f"class {label} has no value in this column"
    for label, (n, _, _) in moments.items():
        check_enough_rows(label, n, ddof, f" in column {show(column)}")
    if not overall and len({mu for _, mu, _ in moments.values()}) == 1:
        return CONSTANT
    if overall < SMALLEST:
        raise ValueError(f"column {show(column)} varies by too little for a float; rescale it")
    for label, (_, _, scatter) in moments.items():
        if not scatter + epsilon:
            raise ValueError(
                f"column {show(column)} is constant in class {show(label)}, so its variance is 0; "
                "set var_smoothing and smoothing_cap above 0"
            )
    return None


def check_enough_rows(label: Label, n: float, ddof: float, where: str = "") -> None:
    if n <= ddof:
        rows = f"class {show(label)} has {n:g} row(s){where}"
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
