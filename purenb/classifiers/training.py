"""Everything that a model has learned, and the estimates made from it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from ..inputs.labels import sorted_classes
from ..inputs.parameters import Settings, per_class
from ..inputs.rows import Columns
from ..maths.estimation import prior, size
from ..maths.vectors import Label, Vector, Weights


class Likelihood(Protocol):
    def log_joint(self, log_prior: Vector, x: Any) -> list[float]:
        """ln P(c) + ln P(x|c) for each class."""


class Density:
    """A likelihood with a Gaussian factor. A class with no rows has none."""

    def exact_log_joint(self, log_prior: Vector, x: Any) -> list[float]:
        """`log_joint` less a shared term, with the exponents in exact arithmetic."""
        raise NotImplementedError


class Estimates(NamedTuple):
    """What prediction needs. It is made on first use, and dropped when more is learned."""

    classes: list[Label]
    prior: Vector
    log_prior: Vector
    likelihood: Any  # a Likelihood, with whatever else its classifier estimated
    attributes: dict[str, Any]  # the fitted attributes that have been asked for


class Training:
    """Sufficient statistics. `fit`, `partial_fit`, `merge` and `load` each build or join these."""

    def __init__(self, settings: Settings, columns: Columns | None, statistics: Any) -> None:
        self.settings = settings  # the checked parameters
        self.columns = columns  # None where rows are open-ended: text, or mappings of counts
        self.statistics = statistics  # the likelihood's
        self.counts: dict[Label, float] = {}  # |D_c|
        self.closed = False  # the classes were declared, so no other may appear
        self.from_arrays = False
        self.origin: dict[str, Any] = {}
        self.estimates: Estimates | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "estimates": None}

    @property
    def classes(self) -> list[Label]:
        return sorted_classes(self.counts)

    @property
    def names(self) -> Sequence[Any]:
        return self.columns.names if self.columns else ()

    def add(self, label: Label, rows: Sequence[Any], weights: Weights) -> None:
        self.statistics.add(label, rows, weights)
        self.counts[label] = self.counts.get(label, 0) + size(rows, weights)

    def merge(self, other: Training) -> None:
        """Take in what `other` learned, at a cost that follows its size. On failure, take none."""
        if not other.counts.keys() <= self.counts.keys():
            sorted_classes({**self.counts, **other.counts})
        self.statistics.merge(other.statistics)
        for label, n in other.counts.items():
            self.counts[label] = self.counts.get(label, 0) + n
        self.from_arrays |= other.from_arrays
        self.estimates = None

    def given_prior(self, classes: list[Label]) -> Vector | None:
        """The prior that the parameters fix, if they do."""
        for name in ("priors", "class_prior"):
            if self.settings.get(name) is not None:
                return per_class(self.settings[name], name, classes)
        return None if self.settings.get("fit_prior", True) else prior([1] * len(classes))

    def prior(self, classes: list[Label]) -> Vector:
        counts = [self.counts[label] for label in classes]
        return self.given_prior(classes) or prior(counts, self.settings.get("prior_alpha", 0))
