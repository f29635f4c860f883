"""From what a model has learned to its prior and its densities."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..errors import RowError
from ..inputs.cells import each_row
from ..inputs.parameters import Parameters, per_class
from ..likelihoods.base import Label, Likelihood
from ..likelihoods.joint import Joint
from ..maths.estimation import prior
from ..maths.vectors import Vector
from .learned import Learned


class Estimates:
    """All that prediction needs. Each vector has one entry for each of `classes`."""

    def __init__(
        self, learned: Learned, likelihood: Likelihood[Any, Any], discrete: bool, uses_prior: bool
    ) -> None:
        """In a `discrete` model, smoothing gives a P(x|c) even to a class that has no rows."""
        self.learned, self.parameters, self.uses_prior = learned, learned.parameters, uses_prior
        self.classes = classes = learned.classes
        self.counts = [learned.class_counts[c] for c in classes]
        self.given_prior = given_prior(self.parameters, classes)
        self.prior = self.given_prior or prior(*self.counts_for_prior())
        factors = self.prior if uses_prior else [1] * len(classes)
        if not discrete and not all(self.counts):
            factors = [p if n else 0 for p, n in zip(factors, self.counts)]
            if not any(factors):
                raise ValueError("the priors give probability 0 to every class that has rows")
        nothing = None if all(self.counts) else likelihood.statistics([], None)
        by_class = {c: learned.by_class.get(c, nothing) for c in classes}
        densities = likelihood.estimate(by_class, learned.overall)
        self.densities: list[Any] = [densities[c] for c in classes]
        self.joint = Joint(factors, self.densities)
        self.cache: dict[str, Any] = {}  # fitted attributes, once they are asked for

    def log_joints(self, rows: Sequence[Any]) -> list[list[float]]:
        try:
            return self.joint.log_joints(rows)
        except RowError:  # a user's own density failed; this finds the row
            each_row(self.joint.log_joints, zip(rows))
            raise

    def counts_for_prior(self) -> tuple[Vector, float]:
        """The counts and the α of 式25."""
        if not self.parameters.get("fit_prior", True):
            return [1] * len(self.classes), 0
        return self.counts, self.parameters.get("prior_alpha", 0)


def given_prior(parameters: Parameters, classes: Sequence[Label]) -> Vector | None:
    for name in ("priors", "class_prior"):
        if parameters.get(name) is not None:
            return per_class(parameters[name], name, classes)
    return None
