"""Calibrated: a temperature, fitted on rows left out, corrects probabilities that are too sure."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..inputs.examples import Examples
from ..inputs.source import Chunk
from ..maths.calibration import tempered
from .folds import cross_validate, folds
from .wrapper import Train, Wrapper

if TYPE_CHECKING:
    from ..explain import Explanation


class Calibrated(Wrapper):
    """Raises each P(c|x) to the power 1/T, and scales them to add up to 1 again.

    Naive Bayes counts related columns as independent evidence, so it is too sure, and T is above 1.
    """

    choices = ("temperature_",)

    def __init__(self, estimator: object) -> None:
        self.estimator = estimator

    def _choose(self, data: Examples, sample: Chunk, train: Train) -> None:
        self.estimator_ = self._new_inner()
        train(self.estimator_, data)  # first, so that a bad row is not blamed on calibration
        try:
            trial = cross_validate(self._new_inner, list(folds(sample)), self.learned_.classes)
        except ValueError as error:
            cause = "calibration trains on part of the rows, and that failed"
            raise ValueError(f"{cause}: {getattr(error, 'cause', error)}") from None
        self.temperature_ = trial.temperature

    def _scores(self, chunk: Chunk) -> list[list[float]]:
        return [tempered(scores, self.temperature_) for scores in self.estimator_._scores(chunk)]

    def _explain(self, one_row: Chunk, lang: str) -> Explanation:
        working = self.estimator_._explain(one_row, lang)
        return working if working.log_posterior is None else working.calibrated(self.temperature_)
