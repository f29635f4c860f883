"""From a posterior to a decision, with or without a loss table."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..maths.decision import least_risky, most_probable
from ..maths.vectors import Vector


def decision_rule(classes: list[Any], loss: Any) -> Callable[[Vector], Any]:
    if loss is None:
        return lambda posterior: classes[most_probable(posterior)]
    from ..classifiers.risk import loss_matrix, risks

    decisions, matrix = loss_matrix(loss, classes)
    return lambda posterior: decisions[least_risky(risks(posterior, matrix))]
