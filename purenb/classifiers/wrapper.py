"""What Binned, Calibrated and AutoBayes share.

A wrapper chooses something from a sample of its first rows. Then a classifier inside it,
`estimator_`, learns from all the rows. Later rows only add counts.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import copy
from functools import partial
from typing import TYPE_CHECKING, Any

from ..errors import show
from ..inputs.parameters import Parameters
from ..inputs.source import Source
from ..likelihoods.base import Column
from ..maths.vectors import Vector
from .base import Classifier
from .estimator import Estimator, interop
from .learned import Learned, Writes, write
from .predictor import Predictor, T
from .replay import Replay, replay

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..explain import Explanation

FEWEST_FIRST_ROWS = 10


class Wrapper(Predictor):
    estimator: Any
    estimator_: Any
    choices: tuple[str, ...] = ()  # the attributes that the first rows decide, and that are saved

    def _choose(
        self, data: Replay, parameters: Parameters, train_inner: Callable[..., None]
    ) -> None:
        """Set `choices` and `estimator_`. `train_inner(model, data)` makes a model learn."""
        raise NotImplementedError

    def _convert(self, X: object) -> Source:
        """X, as the classifier inside takes it."""
        return self._read(X)

    def _replay(
        self, X: object, y: object, weights: object, feature_names: Iterable[Column] | None
    ) -> Replay:
        if self._cloned:
            interop().warn_about_a_column(y)
        names = None if feature_names is None else list(feature_names)
        return replay(partial(self._read, feature_names=names), X, y, weights)

    def _inner_parameters(self) -> dict[str, object]:
        """The parameters that the classifier inside should have."""
        return unfitted(self.estimator).get_params(deep=False)

    def _new_inner(self) -> Any:
        if not isinstance(self.estimator, (Classifier, Wrapper)):
            raise ValueError(f"estimator must be a purenb classifier, not {show(self.estimator)}")
        return type(self.estimator)(**self._inner_parameters())

    # Learning.

    def fit(
        self,
        X: object,
        y: object,
        sample_weight: object = None,
        *,
        feature_names: Iterable[Column] | None = None,
    ) -> Self:
        return self._start(self._replay(X, y, sample_weight, feature_names), "fit")

    def partial_fit(
        self,
        X: object,
        y: object,
        classes: object = None,
        sample_weight: object = None,
        *,
        feature_names: Iterable[Column] | None = None,
    ) -> Self:
        with self._lock():
            if self.__sklearn_is_fitted__():
                write(self._planned(self._read(X, feature_names), y, classes, sample_weight))
                return self
            data = self._replay(X, y, sample_weight, feature_names)
            if len(data.sample.rows) < FEWEST_FIRST_ROWS or len(set(data.sample.labels)) < 2:
                raise ValueError(
                    f"the first rows decide {self.choices[0]}, so the first partial_fit needs "
                    f"at least {FEWEST_FIRST_ROWS} rows and 2 classes; hundreds of rows are better"
                )
            return self._start(data, "partial_fit", classes=classes)

    def _planned(self, X: Source, y: object, classes: object, weights: object) -> Writes:
        self.estimator_.set_params(**self._inner_parameters())
        writes: Writes = self.estimator_._planned(X, y, classes, weights)
        return writes

    def _start(self, data: Replay, method: str, **options: object) -> Self:
        """A copy does the work, so that a failure changes nothing."""

        def train_inner(model: Estimator, rows: Replay) -> None:
            model._cloned = self._cloned
            train(model, rows, method, **options)

        new = copy(self)
        new._choose(data, self._parameters(), train_inner)
        write([(vars(self), vars(new))])
        return self

    def merge(self, other: Self) -> Self:
        """A new model with the counts of both. They must be copies of one fitted model."""
        self._check_type(other)
        if getattr(self, name := self.choices[0]) != getattr(other, name):
            raise ValueError(f"the models differ in {name}; use partial_fit on one of them")
        merged = copy(self)
        merged.estimator_ = self.estimator_.merge(other.estimator_)
        return merged

    # Predicting.

    def _apply(self, formula: Callable[[Vector], T], X: object) -> list[T]:
        results: list[T] = self.estimator_._apply(formula, self._convert(X))
        return results

    def explain(self, row: object, *, lang: str = "en") -> Explanation:
        return self.estimator_.explain(row, lang=lang)  # type: ignore[no-any-return]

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
        learned: Learned = self.estimator_.learned_
        return learned


def unfitted(model: Estimator) -> Estimator:
    """A new model with the same parameters. Any model inside it is new too."""
    parameters = model.get_params(deep=False)
    if "estimator" in parameters:
        parameters["estimator"] = unfitted(parameters["estimator"])
    return type(model)(**parameters)


def train(model: Any, data: Replay, method: str = "fit", **options: object) -> None:
    """A wrapper takes the rows as they are, so that they are not sampled and stored again."""
    if isinstance(model, Wrapper):
        model._start(data, method, **options)
    else:
        data.teach(getattr(model, method), **options)
