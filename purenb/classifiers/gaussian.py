"""GaussianNB and GaussianBayes: the classifiers for measurements."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, repeat
from math import hypot, inf
from typing import cast

from ..errors import RowError
from ..inputs.cells import LARGEST, numbers
from ..inputs.parameters import Parameters, Prior
from ..inputs.rows import Columns, names_of
from ..inputs.source import Source
from ..likelihoods.base import Row
from ..likelihoods.gaussian import Gaussian
from ..likelihoods.multivariate import MultivariateGaussian
from ..maths.vectors import Matrix
from .base import Checked, Classifier, fitted
from .training import Training

MOST_COLUMNS = 1000  # of a full covariance, which takes d² memory and d³ time


class MeasurementClassifier(Classifier):
    def _checked(self, training: Training, chunk: Row, source: Source, learning: bool) -> Checked:
        given = self._dense(training, chunk, source)
        rows = numbers(given, repeat(training.names), inf)  # `_check_limit` comes after adding
        return rows, () if rows is given else range(len(training.names))

    def _check_limit(self, training: Training, rows: Sequence[Row], every_cell: bool) -> None:
        numbers(rows, repeat(training.names), LARGEST)

    def _by_class(self, table: Matrix) -> list[list[float]]:
        """A copy of the table, with zeros for a class that has no rows."""
        counts = self.estimates_.counts
        return [list(row) if n else [0.0] * len(row) for row, n in zip(table, counts)]


class GaussianNB(MeasurementClassifier):
    """Naive Bayes for measurements.

    >>> model = GaussianNB().fit([[1, 10], [2, 30], [4, 10], [5, 30]], ["a", "a", "b", "b"])
    >>> model.theta_
    [[1.5, 20.0], [4.5, 20.0]]
    >>> model.predict([[2.9, 20], [3.1, None]])
    ['a', 'b']
    """

    def __init__(
        self,
        *,
        priors: Prior | None = None,
        var_smoothing: float = 1e-9,
        smoothing_cap: float | str | None = "auto",
        ddof: float = 0,
    ) -> None:
        self.priors = priors
        self.var_smoothing = var_smoothing
        self.smoothing_cap = smoothing_cap
        self.ddof = ddof

    def _likelihood(self, parameters: Parameters, columns: Columns | None) -> Gaussian:
        return Gaussian(names_of(columns))

    def _check_limit(self, training: Training, rows: Sequence[Row], every_cell: bool) -> None:
        """Every value is within √scatter of μ. So if the moments are small, the values are too."""
        moments = chain.from_iterable(cast(Gaussian, training.likelihood).moments.values())
        if every_cell or not hypot(*chain.from_iterable(moments)) < LARGEST / 2:
            super()._check_limit(training, rows, every_cell)

    def _gaussian(self) -> Gaussian:
        return cast(Gaussian, self.estimates_.likelihood)

    @fitted
    def theta_(self) -> list[list[float]]:
        """μ for each class and column."""
        return self._by_class([density.means for density in self._gaussian().densities])

    @fitted
    def var_(self) -> list[list[float]]:
        """σ² for each class and column, smoothing included."""
        gaussian = self._gaussian()
        table = [list(density.variances) for density in gaussian.densities]
        for j, name in enumerate(gaussian.columns):
            for row in table if name in gaussian.unused else ():
                row[j] = gaussian.safeguards.epsilons[j]  # its own variance is 0
        return self._by_class(table)

    @fitted
    def smoothing_(self) -> list[float]:
        """εⱼ, what was added to each column's variances."""
        return list(self._gaussian().safeguards.epsilons)

    @property
    def epsilon_(self) -> float:
        """What scikit-learn adds to every variance: εⱼ before its cap."""
        return self._gaussian().safeguards.uncapped_epsilon


class GaussianBayes(MeasurementClassifier):
    """The Bayes classifier for correlated measurements: quadratic discriminant analysis.

    With `shared_covariance=True` it is linear discriminant analysis.
    These classes differ only in their correlation, which naive Bayes cannot see:

    >>> rising, falling = [[0, 0], [1, 2], [2, 1], [3, 3]], [[0, 3], [1, 1], [2, 2], [3, 0]]
    >>> GaussianBayes().fit(rising + falling, ["up"] * 4 + ["down"] * 4).predict([[4, 4], [4, -1]])
    ['up', 'down']
    """

    _tags = {"allow_nan": False}

    def __init__(
        self,
        *,
        priors: Prior | None = None,
        reg_param: float = 0.0,
        ddof: float = 0,
        shared_covariance: bool = False,
    ) -> None:
        self.priors = priors
        self.reg_param = reg_param
        self.ddof = ddof
        self.shared_covariance = shared_covariance

    def _likelihood(self, parameters: Parameters, columns: Columns | None) -> MultivariateGaussian:
        return MultivariateGaussian(names_of(columns))

    def _checked(self, training: Training, chunk: Row, source: Source, learning: bool) -> Checked:
        if learning and len(training.names) > MOST_COLUMNS:
            limit = f"the limit of {MOST_COLUMNS:,} for a full covariance"
            raise ValueError(f"{len(training.names):,} columns are over {limit}; use GaussianNB")
        rows, gaps = super()._checked(training, chunk, source, learning)
        for at, row in enumerate(rows if learning and gaps else ()):
            if None in row:
                cause = "GaussianBayes cannot learn from a missing value (None or NaN)"
                raise RowError(
                    f"{cause}; fit all the rows with GaussianNB or AutoBayes, which can",
                    at,
                    training.names[row.index(None)],
                )
        return rows, gaps

    def _gaussian(self) -> MultivariateGaussian:
        return cast(MultivariateGaussian, self.estimates_.likelihood)

    @fitted
    def means_(self) -> list[list[float]]:
        """μ for each class (式18)."""
        return self._by_class(self._gaussian().means)

    @fitted
    def covariance_(self) -> list[list[list[float]]]:
        """Σ for each class (式19), after `reg_param`."""
        return [list(map(list, sigma)) for sigma in self._gaussian().covariances]

    theta_, priors_ = means_, Classifier.class_prior_
