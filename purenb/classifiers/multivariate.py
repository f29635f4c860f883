"""GaussianBayes: one multivariate Gaussian for each class, with a full covariance (式9–式19)."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, repeat
from math import inf, isnan
from typing import Any

from ..errors import RowError, show
from ..inputs.cells import LARGEST, numbers
from ..inputs.parameters import Settings
from ..inputs.rows import Columns, Source
from ..maths.gaussian import Row
from ..maths.multivariate import (
    SINGULAR,
    JointMoments,
    Multivariate,
    MultivariateNormal,
    MultivariateStatistics,
    SingularError,
    solve,
)
from ..maths.vectors import Label, Matrix, Vector, dot
from .base import Classifier, fitted
from .gaussian import too_few
from .precision import agreed, relative_to_nearest
from .training import Density, Training


class MultivariateEstimate(Density):
    """μ and Σ of each class, and their densities over the columns that are not constant."""

    def __init__(
        self,
        moments: dict[Label, JointMoments],
        classes: list[Label],
        names: Sequence[Any],
        settings: Settings,
    ) -> None:
        d = len(names)
        self.varies = [
            any(scatter[j][j] for _, _, scatter in moments.values())
            or len({mu[j] for _, mu, _ in moments.values()}) > 1
            for j in range(d)
        ]
        self.means = [moments[c][1] if c in moments else [0.0] * d for c in classes]
        identity = [[float(j == k) for k in range(d)] for j in range(d)]
        self.covariances = [
            regularised(c, moments[c], settings) if c in moments else identity for c in classes
        ]
        kept = list(compress(names, self.varies))
        normals = []
        for c, mu, sigma in zip(classes, self.means, self.covariances):
            block = [self.varying(row) for row in compress(sigma, self.varies)]
            try:
                normals.append(MultivariateNormal(self.varying(mu), block))
                check_every_column(normals[-1])
            except SingularError as error:
                raise ValueError(
                    f"the covariance of class {show(c)} is singular: there, column "
                    f"{show(kept[error.column])} is constant or follows from the others; "
                    "leave it out, add rows, or raise reg_param"
                ) from None
        self.density = Multivariate(normals)
        # Rows tend to lack the same few columns, and each pattern costs a factorisation.
        self.marginal = lru_cache(32)(self.density.marginal)

    def varying(self, x: Row) -> list[Any]:
        return list(compress(x, self.varies))

    def known(self, x: Row) -> tuple[Multivariate, list[Any]]:
        """The densities of the cells that carry evidence, and those cells."""
        x = self.varying(x)
        if None not in x:
            return self.density, x
        seen = tuple(value is not None for value in x)
        return self.marginal(seen), list(compress(x, seen))

    def log_joint(self, log_prior: Vector, x: Row) -> list[float]:
        density, x = self.known(x)
        scores = density.log_joint(log_prior, x)
        return [-inf if isnan(score) else score for score in scores]  # ∞ − ∞, very far out

    def exact_log_joint(self, log_prior: Vector, x: Row) -> list[float]:
        from fractions import Fraction

        density, x = self.known(x)
        normals = density.normals
        columns = [agreed([(n.mu[j], *n.lower[j]) for n in normals]) for j in range(len(x))]
        exponents = []
        for k in range(len(normals)):
            gap = [Fraction(float(value)) - column[k][0] for value, column in zip(x, columns)]
            z = solve([column[k][1:] for column in columns], gap)
            exponents.append(sum(value * value / 2 for value in z))
        return relative_to_nearest([p + n.log_peak for p, n in zip(log_prior, normals)], exponents)


def check_every_column(normal: MultivariateNormal) -> None:
    """`cholesky` compares a column with earlier ones, and so can miss x₃ = x₂ − x₁.

    1/(Σ⁻¹)ⱼⱼ is the variance of column j that all the others leave unexplained.
    """
    d = len(normal.mu)
    for j in reversed(range(d)):
        z = solve([row[j:] for row in normal.lower[j:]], [1] + [0] * (d - j - 1))
        if not dot(z, z) * normal.sigma[j][j] < 1 / SINGULAR:
            raise SingularError(j)


def regularised(label: Label, moments: JointMoments, settings: Settings) -> Matrix:
    """(1 − r)·Σ + r·I, where Σ is 式19 and r is `reg_param`."""
    n, _, scatter = moments
    ddof, r = settings["ddof"], settings["reg_param"]
    if n <= ddof:
        raise too_few(label, n, ddof)
    return [
        [(1 - r) * entry / (n - ddof) + r * (j == k) for k, entry in enumerate(row)]
        for j, row in enumerate(scatter)
    ]


class GaussianBayes(Classifier):
    """The Bayes classifier for correlated measurements: quadratic discriminant analysis.

    These classes differ only in their correlation, which naive Bayes cannot see:

    >>> rising, falling = [[0, 0], [1, 2], [2, 1], [3, 3]], [[0, 3], [1, 1], [2, 2], [3, 0]]
    >>> GaussianBayes().fit(rising + falling, ["up"] * 4 + ["down"] * 4).predict([[4, 4], [4, -1]])
    ['up', 'down']
    """

    def __init__(self, *, priors: Any = None, reg_param: float = 0.0, ddof: float = 0) -> None:
        self.priors = priors
        self.reg_param = reg_param
        self.ddof = ddof

    def _statistics(self, settings: Settings, columns: Columns | None) -> MultivariateStatistics:
        return MultivariateStatistics()

    def _rows(self, training: Training, chunk: list[Any], source: Source, learning: bool) -> Any:
        given = self._dense(training, chunk, source)
        rows = numbers(given, repeat(training.names), LARGEST if learning else inf)
        if learning and rows is not given:
            for at, row in enumerate(rows):
                if None in row:
                    cause = "GaussianBayes cannot learn from a missing value (None or NaN)"
                    raise RowError(f"{cause}; GaussianNB can", at, training.names[row.index(None)])
        return rows

    def _likelihood(self, training: Training, classes: list[Label]) -> MultivariateEstimate:
        moments = training.statistics.moments
        return MultivariateEstimate(moments, classes, training.names, training.settings)

    def _reordered(self, statistics: MultivariateStatistics, order: list[int]) -> Any:
        moved = MultivariateStatistics()
        moved.moments = {
            c: (n, [mu[j] for j in order], [[scatter[j][k] for k in order] for j in order])
            for c, (n, mu, scatter) in statistics.moments.items()
        }
        return moved

    @fitted
    def means_(self) -> Any:
        """μ for each class (式18)."""
        return [list(mu) for mu in self._estimates().likelihood.means]

    theta_ = means_

    @fitted
    def covariance_(self) -> Any:
        """Σ for each class (式19), after `reg_param`."""
        return [list(map(list, sigma)) for sigma in self._estimates().likelihood.covariances]

    @fitted
    def priors_(self) -> Any:
        return list(self._estimates().prior)
