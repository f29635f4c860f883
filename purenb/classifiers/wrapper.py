"""What Binned, Calibrated and AutoBayes share.

A wrapper chooses something from a sample of its first rows. Then a classifier inside it,
`estimator_`, learns from all the rows. Later rows only add counts.
"""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from typing import TYPE_CHECKING, Any

from ..errors import show
from ..inputs.examples import Examples
from ..inputs.source import Chunk
from ..likelihoods.base import Label
from .estimator import unfitted
from .learned import Learned, Writes, write
from .predictor import Predictor
from .sample import with_sample

if TYPE_CHECKING:
    from typing_extensions import Self

Train = Callable[[Predictor, Examples], None]  # it makes a new model learn these rows
Plan = Callable[[Predictor, Examples], Writes]  # the same, but it only plans the changes
FEWEST_FIRST_ROWS = 10


class Wrapper(Predictor):
    estimator: Any  # as the user gave it
    estimator_: Predictor
    choices: tuple[str, ...] = ()  # the attributes that the first rows decide, the main one first

    def _choose(self, data: Examples, sample: Chunk, train: Train) -> None:
        """Set `choices` and `estimator_`."""
        raise NotImplementedError

    def _inner_parameters(self) -> dict[str, object]:
        """The parameters that the classifier inside should have."""
        return dict(unfitted(self.estimator).get_params(deep=False))

    def _new_inner(self) -> Any:
        if not isinstance(self.estimator, Predictor):
            raise ValueError(f"estimator must be a purenb classifier, not {show(self.estimator)}")
        return type(self.estimator)(**self._inner_parameters())

    # Learning.

    def _plan_fit(self, data: Examples) -> Writes:
        return self._plan_first_rows(with_sample(data), lambda model, rows: model._plan_fit(rows))

    def _plan_partial_fit(self, data: Examples, classes: list[Label] | None) -> Writes:
        if self.__sklearn_is_fitted__():
            return self._plan_later_rows(data, classes)
        are_users_rows = data.sample is None  # and not those of a fold
        data = with_sample(data)
        labels = data.sample.labels if data.sample else ()
        if are_users_rows and (len(labels) < FEWEST_FIRST_ROWS or len(set(labels)) < 2):
            raise ValueError(
                f"the first rows decide {self.choices[0]}, so the first partial_fit needs "
                f"at least {FEWEST_FIRST_ROWS} rows and 2 classes; hundreds of rows are better"
            )
        return self._plan_first_rows(data, lambda new, rows: new._plan_partial_fit(rows, classes))

    def _plan_first_rows(self, data: Examples, plan: Plan) -> Writes:
        """A copy makes the choices, so that a failure changes nothing."""

        def train(model: Predictor, rows: Examples) -> None:
            model._cloned = self._cloned
            write(plan(model, rows))

        assert data.sample
        new = copy(self)
        new._choose(data, data.sample, train)
        return [(vars(self), vars(new))]

    def _plan_later_rows(self, data: Examples, classes: list[Label] | None) -> Writes:
        self.estimator_.set_params(**self._inner_parameters())
        return self.estimator_._plan_partial_fit(data, classes)

    def merge(self, other: Self) -> Self:
        """A new model with the counts of both. They must be copies of one fitted model."""
        self._check_type(other)
        if getattr(self, name := self.choices[0]) != getattr(other, name):
            raise ValueError(f"the models differ in {name}; use partial_fit on one of them")
        merged = copy(self)
        merged.estimator_ = self.estimator_.merge(other.estimator_)
        return merged

    # What has been learned. Any other fitted attribute is that of the classifier inside.

    def __sklearn_is_fitted__(self) -> bool:
        return "estimator_" in vars(self)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not name.endswith("_"):
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
        if not self.__sklearn_is_fitted__():
            raise self._not_fitted()
        return getattr(self.estimator_, name)

    @property
    def row_form(self) -> str:
        return getattr(vars(self).get("estimator"), "row_form", "cells")

    @property
    def learned_(self) -> Learned:
        return self.estimator_.learned_
