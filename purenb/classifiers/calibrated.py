"""Calibrated: one temperature, fitted on rows left out, makes the probabilities honest."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import exp, inf
from typing import TYPE_CHECKING, Any

from ..errors import RowError
from ..inputs.cells import listed
from ..inputs.parameters import Parameters
from ..inputs.rows import is_array
from ..jsonvalues import JSON, number
from ..maths.calibration import Prediction, best_temperature, tempered, total_log_loss
from ..split import stratified_folds
from .estimator import interop
from .replay import Replay
from .wrapper import Wrapper, train

if TYPE_CHECKING:
    from ..explain import Explanation


def cross_validate(new_model: Callable[[], Any], data: Replay) -> tuple[float, float]:
    """The best temperature, and the mean log loss with it, on rows of the sample left out in turn.

    A row whose class no other fold has cannot be predicted by any model, so it is not scored.
    """
    sample = data.sample
    predictions: list[Prediction] = []
    weights: list[float] = []
    n = len(sample.rows)
    for fold in stratified_folds(sample.labels, min(n, 5 if n < 1000 else 3), 0) if n > 1 else ():
        model, test = new_model(), sample.take(fold)
        train(model, data.only(sample.take(sorted(set(range(n)).difference(fold)))))
        position = {c: k for k, c in enumerate(listed(model.classes_))}
        results = listed(model.predict_log_proba(data.source._replace(rows=test.rows)))
        for logs, c, weight in zip(results, test.labels, test.weights):
            if c in position and logs[position[c]] > -inf:
                predictions.append((logs, position[c]))
                weights.append(weight)
    if not predictions:
        return 1.0, inf
    scale = len(weights) / sum(weights)  # each row is one observation, whatever the weights' unit
    weights = [weight * scale for weight in weights]
    temperature = best_temperature(predictions, weights)
    return temperature, total_log_loss(predictions, weights, temperature) / len(weights)


class Calibrated(Wrapper):
    """Raises each P(c|x) to the power 1/T, and scales them to add up to 1 again.

    Naive Bayes counts related columns as independent evidence, so it is too sure, and T is above 1.
    """

    choices = ("temperature_",)

    def __init__(self, estimator: object) -> None:
        self.estimator = estimator

    def _choose(self, data: Replay, parameters: Parameters, train: Callable[..., None]) -> None:
        self.estimator_ = self._new_inner()
        train(self.estimator_, data)  # first, so that a bad row is reported with its own number
        try:
            self.temperature_, _ = cross_validate(self._new_inner, data)
        except ValueError as error:
            cause = error.cause if isinstance(error, RowError) else error
            raise ValueError(f"to calibrate, some rows are left out, and then: {cause}") from None

    def _tempered(self, X: object, as_probabilities: bool) -> list[list[float]]:
        inner = super().predict_log_proba(X)
        results = [tempered(logs, self.temperature_) for logs in listed(inner)]
        if as_probabilities:
            results = [list(map(exp, logs)) for logs in results]
        return interop().to_array(results, "numbers", ()) if is_array(inner) else results

    def predict_proba(self, X: object) -> list[list[float]]:
        return self._tempered(X, as_probabilities=True)

    def predict_log_proba(self, X: object) -> list[list[float]]:
        return self._tempered(X, as_probabilities=False)

    def explain(self, row: object, *, lang: str = "en") -> Explanation:
        working = super().explain(row, lang=lang)
        if working.log_posterior is None:
            return working
        logs = tempered(working.log_posterior, self.temperature_)
        temperature = working.temperature * self.temperature_
        return replace(
            working, posterior=[*map(exp, logs)], log_posterior=logs, temperature=temperature
        )

    def state(self) -> JSON:
        return self.temperature_

    def restore(self, state: JSON, estimator: object) -> None:
        self.temperature_, self.estimator_ = number(state, 1e-3, 1e9), estimator
