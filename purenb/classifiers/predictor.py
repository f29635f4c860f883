"""From ln P(c, x) to posteriors and decisions. Every classifier and every wrapper ends here."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING, TypeVar

from ..errors import RowError
from ..inputs.rows import is_array
from ..likelihoods.base import Label
from ..maths.bayes import log_posterior, posterior_from_logs
from ..maths.decision import most_probable
from ..maths.vectors import Vector
from .estimator import Estimator, interop
from .learned import Learned

T = TypeVar("T")
ROUNDING = 1e-14  # the relative error that we allow in a sum of floats


class Predictor(Estimator):
    if TYPE_CHECKING:

        @property
        def learned_(self) -> Learned: ...

    def _scores(self, X: object) -> Sequence[Vector]:
        """Each row's ln P(c, x). One number may have been added to it in all the classes."""
        raise NotImplementedError

    def predict(self, X: object) -> list[Label]:
        """式24: the most probable class of each row. A tie goes to the first class."""
        best, classes = map(most_probable, self._scores(X)), self.learned_.classes
        return self._output([classes[k] for k in best], "labels", X)

    def predict_proba(self, X: object) -> list[list[float]]:
        """式21: P(c|x) for each row, in the order of `classes_`."""
        return self._output(list(map(posterior_from_logs, self._scores(X))), "numbers", X)

    def predict_log_proba(self, X: object) -> list[list[float]]:
        """ln P(c|x) for each row."""
        return self._output(list(map(log_posterior, self._scores(X))), "numbers", X)

    def _output(self, values: T, what: str, X: object = None) -> T:
        """Lists in, lists out; arrays in, arrays out."""
        if self._cloned or self.learned_.arrays or is_array(X):
            values = interop().to_array(values, what, self.learned_.classes)
        return values

    @property
    def classes_(self) -> list[Label]:
        return self._output(self.learned_.classes, "labels")


def with_ties(joints: list[list[float]]) -> list[list[float]]:
    """Log joints that differ only by rounding are made equal, so that rounding decides nothing."""
    for at, ranked in enumerate(map(sorted, joints)):
        best = ranked[-1]
        if best == -inf:
            cause = "every class gives this row probability 0, so it has no posterior"
            advice = "smooth counts with alpha > 0, and look for a number that is far too large"
            raise RowError(f"{cause}; {advice}", at)
        error = ROUNDING * (10.0 + abs(best))
        if len(ranked) > 1 and best - ranked[-2] <= error:
            if error > 0.01:
                cause = "this row is so far from the training rows that rounding would decide it"
                raise RowError(f"{cause}; look for a number that is far too large", at)
            joints[at] = snap_ties(joints[at], best, error)
    return joints


def snap_ties(scores: Vector, best: float, error: float) -> list[float]:
    """
    >>> snap_ties([0.1 + 0.2, 0.3, 0.4], best=0.3, error=1e-14)
    [0.3, 0.3, 0.4]
    """
    return [best if abs(score - best) <= error else score for score in scores]
