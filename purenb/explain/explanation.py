"""The working for one row, as data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

from ..classifiers.base import Classifier
from ..classifiers.risk import MinimumRisk, listed
from ..errors import RowError
from ..maths.bayes import log_probability
from ..maths.vectors import Label, Matrix, Vector
from .document import Document
from .factors import Factor, Skipped, together
from .forms import Displayed
from .reading import as_table, evidence, innermost, prior_factor, variance_settings


@dataclass(frozen=True, repr=False)
class Explanation(Displayed):
    """From prior to decision. Each vector runs over `classes`, and `risk` over `decisions`.

    A classifier from another library has no `prior`, `factors` or `log_joint`. A row that every
    class rules out has no `posterior`, `risk` or `decision`.
    """

    model: str
    classes: Sequence[Label]
    prior: Factor | None = None
    factors: Sequence[Factor] = ()
    skipped: Sequence[Skipped] = ()
    log_joint: Vector | None = None
    posterior: Vector | None = None
    log_posterior: Vector | None = None
    decisions: Sequence[Any] = ()
    loss: Matrix = ()
    risk: Vector | None = None
    decision: Any = None
    variance_settings: Mapping[str, float] = field(default_factory=dict)
    abridged: bool = True

    def in_full(self) -> Explanation:
        """The same working, displayed with every factor and every class."""
        return replace(self, abridged=False)

    def ranking(self) -> list[int]:
        """The positions of the classes, the most probable first. A prior of 0 comes last."""
        scores = self.log_posterior or [0.0] * len(self.classes)
        return sorted(range(len(scores)), key=lambda k: (-scores[k], not self.possible(k)))

    def possible(self, k: int) -> bool:
        return self.prior is None or self.prior.logs[k] > -inf

    def rivals(self) -> list[int]:
        """The positions of the two most probable classes; of one, if no other has a prior."""
        return list(filter(self.possible, self.ranking()))[:2]

    def strongest(self, most: int, rivals: Sequence[int]) -> list[Factor]:
        """At most this many factors. If there are more, the last is the product of the weakest."""
        if len(self.factors) <= most:
            return list(self.factors)
        a, b = rivals[0], rivals[-1]

        def strength(factor: Factor) -> tuple[bool, float]:
            zero = -inf in (factor.logs[a], factor.logs[b])
            return factor.kind == "other absent", inf if zero else abs(factor.log_ratio(a, b))

        ranked = sorted(self.factors, key=strength, reverse=True)
        kept = sorted(ranked[: most - 1], key=lambda factor: factor.kind == "other absent")
        return [*kept, together(ranked[most - 1 :])]

    def document(self) -> Document:
        from .working import Working

        return Working(self).document()


def explain(model: Any, row: Any) -> Explanation:
    """The working of a classifier, or of a MinimumRisk around any classifier, for one row."""
    X, inner = as_table(row), innermost(model)
    if isinstance(inner, Classifier):
        explanation = product(inner, X)
        try:
            log_posterior = listed(inner.predict_log_proba(X))[0]
        except RowError:  # `product` has checked the row, so every class rules it out
            return explanation
        posterior = listed(model.predict_proba(X))[0]
    else:
        explanation = Explanation(type(inner).__name__, listed(inner.classes_))
        posterior = listed(model.predict_proba(X))[0]
        log_posterior = list(map(log_probability, posterior))
    decision = listed(model.predict(X))[0]
    explanation = replace(
        explanation, posterior=posterior, log_posterior=log_posterior, decision=decision
    )
    if not isinstance(model, MinimumRisk):
        return explanation
    decisions, loss = model._loss_matrix()
    return replace(explanation, decisions=decisions, loss=loss, risk=listed(model.risk(X))[0])


def product(model: Classifier, X: Any) -> Explanation:
    """The working as far as P(c) P(x|c), which every valid row has."""
    found = list(evidence(model, X))
    return Explanation(
        type(model).__name__,
        list(model._estimates().classes),
        prior_factor(model),
        [each for each in found if isinstance(each, Factor)],
        [each for each in found if isinstance(each, Skipped)],
        listed(model.predict_joint_log_proba(X))[0],
        variance_settings=variance_settings(model),
    )
