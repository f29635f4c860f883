"""MinimumRisk: turn any classifier's posteriors into the decisions of least expected loss."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from copy import deepcopy
from typing import TYPE_CHECKING, Any, TypeVar, Union

from ..errors import show
from ..inputs.cells import each_row, listed
from ..inputs.labels import declared_classes, label, one_per_row
from ..inputs.parameters import finite, list_of, mapping_of
from ..inputs.rows import as_table, is_array
from ..likelihoods.base import Label
from ..maths.bayes import log_probability
from ..maths.decision import conditional_risk, least_risky
from ..maths.vectors import Matrix, Vector, dot
from .estimator import Estimator, interop
from .ties import ROUNDING, snap_ties

if TYPE_CHECKING:
    from ..explain import Explanation

T = TypeVar("T")
Decision = Hashable
Loss = Union[Mapping[Decision, Mapping[Label, float]], Matrix]  # loss[decision][true class]


def checked_loss(loss: object) -> Loss:
    table = mapping_of if hasattr(loss, "items") else list_of
    if hasattr(loss, "columns"):
        raise ValueError("a frame does not say which axis is the truth; give loss as a mapping")
    checked: Loss = table(table(finite))(loss, "loss")
    if not checked:
        raise ValueError("loss has no decisions")
    return checked


def check_covered(loss: Loss, labels: Iterable[Label]) -> None:
    """Every decision must have a loss for each of these labels."""
    loss = checked_loss(loss)
    for decision, costs in loss.items() if isinstance(loss, Mapping) else enumerate(loss):
        for c in labels:
            if c not in (costs if isinstance(costs, Mapping) else range(len(costs))):
                raise ValueError(f"loss[{show(decision)}] has no entry for class {show(c)}")


def loss_matrix(loss: Loss, classes: list[Label]) -> tuple[list[Decision], Matrix]:
    """The decisions, and λᵢⱼ with its columns in the order of the classes."""
    loss = checked_loss(loss)
    if isinstance(loss, Mapping):
        check_covered(loss, classes)
        return list(loss), [[costs[c] for c in classes] for costs in loss.values()]
    if classes != list(range(len(classes))):
        raise ValueError(
            f"a bare loss matrix needs the classes 0, 1, ..., not {show(classes)}; "
            "write loss as {decision: {true class: loss}}"
        )
    for i, row in enumerate(loss):
        if len(row) != len(classes):
            raise ValueError(f"loss[{i}] has {len(row)} entries for {len(classes)} classes")
    if len(loss) < len(classes):
        raise ValueError(f"loss has {len(loss)} row(s) for {len(classes)} classes")
    return list(range(len(loss))), loss


def risks(posterior: Vector, loss: Matrix) -> list[float]:
    """式2, with risks within rounding error of the least treated as ties."""
    risk = conditional_risk(posterior, loss)
    best = least_risky(risk)
    scale = dot(list(map(abs, loss[best])), posterior)
    return snap_ties(risk, risk[best], ROUNDING * scale)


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

    def __init__(self, estimator: Any, loss: Loss) -> None:
        self.estimator = estimator
        self.loss = loss

    def fit(
        self, X: object, y: object, sample_weight: object = None, **options: object
    ) -> MinimumRisk:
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

    def partial_fit(
        self, X: object, y: object, classes: object = None, *args: object, **options: object
    ) -> MinimumRisk:
        """Let the copy learn these rows too, with the parameters that `estimator` has now."""
        y, classes = (list(each) if isinstance(each, Iterator) else each for each in (y, classes))
        labels = each_row(label, list(one_per_row(y, "y")))
        check_covered(self.loss, {*labels, *(() if classes is None else declared_classes(classes))})
        with self._lock():
            if self._fitted_copy is None:
                estimator = deepcopy(self.estimator)
            elif type(self._fitted_copy) is type(self.estimator):
                estimator = self._fitted_copy.set_params(**self.estimator.get_params(deep=False))
            else:
                raise ValueError("estimator has changed to another kind; call fit instead")
            self._fitted_copy = estimator.partial_fit(X, y, classes, *args, **options)
        return self

    def score(self, X: object, y: object, sample_weight: object = None) -> float:
        if set(self.decisions_).isdisjoint(listed(self.classes_)):
            raise ValueError("no decision is a class, so there is no accuracy; score estimator_")
        return super().score(X, y, sample_weight)

    def risk(self, X: object) -> list[list[float]]:
        """式2: each row's expected loss for each decision, in the order of `decisions_`."""
        return self._decide(X, lambda decisions, risk: risk, "numbers")

    def predict(self, X: object) -> list[Decision]:
        """式1: each row's decision of least risk. A tie goes to the first in `loss`."""
        return self._decide(X, lambda decisions, risk: decisions[least_risky(risk)], "labels")

    def predict_proba(self, X: object) -> Matrix:
        posteriors: Matrix = self.estimator_.predict_proba(X)
        return posteriors

    def explain(self, row: object, *, lang: str = "en") -> Explanation:
        """The estimator's working for one row, then each decision's risk."""
        from ..explain import Explanation

        if isinstance(self.estimator_, Estimator):
            working = self.estimator_.explain(row, lang=lang)
        else:
            [posterior] = listed(self.predict_proba(as_table(row)))
            working = Explanation(type(self.estimator_).__name__, listed(self.classes_), lang=lang)
            working = working.decided(posterior, list(map(log_probability, posterior)), None)
        if working.posterior is None:
            return working
        decisions, loss = self.loss_matrix()
        risk = risks(working.posterior, loss)
        return working.with_risks(decisions, loss, risk, decisions[least_risky(risk)])

    def loss_matrix(self) -> tuple[list[Decision], Matrix]:
        """The decisions, and λᵢⱼ with its columns in the order of `classes_`."""
        return loss_matrix(self.loss, listed(self.classes_))

    def _decide(
        self, X: object, finish: Callable[[list[Decision], list[float]], T], what: str
    ) -> list[T]:
        decisions, loss = self.loss_matrix()
        posteriors = self.predict_proba(X)
        results = [finish(decisions, risks(p, loss)) for p in listed(posteriors)]
        if is_array(posteriors):
            results = interop().to_array(results, what, decisions)
        return results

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
    def decisions_(self) -> list[Decision]:
        return self.loss_matrix()[0]

    @property
    def n_features_in_(self) -> int:
        return int(self.estimator_.n_features_in_)

    @property
    def feature_names_in_(self) -> Any:
        return self.estimator_.feature_names_in_
