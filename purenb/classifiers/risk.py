"""MinimumRisk: turn any classifier's posteriors into the decisions of least expected loss."""

from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING, Any

from ..errors import show
from ..inputs.parameters import finite, list_of, mapping_of
from ..inputs.rows import is_array
from ..maths.decision import conditional_risk, least_risky
from ..maths.vectors import Label, Matrix, Vector, dot
from .estimator import Estimator, interop
from .precision import ROUNDING, level

if TYPE_CHECKING:
    from ..explain import Explanation


def checked_loss(loss: Any) -> Any:
    table = mapping_of if hasattr(loss, "items") else list_of
    if hasattr(loss, "columns"):
        raise ValueError("a frame does not say which axis is the truth; give loss as a mapping")
    checked = table(table(finite))(loss, "loss")
    if not checked:
        raise ValueError("loss has no decisions")
    return checked


def loss_matrix(loss: Any, classes: list[Label]) -> tuple[list[Any], Matrix]:
    """The decisions, and λᵢⱼ with its columns in the order of the classes."""
    loss = checked_loss(loss)
    if isinstance(loss, dict):
        for decision, costs in loss.items():
            for c in classes:
                if c not in costs:
                    raise ValueError(f"loss[{show(decision)}] has no entry for class {show(c)}")
        return list(loss), [[costs[c] for c in classes] for costs in loss.values()]
    if classes != list(range(len(classes))):
        raise ValueError(
            f"a bare loss matrix needs the classes 0, 1, ..., not {show(classes)}; "
            "write loss as {decision: {true class: loss}}"
        )
    for i, costs in enumerate(loss):
        if len(costs) != len(classes):
            raise ValueError(f"loss[{i}] has {len(costs)} entries for {len(classes)} classes")
    if len(loss) < len(classes):
        raise ValueError(f"loss has {len(loss)} row(s) for {len(classes)} classes")
    return list(range(len(loss))), loss


def risks(posterior: Vector, loss: Matrix) -> list[float]:
    """式2, with the risks that only rounding parts from the least made equal to it."""
    risk = conditional_risk(posterior, loss)
    best = least_risky(risk)
    scale = dot(list(map(abs, loss[best])), posterior)
    return level(risk, risk[best], ROUNDING * scale)


class MinimumRisk(Estimator):
    """式1 around any classifier that has `predict_proba` and `classes_`.

    `loss` is {decision: {true class: loss}}, and a decision need not be a class. A fitted
    `estimator` is used as it is; `fit` trains a copy.

    >>> from purenb import GaussianNB
    >>> loss = {"home": {"well": 0, "ill": 10}, "treat": {"well": 4, "ill": 0},
    ...         "refer": {"well": 1, "ill": 1}}
    >>> model = MinimumRisk(GaussianNB(), loss)
    >>> model.fit([[1], [2], [4], [5]], ["well", "well", "ill", "ill"]).predict([[1], [3], [5]])
    ['home', 'refer', 'treat']
    """

    _fitted_copy: Any = None

    def __init__(self, estimator: Any, loss: Any) -> None:
        self.estimator = estimator
        self.loss = loss

    def fit(self, X: Any, y: Any, sample_weight: Any = None, **options: Any) -> MinimumRisk:
        checked_loss(self.loss)
        if not hasattr(self.estimator, "predict_proba"):
            raise ValueError(f"estimator must have predict_proba, unlike {show(self.estimator)}")
        if sample_weight is not None:
            options["sample_weight"] = sample_weight
        estimator = deepcopy(self.estimator)
        estimator.fit(X, y, **options)
        loss_matrix(self.loss, listed(estimator.classes_))
        self._fitted_copy = estimator
        return self

    def partial_fit(self, X: Any, y: Any, *args: Any, **options: Any) -> MinimumRisk:
        """Let the copy learn these rows too."""
        checked_loss(self.loss)
        estimator = deepcopy(self.estimator) if self._fitted_copy is None else self._fitted_copy
        self._fitted_copy = estimator.partial_fit(X, y, *args, **options)
        return self

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        if set(self.decisions_).isdisjoint(listed(self.classes_)):
            raise ValueError("no decision is a class, so there is no accuracy; score estimator_")
        return super().score(X, y, sample_weight)

    def risk(self, X: Any) -> Any:
        """式2: each row's expected loss for each decision, in the order of `decisions_`."""
        return self._decide(X, lambda decisions, risk: risk, "scores")

    def predict(self, X: Any) -> Any:
        """式1: each row's decision of least risk. A tie goes to the first in `loss`."""
        return self._decide(X, lambda decisions, risk: decisions[least_risky(risk)], "labels")

    def predict_proba(self, X: Any) -> Any:
        return self.estimator_.predict_proba(X)

    def explain(self, row: Any) -> Explanation:
        """The estimator's working for one row, then each decision's risk."""
        from ..explain import explain

        return explain(self, row)

    def _loss_matrix(self) -> tuple[list[Any], Matrix]:
        return loss_matrix(self.loss, listed(self.classes_))

    def _decide(self, X: Any, finish: Any, what: str) -> Any:
        decisions, loss = self._loss_matrix()
        posteriors = self.predict_proba(X)
        results = [finish(decisions, risks(p, loss)) for p in listed(posteriors)]
        return interop().to_array(results, what, decisions) if is_array(posteriors) else results

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "estimator_")

    @property
    def estimator_(self) -> Any:
        """The classifier whose posteriors are used."""
        estimator = self.estimator if self._fitted_copy is None else self._fitted_copy
        if not hasattr(estimator, "classes_"):
            raise self._not_fitted()
        return estimator

    @property
    def classes_(self) -> Any:
        return self.estimator_.classes_

    @property
    def decisions_(self) -> list[Any]:
        return self._loss_matrix()[0]

    @property
    def n_features_in_(self) -> Any:
        return self.estimator_.n_features_in_

    @property
    def feature_names_in_(self) -> Any:
        return self.estimator_.feature_names_in_


def listed(values: Any) -> list[Any]:
    return list(values.tolist() if hasattr(values, "tolist") else values)
