"""GaussianNB and GaussianBayes: the classifiers for measurements."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..errors import RowError
from ..inputs.cells import numbers
from ..inputs.parameters import Parameters, Prior, smoothing_cap
from ..inputs.source import Chunk
from ..likelihoods.base import Row
from ..likelihoods.gaussian import Normal
from ..likelihoods.product import Naive
from ..likelihoods.safeguards import SafeGaussian, SafeMultivariateGaussian
from ..maths.estimation import variance
from ..maths.statistics import Moments
from ..maths.vectors import Matrix
from .base import Classifier, fitted
from .estimates import Estimates
from .learned import Learned

MOST_COLUMNS = 1000  # of a full covariance, which takes d² memory and d³ time


def safe_gaussian(parameters: Parameters, columns: Iterable[Moments]) -> SafeGaussian:
    """ε is scikit-learn's: a share of the largest variance of any of these columns."""
    largest = max([variance(scatter, n) for n, _, scatter in columns if n], default=0.0)
    epsilon = parameters.get("var_smoothing", 1e-9) * largest
    return SafeGaussian(parameters.get("ddof", 0), epsilon, smoothing_cap(parameters))


class MeasurementClassifier(Classifier):
    def _cells(self, learned: Learned, chunk: Chunk) -> Sequence[Row]:
        return numbers(self._dense(learned, chunk), learned.names)

    def _estimate(self, learned: Learned) -> Estimates:
        return Estimates(learned, self._likelihood(learned), discrete=False, uses_prior=True)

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
        self._keep(locals())

    def _likelihood(self, learned: Learned) -> Naive:
        return Naive(dict.fromkeys(learned.names, self._gaussian(learned)))

    def _gaussian(self, learned: Learned) -> SafeGaussian:
        return safe_gaussian(learned.parameters, (learned.overall or {}).values())

    def _normals(self, parameter: str, if_constant: Sequence[float]) -> list[list[float]]:
        """The mean or the variance, for each class and column. A constant column has no Normal."""
        return self._by_class(
            [
                [getattr(part, parameter, x) for part, x in zip(row.parts.values(), if_constant)]
                for row in self.estimates_.densities
            ]
        )

    @fitted
    def theta_(self) -> list[list[float]]:
        """μ for each class and column."""
        return self._normals("mean", [self.learned_.overall[j].mean for j in self._features()])

    @fitted
    def var_(self) -> list[list[float]]:
        """σ² for each class and column, smoothing included."""
        return self._normals("variance", list(map(float, self.smoothing_)))

    @fitted
    def smoothing_(self) -> list[float]:
        """εⱼ, what was added to each column's variances."""
        learned, epsilons = self.learned_, []
        gaussian = self._gaussian(learned)
        for j, part in self.estimates_.densities[0].parts.items():
            column = [own[j] for own in learned.by_class.values()]
            unused = 0.0 if gaussian.cap is not None else gaussian.epsilon
            epsilons.append(gaussian.smoothing(column) if isinstance(part, Normal) else unused)
        return epsilons

    @property
    def epsilon_(self) -> float:
        """What scikit-learn adds to every variance: εⱼ before its cap."""
        return self._gaussian(self.learned_).epsilon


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
        self._keep(locals())

    def _likelihood(self, learned: Learned) -> SafeMultivariateGaussian:
        names, p = learned.names, learned.parameters
        if len(names) > MOST_COLUMNS:
            limit = f"the limit of {MOST_COLUMNS:,} for a full covariance"
            raise ValueError(f"{len(names):,} columns are over {limit}; use GaussianNB")
        return SafeMultivariateGaussian(
            list(names), p["ddof"], p["shared_covariance"], p["reg_param"]
        )

    def _cells(self, learned: Learned, chunk: Chunk) -> Sequence[Row]:
        rows = super()._cells(learned, chunk)
        for at, row in enumerate(rows if chunk.labels else ()):
            if None in row:
                cause = "GaussianBayes cannot learn from a missing value (None or NaN)"
                advice = "fit all the rows with GaussianNB or AutoBayes, which can"
                raise RowError(f"{cause}; {advice}", at, learned.names[row.index(None)])
        return rows

    @fitted
    def means_(self) -> list[list[float]]:
        """μ for each class (式18)."""
        return self._by_class([density.mu for density in self.estimates_.densities])

    @fitted
    def covariance_(self) -> list[list[list[float]]]:
        """Σ for each class (式19), after `reg_param`."""
        return [list(map(list, density.sigma)) for density in self.estimates_.densities]

    theta_, priors_ = means_, Classifier.class_prior_
