"""The methods that every classifier and every wrapper has: `fit`, `predict` and the like."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from ..errors import RowError, show
from ..inputs.examples import Examples, examples
from ..inputs.labels import declared_classes
from ..inputs.rows import as_table, chunks, is_array, read
from ..inputs.source import Chunk
from ..likelihoods.base import Column, Label
from ..maths.bayes import log_posterior, posterior_from_logs
from ..maths.decision import most_probable
from ..maths.vectors import Vector
from .estimator import Estimator, interop
from .learned import Learned, Writes, write

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..explain import Explanation

T = TypeVar("T")
Scores = Callable[[Chunk], Sequence[Vector]]
SCORED_AT_ONCE = 250  # rows; few enough to stay in the processor's cache


class Predictor(Estimator):
    if TYPE_CHECKING:  # what each subclass supplies

        @property
        def learned_(self) -> Learned: ...
        @property
        def row_form(self) -> str:
            """A row is "cells", "counts" of words, or one "text"."""

        def _plan_fit(self, data: Examples) -> Writes:
            """The changes that `fit` would make. Nothing is changed yet."""

        def _plan_partial_fit(self, data: Examples, classes: list[Label] | None) -> Writes: ...
        def _scores(self, chunk: Chunk) -> Sequence[Vector]:
            """For each row, ln P(c, x) in each class, plus any constant."""

        def _log_joints(self, chunk: Chunk) -> Sequence[Vector]: ...
        def _explain(self, one_row: Chunk, lang: str) -> Explanation: ...
        def merge(self, other: Self) -> Self: ...
        @property
        def cell_types_(self) -> dict[Column, str]: ...

    # Learning.

    def fit(
        self,
        X: object,
        y: object,
        sample_weight: object = None,
        *,
        feature_names: Iterable[Column] | None = None,
    ) -> Self:
        """Forget earlier rows, and learn these. `feature_names` names the cells of a row."""
        write(self._plan_fit(self._examples(X, y, sample_weight, feature_names)))
        return self

    def partial_fit(
        self,
        X: object,
        y: object,
        classes: object = None,
        sample_weight: object = None,
        *,
        feature_names: Iterable[Column] | None = None,
    ) -> Self:
        """Learn from these rows too. New labels become classes, unless `classes` lists them all.

        A fault that more rows could fix, such as a singular covariance, fails only at prediction.
        """
        data = self._examples(X, y, sample_weight, feature_names)
        declared = None if classes is None else declared_classes(classes)
        with self._lock():
            write(self._plan_partial_fit(data, declared))
        return self

    def _examples(
        self, X: object, y: object, weights: object, feature_names: Iterable[Column] | None
    ) -> Examples:
        if self._cloned:
            interop().warn_about_a_column(y)
        names = None if feature_names is None else list(feature_names)
        return examples(partial(read, X, names, self.row_form == "text"), X, y, weights)

    def _check_type(self, other: object) -> None:
        if type(other) is not type(self):
            raise ValueError(f"a {type(self).__name__} cannot merge with {show(other)}")

    # Predicting.

    def _apply(self, formula: Callable[[Vector], T], scores: Scores, X: object) -> list[T]:
        """Apply `formula` to each row's scores."""
        results: list[T] = []
        for chunk in chunks(read(X, None, self.row_form == "text"), most_rows=SCORED_AT_ONCE):
            try:
                results += map(formula, scores(chunk))
            except RowError as error:  # as `numbered` does, but faster for a single row
                error.row = chunk.numbers[error.row]
                raise
        return results

    def predict(self, X: object) -> list[Label]:
        """式24: the most probable class of each row. A tie goes to the first class."""
        best, classes = self._apply(most_probable, self._scores, X), self.learned_.classes
        return self._output([classes[k] for k in best], "labels", X)

    def predict_proba(self, X: object) -> list[list[float]]:
        """式21: P(c|x) for each row, in the order of `classes_`."""
        return self._output(self._apply(posterior_from_logs, self._scores, X), "numbers", X)

    def predict_log_proba(self, X: object) -> list[list[float]]:
        """ln P(c|x) for each row."""
        return self._output(self._apply(log_posterior, self._scores, X), "numbers", X)

    def explain(self, row: object, *, lang: str = "en") -> Explanation:
        """Each step of the calculation for one row, as a textbook lays it out."""
        [one_row] = chunks(read(as_table(row), None, self.row_form == "text"))
        return self._explain(one_row, lang)

    def _output(self, values: T, what: str, X: object = None) -> T:
        """Lists in, lists out; arrays in, arrays out."""
        if self._cloned or self.learned_.arrays or is_array(X):
            values = interop().to_array(values, what, self.learned_.classes)
        return values

    @property
    def classes_(self) -> list[Label]:
        return self._output(self.learned_.classes, "labels")
