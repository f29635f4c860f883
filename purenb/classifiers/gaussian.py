"""GaussianNB: each column is a bell curve within each class."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import reduce
from itertools import chain, compress, repeat
from math import hypot, inf, sqrt
from operator import itemgetter
from typing import Any

from ..errors import show
from ..inputs.cells import LARGEST, numbers
from ..inputs.parameters import Settings
from ..inputs.rows import Columns, Source
from ..maths.gaussian import (
    NO_VALUES,
    Gaussian,
    GaussianStatistics,
    Moments,
    Row,
    normal,
    pool,
    variance_floors,
)
from ..maths.vectors import Label, Vector
from .base import Classifier, fitted
from .precision import agreed, relative_to_nearest
from .training import Density, Training

SMALLEST = 1e-280  # variance: below it, smoothing would underflow


def column_variances(classes: Collection[list[Moments]]) -> tuple[Vector, Vector]:
    """Each column's variance over all rows, and within the classes."""
    whole = reduce(lambda a, b: list(map(pool, a, b)), classes)
    scatters = map(sum, zip(*[map(itemgetter(2), row) for row in classes]))
    within = [scatter / n if n else 0.0 for scatter, (n, _, _) in zip(scatters, whole)]
    return [scatter / n if n else 0.0 for n, _, scatter in whole], within


class GaussianEstimate(Gaussian, Density):
    """μ and the smoothed σ² of each class and column, and the columns that carry no evidence."""

    def __init__(
        self,
        moments: dict[Label, list[Moments]],
        classes: list[Label],
        names: Sequence[Any],
        settings: Settings,
    ) -> None:
        self.names, self.ddof = names, settings["ddof"]
        self.seen = {c: moments[c] for c in classes if c in moments}
        overall, within = column_variances(self.seen.values())
        share = settings["var_smoothing"]
        self.epsilon = share * max(overall)
        self.floors = variance_floors(overall, within, share, settings["smoothing_cap"])

        table = [moments.get(c) or [NO_VALUES] * len(names) for c in classes]
        self.means = [list(map(itemgetter(1), row)) for row in table]
        self.variances = [self._variances(row) for row in table]

        # An infinite variance stands for no evidence.
        self.skipped: dict[int, str] = {}  # column → why it carries no evidence
        used = [
            row if c in moments else [inf] * len(row) for c, row in zip(classes, self.variances)
        ]
        if min(overall) < SMALLEST or not all(map(all, used)):
            for j, column in enumerate(zip(overall, *used)):
                if min(column) < SMALLEST and (reason := self._examine(j, column[0])):
                    self.skipped[j] = reason
            used = [[inf if j in self.skipped else v for j, v in enumerate(row)] for row in used]
        super().__init__(list(map(normal, self.means, used)))

    def _variances(self, row: list[Moments]) -> list[float]:
        """式19 plus εⱼ; 0 where there are too few values."""
        ddof = self.ddof
        return [s / (n - ddof) + e if n > ddof else 0.0 for (n, _, s), e in zip(row, self.floors)]

    def _examine(self, j: int, overall: float) -> str | None:
        """Why column j, which has a variance of about 0, is left out; or an error, or None."""
        column, name = {c: row[j] for c, row in self.seen.items()}, show(self.names[j])
        for c, (n, _, _) in column.items():
            if not n:
                return f"class {c} has no value in this column"
        for c, (n, _, _) in column.items():
            if n <= self.ddof:
                raise too_few(c, n, self.ddof, f" in column {name}")
        # Exact, because `centre` and `pool` keep a constant column's mean and zero scatter exact.
        if not overall and len({mu for _, mu, _ in column.values()}) == 1:
            return "constant in training"
        if overall < SMALLEST:
            raise ValueError(f"column {name} varies by too little for a float; rescale it")
        for c, (_, _, scatter) in column.items():
            if not scatter + self.floors[j]:
                raise ValueError(
                    f"column {name} is constant in class {show(c)}, so its variance is 0; "
                    "set var_smoothing and smoothing_cap above 0"
                )
        return None

    def exact_log_joint(self, log_prior: Vector, x: Row) -> list[float]:
        from fractions import Fraction

        seen = [value is not None and j not in self.skipped for j, value in enumerate(x)]
        with_rows = [k for k, each in enumerate(self.normals) if any(each.scales)]
        exponents: list[Any] = [0] * len(self.normals)
        for j in compress(range(len(x)), seen):
            bells = agreed([(self.means[k][j], sqrt(self.variances[k][j])) for k in with_rows])
            for k, (mu, sigma) in zip(with_rows, bells):
                exponents[k] += ((Fraction(float(x[j])) - mu) / sigma) ** 2 / 2
        peaks = [p + each.log_peak for p, each in zip(log_prior, self.marginal(seen).normals)]
        return relative_to_nearest(peaks, exponents)


def too_few(label: Label, n: float, ddof: float, where: str = "") -> ValueError:
    return ValueError(
        f"class {show(label)} has {n:g} row(s){where}, too few for a variance with ddof={ddof:g}"
    )


class GaussianNB(Classifier):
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
        priors: Any = None,
        var_smoothing: float = 1e-9,
        smoothing_cap: float | None = 0.1,
        ddof: float = 0,
    ) -> None:
        self.priors = priors
        self.var_smoothing = var_smoothing
        self.smoothing_cap = smoothing_cap
        self.ddof = ddof

    def _statistics(self, settings: Settings, columns: Columns | None) -> GaussianStatistics:
        return GaussianStatistics()

    def _rows(self, training: Training, chunk: list[Any], source: Source, learning: bool) -> Any:
        return numbers(self._dense(training, chunk, source), repeat(training.names), inf)

    def _review(self, batch: Training, rows: Sequence[Row]) -> None:
        """A cell past the limit shows in the moments, which are far fewer than the cells."""
        columns = chain.from_iterable(batch.statistics.moments.values())
        if not hypot(*chain.from_iterable(columns)) < LARGEST / 2:
            numbers(rows, repeat(batch.names), LARGEST)

    def _likelihood(self, training: Training, classes: list[Label]) -> GaussianEstimate:
        moments = training.statistics.moments
        return GaussianEstimate(moments, classes, training.names, training.settings)

    def _reordered(self, statistics: GaussianStatistics, order: list[int]) -> GaussianStatistics:
        moved = GaussianStatistics()
        moved.moments = {c: [row[j] for j in order] for c, row in statistics.moments.items()}
        return moved

    @fitted
    def theta_(self) -> Any:
        """μ for each class and column."""
        return [list(row) for row in self._estimates().likelihood.means]

    @fitted
    def var_(self) -> Any:
        """σ² for each class and column, smoothing included."""
        return [list(row) for row in self._estimates().likelihood.variances]

    @fitted
    def smoothing_(self) -> Any:
        """εⱼ, what was added to each column's variances."""
        return list(self._estimates().likelihood.floors)

    @property
    def epsilon_(self) -> Any:
        """What scikit-learn adds to every variance: εⱼ before its cap."""
        return self._estimates().likelihood.epsilon
