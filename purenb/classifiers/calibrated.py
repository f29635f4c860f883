"""Calibrated: one temperature, fitted on rows left out, makes the probabilities honest."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..errors import RowError
from ..inputs.parameters import Parameters
from ..maths.calibration import tempered
from ..maths.vectors import Vector
from .folds import cross_validate, folds
from .predictor import T
from .replay import Replay
from .wrapper import Wrapper

if TYPE_CHECKING:
    from ..explain import Explanation


class Calibrated(Wrapper):
    """Raises each P(c|x) to the power 1/T, and scales them to add up to 1 again.

    Naive Bayes counts related columns as independent evidence, so it is too sure, and T is above 1.
    """

    choices = ("temperature_",)

    def __init__(self, estimator: object) -> None:
        self.estimator = estimator

    def _choose(
        self, data: Replay, parameters: Parameters, train_inner: Callable[..., None]
    ) -> None:
        self.estimator_ = self._new_inner()
        train_inner(self.estimator_, data)  # first, so that a bad row has its own number
        try:
            splits, classes = list(folds(data.sample)), self.estimator_.classes_
            self.temperature_ = cross_validate(self._new_inner, splits, classes).temperature
        except ValueError as error:
            cause = error.cause if isinstance(error, RowError) else error
            raise ValueError(
                f"calibration trains on part of the rows, and that failed: {cause}"
            ) from None

    def _apply(self, formula: Callable[[Vector], T], X: object) -> list[T]:
        return super()._apply(lambda joint: formula(tempered(joint, self.temperature_)), X)

    def explain(self, row: object, *, lang: str = "en") -> Explanation:
        working = super().explain(row, lang=lang)
        if working.log_posterior is None:
            return working
        return working.calibrated(self.temperature_)
