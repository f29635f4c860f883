"""From ln P(c, x) to posteriors and decisions. Every classifier and every wrapper ends here."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import inf
from typing import TYPE_CHECKING, TypeVar

from ..errors import RowError, show
from ..inputs.rows import is_array, read
from ..inputs.source import Source
from ..likelihoods.base import Column, Label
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
        @property
        def row_form(self) -> str: ...  # a row is "cells", "counts" of words, or one "text"

    def _read(self, X: object, feature_names: Iterable[Column] | None = None) -> Source:
        return read(X, feature_names, texts=self.row_form == "text")

    def _check_type(self, other: object) -> None:
        if type(other) is not type(self):
            raise ValueError(f"a {type(self).__name__} cannot merge with {show(other)}")

    def _apply(self, formula: Callable[[Vector], T], X: object) -> list[T]:
        """Apply `formula` to each row's ln P(c, x)."""
        raise NotImplementedError

    def predict(self, X: object) -> list[Label]:
        """式24: the most probable class of each row. A tie goes to the first class."""
        best, classes = self._apply(most_probable, X), self.learned_.classes
        return self._output([classes[k] for k in best], "labels", X)

    def predict_proba(self, X: object) -> list[list[float]]:
        """式21: P(c|x) for each row, in the order of `classes_`."""
        return self._output(self._apply(posterior_from_logs, X), "numbers", X)

    def predict_log_proba(self, X: object) -> list[list[float]]:
        """ln P(c|x) for each row."""
        return self._output(self._apply(log_posterior, X), "numbers", X)

    def _output(self, values: T, what: str, X: object = None) -> T:
        """Lists in, lists out; arrays in, arrays out."""
        if self._cloned or self.learned_.arrays or is_array(X):
            values = interop().to_array(values, what, self.learned_.classes)
        return values

    @property
    def classes_(self) -> list[Label]:
        return self._output(self.learned_.classes, "labels")


def settle_ties(joints: list[list[float]]) -> None:
    for at, ranked in enumerate(map(sorted, joints)):
        if not (len(ranked) > 1 and -1e5 < ranked[-1] > ranked[-2] + 1e-8):  # it may be a tie
            try:
                joints[at] = settled(joints[at])
            except ValueError as error:
                raise RowError(str(error), at) from None


def settled(log_joints: Vector) -> list[float]:
    """Log joints that differ only by rounding are made equal, so that rounding decides nothing."""
    best, advice = max(log_joints), "look for a number that is far too large"
    if not best > -inf:
        cause = "every class gives this row probability 0, so it has no posterior"
        raise ValueError(f"{cause}; smooth counts with alpha > 0, or {advice}")
    error = ROUNDING * (10 + abs(best))
    snapped = snap_ties(log_joints, best, error)
    if error > 0.01 and snapped.count(best) > 1:
        cause = "this row is so far from the training rows that rounding would decide it"
        raise ValueError(f"{cause}; {advice}")
    return snapped


def snap_ties(scores: Vector, best: float, error: float) -> list[float]:
    """
    >>> snap_ties([0.1 + 0.2, 0.3, 0.4], best=0.3, error=1e-14)
    [0.3, 0.3, 0.4]
    """
    return [best if abs(score - best) <= error else score for score in scores]
