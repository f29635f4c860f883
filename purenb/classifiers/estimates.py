"""A prior and an estimated likelihood: all that prediction needs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat
from math import inf
from typing import Any

from ..inputs.parameters import Parameters, per_class
from ..likelihoods.base import Label, Likelihood, Row
from ..likelihoods.factors import Factor, ratio
from ..maths.bayes import log_joint, log_probability
from ..maths.estimation import prior
from ..maths.vectors import Vector
from .gaps import KnownCells


class Estimates:
    """Each vector has one entry for each of `classes`."""

    def __init__(
        self, classes: list[Label], counts: Vector, likelihood: Likelihood, parameters: Parameters
    ) -> None:
        self.classes, self.counts, self.parameters = classes, counts, parameters
        self.likelihood, self.known_cells = likelihood, KnownCells(likelihood)
        self.prior = given_prior(parameters, classes) or prior(*self.counts_for_prior())
        self.log_prior = list(map(log_probability, self.prior))
        if not likelihood.uses_prior:
            self.log_prior = [0.0] * len(classes)
        if likelihood.needs_rows and not all(counts):
            self.log_prior = [log_p if n else -inf for log_p, n in zip(self.log_prior, counts)]
            if max(self.log_prior) == -inf:
                raise ValueError("the priors give probability 0 to every class that has rows")
        self.known_cells.prepare()
        self.cache: dict[str, Any] = {}  # fitted attributes and the like, once they are asked for

    def counts_for_prior(self) -> tuple[Vector, float]:
        """The counts and the α of 式25."""
        if not self.parameters.get("fit_prior", True):
            return [1] * len(self.classes), 0
        return self.counts, self.parameters.get("prior_alpha", 0)

    def log_joints(self, rows: Sequence[Row], gaps: Sequence[int]) -> Iterator[list[float]]:
        """ln P(c) + ln P(x|c) for each row. `gaps` are the columns that may have missing cells."""
        if gaps or self.likelihood.unused:
            log_likelihoods = self.known_cells.log_likelihoods(rows, gaps)
        else:
            log_likelihoods = self.likelihood.log_likelihoods(rows)
        return map(log_joint, repeat(self.log_prior), log_likelihoods)

    def prior_factor(self) -> Factor:
        """The prior, with its working."""
        if not self.likelihood.uses_prior:
            return Factor("no prior", None, None, self.log_prior)
        if given_prior(self.parameters, self.classes):
            return Factor("given prior", None, None, self.log_prior, self.prior)
        counts, alpha = self.counts_for_prior()
        total = sum(counts)
        kind = "prior" if counts is self.counts else "uniform prior"
        ratios = [ratio(n, total, alpha, len(counts)) for n in counts]
        return Factor(kind, None, None, self.log_prior, ratios)


def given_prior(parameters: Parameters, classes: Sequence[Label]) -> Vector | None:
    for name in ("priors", "class_prior"):
        if parameters.get(name) is not None:
            return per_class(parameters[name], name, classes)
    return None
