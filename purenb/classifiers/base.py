"""What every classifier does: add rows to a likelihood, then apply Bayes' theorem.

A classifier supplies its constructor, `_likelihood`, `_checked` and its fitted attributes.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import RowError, show
from ..inputs.cells import listed, plain
from ..inputs.labels import by_class, declared_classes, in_step, sorted_classes
from ..inputs.parameters import SHAPE_THE_STATISTICS, Parameters, check_same, checked
from ..inputs.rows import Columns, as_table, chunks, dense, fixed_columns, is_array, read
from ..inputs.source import Source
from ..jsonvalues import JSON
from ..likelihoods.base import Column, Label, Likelihood, Row, WeightedColumn
from ..maths.bayes import log_posterior, log_probability, posterior_from_logs
from ..maths.decision import most_probable
from ..maths.estimation import size
from ..maths.vectors import Vector, Weights
from .estimates import Estimates, given_prior
from .estimator import Estimator, interop
from .gaps import samples
from .rounding import correct_rounding
from .rows import Checked as Checked
from .rows import RowCheck
from .settings import settings_of
from .training import Training

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..explain import Explanation, Summary

T = TypeVar("T")
SCORED_AT_ONCE = 250  # rows; few enough to stay in the processor's cache


def fitted(compute: Callable[[Any], T], what: str = "numbers") -> T:
    """A fitted attribute: computed on first use, and an array if the model deals in arrays."""

    def get(self: Classifier) -> object:
        cache, name = self.estimates_.cache, compute.__name__
        if name not in cache:
            cache[name] = self._output(compute(self), what)
        return cache[name]

    return property(get, doc=compute.__doc__)  # type: ignore[return-value]


class Classifier(Estimator):
    row_form = "cells"  # what a row of X is: "cells", "counts" of words, or one "text"
    _training: Training | None = None

    def _likelihood(self, parameters: Parameters, columns: Columns | None) -> Likelihood:
        """A likelihood that has learned nothing yet."""
        raise NotImplementedError

    def _checked(self, training: Training, chunk: Row, source: Source, learning: bool) -> Checked:
        """A chunk of X, as rows that the likelihood takes. This one is only for prediction."""
        cache = self.estimates_.cache
        if "check" not in cache:
            cache["check"] = RowCheck(
                self.estimates_.likelihood.owners(),
                self._codes(),
                training.parameters.get("ngrams", 1),
            )
        check: RowCheck = cache["check"]
        return check(self._dense(training, chunk, source))

    # Learning.

    def fit(
        self,
        X: object,
        y: object,
        sample_weight: object = None,
        *,
        feature_names: Iterable[Column] | None = None,
    ) -> Self:
        """Learn from these rows alone. `feature_names` names the cells of sequence rows."""
        training = self._learn(self._read(X, feature_names), y, sample_weight, None, None)
        if not any(training.counts.values()):
            raise ValueError("every sample_weight is zero, so there is nothing to learn")
        self._finish(training)
        training.estimates = training.estimate()
        self._training = training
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

        A fault that more rows could mend, such as a singular covariance, fails only at prediction.
        """
        known = self._training
        declared = None if classes is None else declared_classes(classes)
        if known and known.closed:
            if declared not in (None, known.classes):
                raise ValueError(f"classes={show(declared)} was {show(known.classes)} before")
            declared = known.classes
        elif known and declared is not None and (left_out := known.counts.keys() - declared):
            raise ValueError(f"classes leaves out {show(left_out.pop())}, which has been learned")
        batch = self._learn(self._read(X, feature_names), y, sample_weight, known, declared)
        if known:
            known.continue_with(batch)
        else:
            self._training = batch
        return self

    def merge(self, other: Self) -> Self:
        """A new model, equal to one that learned the rows of both."""
        if type(other) is not type(self):
            raise ValueError(f"a {type(self).__name__} cannot merge with {show(other)}")
        mine, theirs = self.training_, other.training_
        a, b = ({**t.parameters, "smoothing_cap": t.settings.smoothing_cap} for t in (mine, theirs))
        check_same(a, b, mine.parameters, "differs between the models")
        if bool(mine.columns) != bool(theirs.columns):
            raise ValueError("only one of the two models learned from mappings")
        if (
            mine.columns
            and mine.names != theirs.names
            and (fault := mine.columns.mismatch(theirs.names))
        ):
            raise ValueError(f"the other model does not match: {fault}")
        merged = type(self)(**checked(mine.parameters))
        both, merged._cloned = merged.restart(mine.columns), self._cloned
        both.merge(mine)
        both.merge(theirs)
        both.closed, both.origin = mine.closed and theirs.closed, dict(mine.origin)
        return merged

    def restart(self, columns: Columns | None) -> Training:
        """Forget everything. Return the new, empty training, for `merge` or `load` to fill."""
        self._training = self._begin(self._parameters(), columns, None)
        return self._training

    def _learn(
        self,
        source: Source,
        y: object,
        sample_weight: object,
        known: Training | None,
        classes: list[Label] | None,
    ) -> Training:
        """The statistics of these rows. They are kept apart, so that a failure changes nothing."""
        parameters, batch = self._parameters(), None
        if self._cloned:
            interop().warn_about_a_column(y)
        if known and known.parameters is not parameters:
            complaint = "has changed; call fit instead"
            check_same(known.parameters, parameters, SHAPE_THE_STATISTICS, complaint)
        for start, chunk, labels, weights in in_step(source.rows, y, sample_weight):
            try:
                if batch is None:
                    names, form = source.names, self.row_form
                    columns = known.columns if known else fixed_columns(chunk[0], names, form)
                    batch = self._begin(parameters, columns, known)
                rows, gaps = self._checked(batch, chunk, source, learning=True)
                for label, group, group_weights in by_class(rows, labels, weights):
                    if classes is not None and label not in classes:
                        cause = f"the label {show(label)} is not among classes={show(classes)}"
                        raise RowError(cause, labels.index(label))
                    by_column = self._samples(batch, group, group_weights, gaps)
                    try:
                        batch.likelihood.add(label, by_column)
                    except OverflowError:
                        self._check_limit(batch, rows, every_cell=True)
                        raise
                    batch.counts[label] = batch.counts.get(label, 0) + size(group, group_weights)
                # A tiny weight could hide a huge value in the statistics.
                self._check_limit(batch, rows, every_cell=weights is not None)
                if weights and self._cloned:  # scikit-learn expects a class even for weight 0
                    batch.counts = {**dict.fromkeys(map(plain, labels), 0), **batch.counts}
            except RowError as error:
                error.row += start
                raise
        assert batch  # `in_step` refuses an empty X
        batch.from_arrays = source.is_array or is_array(y)
        if classes is not None:
            given_prior(parameters, classes)  # fails if it does not fit these classes
            batch.counts, batch.closed = {c: batch.counts.get(c, 0) for c in classes}, True
        elif not known:
            sorted_classes(batch.counts)  # fails if the labels are of mixed types
        return batch

    def _begin(
        self, parameters: Parameters, columns: Columns | None, known: Training | None
    ) -> Training:
        """An empty training, for rows that will be added to `known`."""
        if known and known.parameters is parameters:
            settings = known.settings
        else:
            settings = settings_of(parameters, columns, of_words=self.row_form != "cells")
        return Training(parameters, settings, columns, self._likelihood(parameters, columns))

    def _samples(
        self, training: Training, rows: Sequence[Row], weights: Weights, gaps: Sequence[int]
    ) -> Sequence[WeightedColumn]:
        return samples(rows, weights, gaps)

    def _check_limit(self, training: Training, rows: Sequence[Row], every_cell: bool) -> None:
        """Refuse a number too large to learn from, if `_checked` has left that until now."""

    def _codes(self) -> Collection[Column]:
        """The columns of categories that must be numbers."""
        return ()

    def _finish(self, training: Training) -> None:
        """Decide anything that had to wait for the last row of `fit`."""

    def _read(self, X: object, feature_names: Iterable[Column] | None = None) -> Source:
        return read(X, feature_names, texts=self.row_form == "text")

    def _dense(self, training: Training, chunk: Row, source: Source) -> Sequence[Row]:
        """Each row as a sequence, in the order of the model's columns."""
        assert training.columns
        return dense(chunk, source.names, training.columns, type(self).__name__)

    # Predicting.

    def predict(self, X: object) -> list[Label]:
        """式24: the most probable class of each row. A tie goes to the first class."""
        classes = self.estimates_.classes
        return self._output([classes[k] for k in self._apply(most_probable, X)], "labels", X)

    def predict_proba(self, X: object) -> list[list[float]]:
        """式21: P(c|x) for each row, in the order of `classes_`."""
        return self._output(self._apply(posterior_from_logs, X), "numbers", X)

    def predict_log_proba(self, X: object) -> list[list[float]]:
        """ln P(c|x) for each row."""
        return self._output(self._apply(log_posterior, X), "numbers", X)

    def predict_joint_log_proba(self, X: object) -> list[list[float]]:
        """ln P(c) + ln P(x|c) for each row."""
        return self._output(self._apply(list, X, correct=False), "numbers", X)

    def _apply(self, formula: Callable[[Vector], T], X: object, correct: bool = True) -> list[T]:
        """The formula of each row's log joints. `correct` first repairs their rounding errors."""
        estimates, training, source = self.estimates_, self.training_, self._read(X)
        results: list[T] = []
        for chunk in chunks(source.rows, SCORED_AT_ONCE):
            try:
                rows, gaps = self._checked(training, chunk, source, learning=False)
                joints = list(estimates.log_joints(rows, gaps))
                if correct:
                    correct_rounding(estimates, rows, joints)
            except RowError as error:
                error.row += len(results)
                raise
            results += map(formula, joints)
        if not results:
            raise ValueError("X has no rows")
        return results

    def _output(self, values: T, what: str, X: object = None) -> T:
        """Lists in, lists out; arrays in, arrays out."""
        if self._cloned or self.training_.from_arrays or is_array(X):
            values = interop().to_array(values, what, self.training_.classes)
        return values

    # Showing the working.

    def explain(self, row: object, *, lang: str = "en") -> Explanation:
        """The working for one row, as a textbook lays it out."""
        from ..explain.explanation import explanation
        from ..pictures.bars import evidence_picture

        X, estimates = as_table(row), self.estimates_
        source = self._read(X)
        [x], _ = self._checked(self.training_, list(source.rows), source, learning=False)
        [joint] = listed(self.predict_joint_log_proba(X))
        working = explanation(
            type(self).__name__,
            estimates,
            estimates.known_cells.evidence(x),
            joint,
            lang,
            evidence_picture,
        )
        try:
            [posterior], [logs] = listed(self.predict_proba(X)), listed(self.predict_log_proba(X))
        except RowError:  # the row has passed its checks, so every class must rule it out
            return working
        return working.decided(posterior, logs, estimates.classes[most_probable(logs)])

    def summary(self, *, lang: str = "en") -> Summary:
        """The model's probability tables and its most telling features."""
        from ..explain import summarise

        return summarise(self, lang=lang)

    # What has been learned.

    @property
    def training_(self) -> Training:
        if self._training is None:
            raise self._not_fitted()
        return self._training

    @property
    def estimates_(self) -> Estimates:
        training = self.training_
        if training.estimates is None:
            if not any(training.counts.values()):
                raise self._not_fitted()
            training.estimates = training.estimate()
        return training.estimates

    def __sklearn_is_fitted__(self) -> bool:
        return self._training is not None

    @property
    def classes_(self) -> list[Label]:
        return self._output(self.training_.classes, "labels")

    @property
    def class_count_(self) -> list[float]:
        training = self.training_
        return self._output([float(training.counts[c]) for c in training.classes], "numbers")

    @fitted
    def class_prior_(self) -> list[float]:
        return list(self.estimates_.prior)

    @fitted
    def class_log_prior_(self) -> list[float]:
        return list(map(log_probability, self.estimates_.prior))

    def _features(self) -> Sequence[Column]:
        """The columns or words that the fitted attributes run over."""
        return self.training_.names

    @property
    def n_features_in_(self) -> int:
        return len(self._features())

    @property
    def feature_names_in_(self) -> list[Column]:
        if isinstance(self._features(), range):
            raise AttributeError("feature_names_in_: the columns have no names")
        return self._output(list(self._features()), "names")

    @property
    def cell_types_(self) -> dict[Column, str]:
        """{column: "numbers", "categories" or "text"}, for a model whose rows are cells."""
        return {name: each.takes for name, each in self.estimates_.likelihood.owners().items()}

    @property
    def origin_(self) -> dict[str, JSON]:
        """Plain JSON values about where the rows came from. They are saved with the model."""
        return self.training_.origin
