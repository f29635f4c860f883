"""Calibrated: one temperature, fitted on rows left out, makes the probabilities honest."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from math import inf
from operator import sub
from typing import TYPE_CHECKING, Any

from ..errors import RowError
from ..inputs.cells import listed
from ..inputs.kinds import is_whole
from ..inputs.parameters import Parameters
from ..maths.calibration import Prediction, best_temperature, tempered, total_log_loss
from ..maths.vectors import Vector
from ..split import stratified_folds
from .predictor import T
from .replay import Replay, Sample
from .wrapper import Wrapper, train

if TYPE_CHECKING:
    from ..explain import Explanation


def cross_validate(
    new_model: Callable[[], Any], sample: Sample, classes: object = None
) -> tuple[float, float]:
    """The best temperature, and the mean log loss with it, on rows of the sample left out in turn.

    If a row's class is in no other fold, no model can predict it, so it is not scored.
    """
    predictions: list[Prediction] = []
    weights: list[float] = []
    for rest, test in folds(sample):
        model = new_model()
        train(model, rest.replay(), "partial_fit", classes=classes)
        position = {c: k for k, c in enumerate(listed(model.classes_))}
        results = listed(model.predict_log_proba(test.X))
        for logs, c, weight in zip(results, test.labels, test.weights):
            if c in position and logs[position[c]] > -inf:
                predictions.append((logs, position[c]))
                weights.append(weight)
    if not predictions:
        return 1.0, inf
    if not are_counts(sample.weights):  # each row is one observation, whatever the weights' scale
        mean = sum(weights) / len(weights)
        weights = [weight / mean for weight in weights]
    temperature = best_temperature(predictions, weights)
    return temperature, total_log_loss(predictions, weights, temperature) / sum(weights)


def folds(sample: Sample) -> Iterator[tuple[Sample, Sample]]:
    """The rows to train on and the rows to test on, for each fold.

    A whole weight k stands for k copies of a row, so they are dealt to the folds in turn.
    """
    n_folds, copies = 5 if len(sample.rows) < 1000 else 3, are_counts(sample.weights)
    shares = [[0.0] * len(sample.rows) for _ in range(n_folds)]
    for first, rows in enumerate(stratified_folds(sample.labels, n_folds, 0)):
        for i in rows:
            weight = sample.weights[i]
            for turn in range(n_folds if copies and weight > 1 else 1):
                share = weight // n_folds + (turn < weight % n_folds) if copies else weight
                shares[(first + turn) % n_folds][i] = share
    for share_of in shares:
        rest, test = sample.weighted(map(sub, sample.weights, share_of)), sample.weighted(share_of)
        if rest.rows and test.rows:
            yield rest, test


def are_counts(weights: Iterable[float]) -> bool:
    return all(map(is_whole, weights))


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
            self.temperature_, _ = cross_validate(
                self._new_inner, data.sample, self.estimator_.classes_
            )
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
