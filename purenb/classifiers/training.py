"""Everything that a model has learned."""

from __future__ import annotations

from collections.abc import Sequence

from ..inputs.labels import refuse_other_spellings, sorted_classes
from ..inputs.parameters import Parameters
from ..inputs.rows import Columns
from ..jsonvalues import JSON
from ..likelihoods.base import Column, Entries, Label, Likelihood, Settings
from .estimates import Estimates
from .undo import all_or_nothing


class Training:
    """Sufficient statistics. `fit`, `partial_fit`, `merge` and `load` each build or join these."""

    def __init__(
        self,
        parameters: Parameters,
        settings: Settings,
        columns: Columns | None,
        likelihood: Likelihood,
    ) -> None:
        self.parameters, self.settings = parameters, settings
        self.columns = columns  # None for text, and for mappings of counts
        self.likelihood = likelihood  # it holds the statistics of P(x|c)
        self.counts: dict[Label, float] = {}  # |D_c|, the statistics of P(c)
        self.closed = False  # the classes were declared, so no other may appear
        self.from_arrays = False
        self.origin: dict[str, JSON] = {}
        self.estimates: Estimates | None = None  # made on first use; dropped when more is learned

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "estimates": None}

    @property
    def classes(self) -> list[Label]:
        return sorted_classes(self.counts)

    @property
    def names(self) -> Sequence[Column]:
        return self.columns.names if self.columns else ()

    def estimate(self) -> Estimates:
        classes = self.classes
        likelihood = self.likelihood.copy().estimate(classes, self.settings)
        return Estimates(classes, [self.counts[c] for c in classes], likelihood, self.parameters)

    def merge(self, other: Training) -> None:
        """Take in what `other` learned, at a cost that follows its size."""
        if not other.counts.keys() <= self.counts.keys():
            sorted_classes({**self.counts, **other.counts})
        self.likelihood.merge(other.likelihood)
        for label, n in other.counts.items():
            self.counts[label] = self.counts.get(label, 0) + n
        self.from_arrays |= other.from_arrays
        self.estimates = None

    def continue_with(self, batch: Training) -> None:
        """Merge a batch of `partial_fit`, and take over its parameters."""

        def change() -> None:
            self.merge(batch)
            self.parameters, self.settings = batch.parameters, batch.settings
            self.closed = batch.closed

        if self.origin.get("case") in ("", "fold"):  # the first rows came from a file
            refuse_other_spellings(batch.counts.keys() - self.counts.keys(), self.counts)
        own: list[Entries] = [(vars(self), vars(self)), (self.counts, batch.counts)]
        all_or_nothing(change, [*own, *self.likelihood.changed_by(batch.likelihood)])
