"""What every classifier does: learn statistics chunk by chunk, then apply Bayes' theorem.

A classifier supplies three steps: `_statistics` (empty ones), `_rows` (a chunk, checked) and
`_likelihood` (the estimate of P(x|c)).
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from itertools import repeat
from math import inf
from operator import is_
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import RowError, show
from ..inputs import parameters
from ..inputs.labels import by_class, declared_classes, in_step, sorted_classes
from ..inputs.parameters import Settings
from ..inputs.rows import Columns, Source, chunks, columns_of, dense, is_array, read
from ..maths.bayes import log_posterior, log_probability, posterior_from_logs
from ..maths.decision import most_probable
from ..maths.vectors import Label
from .estimator import Estimator, interop
from .precision import is_clear, refine
from .training import Density, Estimates, Likelihood, Training

if TYPE_CHECKING:
    from ..explain import Explanation, Summary

Model = TypeVar("Model", bound="Classifier")


def fitted(compute: Callable[[Any], Any]) -> Any:
    """A fitted attribute: computed on first use, and an array if the model deals in arrays."""

    @wraps(compute)
    def get(self: Classifier) -> Any:
        known, name = self._estimates().attributes, compute.__name__
        if name not in known:
            known[name] = self._output(compute(self), "tables" if name in self._ragged else name)
        return known[name]

    return property(get)


class Classifier(Estimator):
    _training: Training | None = None
    _checked: tuple[list[Any], Settings] | None = None  # parameters, and their checked form
    _flat = False  # a row is a single value
    _ragged: tuple[str, ...] = ()  # the attributes that hold a table for each column
    _counting: tuple[str, ...] = ()  # the parameters that shape the statistics themselves

    # The three steps.

    def _statistics(self, settings: Settings, columns: Columns | None) -> Any:
        raise NotImplementedError

    def _rows(self, training: Training, chunk: list[Any], source: Source, learning: bool) -> Any:
        raise NotImplementedError

    def _likelihood(self, training: Training, classes: list[Label]) -> Likelihood:
        raise NotImplementedError

    # Learning.

    def fit(
        self: Model,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        *,
        feature_names: Iterable[Any] | None = None,
    ) -> Model:
        """Learn from these rows alone. `feature_names` names the cells of sequence rows."""
        training = self._learn(read(X, feature_names, self._flat), y, sample_weight, None, None)
        if not training.counts:
            raise ValueError("every sample_weight is zero, so there is nothing to learn")
        self._settle(training)
        training.estimates = self._estimate(training)
        self._training = training
        return self

    def partial_fit(
        self: Model,
        X: Any,
        y: Any,
        classes: Any = None,
        sample_weight: Any = None,
        *,
        feature_names: Iterable[Any] | None = None,
    ) -> Model:
        """Learn from these rows too. New labels become classes, unless `classes` lists them all.

        Whatever more rows could mend, such as a singular covariance, fails only at prediction.
        """
        known = self._training
        declared = None if classes is None else declared_classes(classes)
        if known and known.closed:
            if declared not in (None, known.classes):
                raise ValueError(f"classes={show(declared)} was {show(known.classes)} before")
            declared = known.classes
        elif known and declared is not None and (left_out := known.counts.keys() - declared):
            raise ValueError(f"classes leaves out {show(left_out.pop())}, which has been learned")
        batch = self._learn(read(X, feature_names, self._flat), y, sample_weight, known, declared)
        if known:
            known.merge(batch)
            known.settings, known.closed = batch.settings, batch.closed
        else:
            self._training = batch
        return self

    def merge(self: Model, other: Model) -> Model:
        """A new model, equal to one that learned the rows of both."""
        if type(other) is not type(self):
            raise ValueError(f"a {type(self).__name__} cannot merge with {show(other)}")
        mine, theirs = self._trained(), other._trained()
        check_same(mine.settings, theirs.settings, mine.settings, "differs between the models")
        both = Training(mine.settings, mine.columns, self._statistics(mine.settings, mine.columns))
        both.merge(mine)
        both.merge(self._in_order(theirs, mine.columns))
        both.closed, both.origin = mine.closed and theirs.closed, dict(mine.origin)
        merged = type(self)(**parameters.checked(mine.settings))
        merged._training, merged._cloned = both, self._cloned
        return merged

    def _learn(
        self,
        source: Source,
        y: Any,
        sample_weight: Any,
        known: Training | None,
        classes: list[Label] | None,
    ) -> Training:
        """The statistics of these rows, kept apart so that a failure changes nothing."""
        settings, batch = self._settings(), None
        if self._cloned:
            interop().warn_about_a_column(y)
        if known and known.settings is not settings:
            check_same(known.settings, settings, self._counting, "has changed; call fit instead")
        for start, chunk, labels, weights in in_step(source.rows, y, sample_weight):
            try:
                batch = batch or self._begin(settings, source, chunk[0], known)
                rows = self._rows(batch, chunk, source, learning=True)
                for label, group, group_weights in by_class(rows, labels, weights):
                    if classes is not None and label not in classes:
                        cause = f"the label {show(label)} is not among classes={show(classes)}"
                        raise RowError(cause, labels.index(label))
                    batch.add(label, group, group_weights)
                self._review(batch, rows)
            except RowError as error:
                error.row += start
                raise
        assert batch  # `in_step` refuses an empty X
        batch.from_arrays = source.is_array or is_array(y)
        if classes is not None:
            batch.counts = {label: batch.counts.get(label, 0) for label in classes}
            batch.closed = True
            batch.given_prior(classes)
        if not known:
            sorted_classes(batch.counts)
        return batch

    def _settings(self) -> Settings:
        """The checked parameters. Checks are repeated only for what may have changed."""
        given = [getattr(self, name) for name in self._parameter_names]
        if self._checked and all(map(is_, given, self._checked[0])):
            return self._checked[1]
        settings = parameters.checked(self.get_params(deep=False))
        mutable = any(isinstance(value, (list, dict)) for value in settings.values())
        self._checked = None if mutable else (given, settings)
        return settings

    def _begin(
        self, settings: Settings, source: Source, first_row: Any, known: Training | None
    ) -> Training:
        columns = known.columns if known else self._columns(source, first_row)
        return Training(settings, columns, self._statistics(settings, columns))

    def _columns(self, source: Source, first_row: Any) -> Columns | None:
        return columns_of(first_row, source.names)

    def _dense(self, training: Training, chunk: list[Any], source: Source) -> Sequence[Any]:
        assert training.columns
        return dense(chunk, source.names, training.columns, type(self).__name__)

    def _review(self, batch: Training, rows: Sequence[Any]) -> None:
        """Make any check that is cheaper once these rows have been added."""

    def _settle(self, training: Training) -> None:
        """Decide whatever had to wait for the last row of `fit`."""

    def _in_order(self, training: Training, columns: Columns | None) -> Training:
        """The same training, with its columns in the given order."""
        theirs = training.columns
        if not (columns and theirs):
            if columns or theirs:
                raise ValueError("only one of the two models learned from mappings")
            return training
        if theirs.names == columns.names:
            return training
        if fault := columns.mismatch(theirs.names):
            raise ValueError(f"the other model does not match: {fault}")
        order = columns.positions_in(theirs.names)
        moved = Training(training.settings, columns, self._reordered(training.statistics, order))
        moved.counts, moved.from_arrays = training.counts, training.from_arrays
        return moved

    def _reordered(self, statistics: Any, order: list[int]) -> Any:
        """Statistics that are kept by name have no order."""
        return statistics

    # Estimating.

    def _trained(self) -> Training:
        if self._training is None:
            raise self._not_fitted()
        return self._training

    def _estimates(self) -> Estimates:
        training = self._trained()
        if training.estimates is None:
            if not any(training.counts.values()):
                raise self._not_fitted()
            training.estimates = self._estimate(training)
        return training.estimates

    def _estimate(self, training: Training) -> Estimates:
        classes = training.classes
        prior, likelihood = training.prior(classes), self._likelihood(training, classes)
        log_prior = list(map(log_probability, prior))
        if isinstance(likelihood, Density):
            log_prior = [p if training.counts[c] else -inf for p, c in zip(log_prior, classes)]
            if max(log_prior) == -inf:
                raise ValueError("the priors give probability 0 to every class that has rows")
        return Estimates(classes, prior, log_prior, likelihood, {})

    # Predicting.

    def predict(self, X: Any) -> Any:
        """式24: the most probable class of each row. A tie goes to the first class."""
        classes = self._estimates().classes
        return self._output([classes[k] for k in self._each(X, most_probable)], "labels", X)

    def predict_proba(self, X: Any) -> Any:
        """式21: P(c|x) for each row, in the order of `classes_`."""
        return self._output(self._each(X, posterior_from_logs), "scores", X)

    def predict_log_proba(self, X: Any) -> Any:
        """ln P(c|x) for each row."""
        return self._output(self._each(X, log_posterior), "scores", X)

    def predict_joint_log_proba(self, X: Any) -> Any:
        """ln P(c) + ln P(x|c) for each row."""
        return self._output(self._each(X, None), "scores", X)

    def explain(self, row: Any) -> Explanation:
        """The working for one row, as a textbook lays it out."""
        from ..explain import explain

        return explain(self, row)

    def summary(self) -> Summary:
        """The model's probability tables and its most telling features."""
        from ..explain import summarise

        return summarise(self)

    def _each(self, X: Any, finish: Callable[[list[float]], Any] | None) -> list[Any]:
        """`finish` of each row's log joints, or with None the log joints themselves."""
        estimates, training = self._estimates(), self._trained()
        log_joint, log_prior = estimates.likelihood.log_joint, estimates.log_prior
        source = read(X, None, self._flat)
        results: list[Any] = []
        for chunk in chunks(source.rows):
            try:
                rows = self._rows(training, chunk, source, learning=False)
            except RowError as error:
                error.row += len(results)
                raise
            joints = map(log_joint, repeat(log_prior), rows)
            if finish is None:
                results += joints
                continue
            try:
                for x, joint in zip(rows, joints):
                    results.append(
                        finish(joint if is_clear(joint) else refine(estimates, x, joint))
                    )
            except RowError as error:
                error.row = len(results)
                raise
        if not results:
            raise ValueError("X has no rows")
        return results

    def _output(self, values: Any, what: str, X: Any = None) -> Any:
        """Lists in, lists out."""
        if self._cloned or self._trained().from_arrays or is_array(X):
            return interop().to_array(values, what, self._trained().classes)
        return values

    # Fitted attributes.

    def __sklearn_is_fitted__(self) -> bool:
        return self._training is not None

    @property
    def classes_(self) -> Any:
        return self._output(self._trained().classes, "labels")

    @property
    def class_count_(self) -> Any:
        training = self._trained()
        return self._output([float(training.counts[c]) for c in training.classes], "class_count_")

    @fitted
    def class_prior_(self) -> Any:
        return list(self._estimates().prior)

    @fitted
    def class_log_prior_(self) -> Any:
        return list(map(log_probability, self._estimates().prior))

    def _features(self) -> Sequence[Any]:
        """The columns or words that the fitted attributes run over."""
        return self._trained().names

    @property
    def n_features_in_(self) -> int:
        return len(self._features())

    @property
    def feature_names_in_(self) -> Any:
        if isinstance(self._features(), range):
            raise AttributeError("feature_names_in_: the columns have no names")
        return self._output(list(self._features()), "names")

    @property
    def origin_(self) -> dict[str, Any]:
        """Plain JSON values about where the rows came from. They are saved with the model."""
        return self._trained().origin


def check_same(a: Settings, b: Settings, names: Iterable[str], complaint: str) -> None:
    for name in names:
        if a[name] != b[name]:
            raise ValueError(f"{name} ({show(a[name])}, then {show(b[name])}) {complaint}")
