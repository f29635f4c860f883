"""What every classifier does: take the statistics of its rows, estimate, apply Bayes' theorem.

A classifier supplies its constructor, `_likelihood`, `_cells` and its fitted attributes.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import RowError, rows_from, show
from ..inputs.cells import listed
from ..inputs.labels import (
    Chunk,
    by_class,
    declared_classes,
    in_step,
    sorted_classes,
)
from ..inputs.parameters import SHAPE_THE_STATISTICS, check_same, checked, smoothing_cap
from ..inputs.rows import as_table, chunks, dense, fixed_columns, is_array
from ..inputs.source import CHUNK_CELLS, Source
from ..inputs.spellings import check_cells, check_labels
from ..likelihoods.base import Column, Label, Likelihood, Row
from ..likelihoods.product import without_missing
from ..maths.bayes import log_probability
from ..maths.decision import most_probable
from ..maths.estimation import size
from ..maths.vectors import Vector
from .estimates import Estimates, given_prior
from .estimator import interop
from .learned import Learned, Writes, added, merged, total, write
from .predictor import Predictor, settle_ties

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..explain import Explanation

T = TypeVar("T")
SCORED_AT_ONCE = 250  # rows; few enough to stay in the processor's cache


def fitted(compute: Callable[[Any], T], what: str = "numbers") -> T:
    """A fitted attribute: computed on first use, and an array if the model returns arrays."""

    def get(self: Classifier) -> object:
        cache, name = self.estimates_.cache, compute.__name__
        if name not in cache:
            cache[name] = self._output(compute(self), what)
        return cache[name]

    return property(get, doc=compute.__doc__)  # type: ignore[return-value]


class Classifier(Predictor):
    row_form = "cells"
    _cell_type = "numbers"
    _chunk_cells = CHUNK_CELLS
    _learned: Learned | None = None
    _estimates: Estimates | None = None  # made on first use, and dropped when more is learned

    def _likelihood(self, learned: Learned) -> Likelihood[Any, Any]:
        raise NotImplementedError

    def _cells(self, learned: Learned, rows: Row, source: Source, learning: bool) -> Sequence[Any]:
        """Some rows of X, checked, in the form that the likelihood takes."""
        raise NotImplementedError

    def _estimate(self, learned: Learned) -> Estimates:
        return Estimates(learned, self._likelihood(learned), discrete=True, uses_prior=True)

    def _check(self, learned: Learned) -> None:
        """Refuse, at the end of `fit`, a model that would be of no use."""

    # A table of mixed columns needs these three, since it learns the kinds of its columns too.

    def _prepared(self, batch: Learned, known: Learned, chunk: Chunk, source: Source) -> Learned:
        """The batch, ready to take this chunk."""
        return batch

    def _aligned(self, a: Learned, b: Learned) -> Learned:
        """`a`, with its statistics in a form that those of `b` can be added to."""
        return a

    def _final(self, learned: Learned) -> Learned:
        """Decide what is still undecided, as if training ended now."""
        return learned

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
        nothing = Learned(self._parameters(), None, {}, {}, origin={})
        learned = self._batch(nothing, self._read(X, feature_names), y, sample_weight)
        if not learned.by_class:
            raise ValueError("every sample_weight is zero, so there is nothing to learn")
        learned = self._final(learned._replace(overall=total(learned.by_class.values())))
        self._check(learned)
        return self._become(learned, [], self._estimate(learned))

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
        with self._lock():
            write(self._planned(self._read(X, feature_names), y, classes, sample_weight))
        return self

    def _planned(self, X: Source, y: object, classes: object, weights: object) -> Writes:
        """The changes that learning these rows would make. Nothing is changed yet."""
        parameters = self._parameters()
        known = self._learned or Learned(parameters, None, {}, {}, origin={})
        if parameters != known.parameters:
            complaint = "has changed; call fit instead"
            check_same(known.parameters, parameters, SHAPE_THE_STATISTICS, complaint)
            known = known._replace(parameters=parameters)
        if classes is not None:
            known = with_classes(known, declared_classes(classes))
        batch = self._batch(known, X, y, weights)
        if known.origin.get("case") in ("", "fold"):  # the first rows came from a file
            check_labels(batch.class_counts.keys() - known.class_counts, known.classes)
        writes: Writes = []
        learned = self._together(known, batch, writes)
        return [*writes, (vars(self), {"_learned": learned, "_estimates": None})]

    def merge(self, other: Self) -> Self:
        """A new model, equal to one that learned the rows of both."""
        self._check_type(other)
        a, b = self.learned_, other.learned_
        settings = [{**p, "smoothing_cap": smoothing_cap(p)} for p in (a.parameters, b.parameters)]
        check_same(settings[0], settings[1], a.parameters, "differs between the models")
        if bool(a.columns) != bool(b.columns):
            raise ValueError("only one of the two models learned from mappings")
        if a.columns and a.names != b.names and (fault := a.columns.mismatch(b.names)):
            raise ValueError(f"the other model does not match: {fault}")
        both = type(self)(**checked(a.parameters))
        both._cloned = self._cloned
        b = b._replace(columns=a.columns, closed=a.closed and b.closed, origin=dict(a.origin))
        writes: Writes = []
        return both._become(self._together(a.copy(), b, writes), writes)

    def _batch(self, known: Learned, source: Source, y: object, weights: object) -> Learned:
        """The statistics of these rows alone, class by class. `known` is left as it is."""
        if self._cloned:
            interop().warn_about_a_column(y)
        arrays = source.is_array or is_array(y)
        batch = known._replace(class_counts={}, by_class={}, overall=None, arrays=arrays)
        for chunk in in_step(source.rows, y, weights, self._chunk_cells):
            with rows_from(chunk.start):
                if not (chunk.start or known.by_class or known.columns):  # the very first row
                    columns = fixed_columns(chunk.rows[0], source.names, self.row_form)
                    batch = batch._replace(columns=columns)
                batch = self._prepared(batch, known, chunk, source)
                self._add(batch, known, chunk, source)
        return batch

    def _add(self, batch: Learned, known: Learned, chunk: Chunk, source: Source) -> None:
        """Add the statistics of a chunk to the batch."""
        likelihood, counts = self._likelihood(batch), batch.class_counts
        rows = self._cells(batch, chunk.rows, source, learning=True)
        for c, (group, weights) in by_class(rows, chunk.labels, chunk.weights).items():
            if known.closed and c not in known.class_counts:
                cause = f"the label {show(c)} is not among classes={show(known.classes)}"
                raise RowError(cause, chunk.labels.index(c))
            counts[c] = counts.get(c, 0) + size(group, weights)
            more = likelihood.statistics(*without_missing(group, weights))
            batch.by_class[c] = added(batch.by_class[c], more) if c in batch.by_class else more
        if chunk.weights and self._cloned and not known.closed:
            counts.update(dict.fromkeys({*chunk.labels} - counts.keys(), 0))  # as in scikit-learn

    def _together(self, a: Learned, b: Learned, writes: Writes) -> Learned:
        """Add the statistics of `b` to those of `a`, by `writes`. Other fields come from `b`."""
        a, b = self._aligned(a, b), self._aligned(b, a)
        if not b.class_counts.keys() <= a.class_counts.keys():
            sorted_classes({*a.class_counts, *b.class_counts})  # fails if their types are mixed
        trees = list(b.by_class.values())
        overall = b.overall or (trees[0] if len(trees) == 1 else total(trees))
        return b._replace(
            class_counts=merged(a.class_counts, b.class_counts, writes),
            by_class=merged(a.by_class, b.by_class, writes),
            overall=merged(a.overall, overall, writes) if trees else a.overall,
            arrays=a.arrays or b.arrays,
        )

    def _become(self, learned: Learned, writes: Writes, estimates: Estimates | None = None) -> Self:
        """The one step in which a model changes."""
        write([*writes, (vars(self), {"_learned": learned, "_estimates": estimates})])
        return self

    def _dense(self, learned: Learned, rows: Row, source: Source) -> Sequence[Row]:
        """Each row as a sequence, in the order of the model's columns."""
        assert learned.columns
        rows = dense(rows, source.names, learned.columns, type(self).__name__)
        if "features" in learned.origin and not source.again:  # it learned from a file
            keep_case = learned.origin.get("case") == "keep"
            check_cells(rows, learned.names, self._categories_seen(), keep_case)
        return rows

    def _categories_seen(self) -> Mapping[Column, Collection[Hashable]]:
        return {}

    # Predicting.

    def predict_joint_log_proba(self, X: object) -> list[list[float]]:
        """ln P(c) + ln P(x|c) for each row."""
        return self._output(self._apply(list, X, ties=False), "numbers", X)

    def _apply(self, formula: Callable[[Vector], T], X: object, ties: bool = True) -> list[T]:
        estimates, source = self.estimates_, self._read(X)
        results: list[T] = []
        for chunk in chunks(source.rows, most_rows=SCORED_AT_ONCE):
            try:
                rows = self._cells(estimates.learned, chunk, source, learning=False)
                joints = estimates.log_joints(rows)
                if ties:
                    settle_ties(joints)
            except RowError as error:
                error.row += len(results)
                raise
            results += map(formula, joints)
        if not results:
            raise ValueError("X has no rows")
        return results

    def explain(self, row: object, *, lang: str = "en") -> Explanation:
        """The working for one row, as a textbook lays it out."""
        from ..explain.explanation import explanation
        from ..pictures.bars import evidence_picture

        X, estimates = as_table(row), self.estimates_
        source = self._read(X)
        [x] = self._cells(estimates.learned, list(source.rows), source, learning=False)
        [joint] = self._apply(list, X, ties=False)
        working = explanation(self, x, joint, lang, evidence_picture)
        try:
            [posterior], [logs] = listed(self.predict_proba(X)), listed(self.predict_log_proba(X))
        except RowError:  # the row has passed its checks, so every class must rule it out
            if max(joint) > -inf:
                raise
            return working
        return working.decided(posterior, logs, estimates.classes[most_probable(logs)])

    # What has been learned.

    @property
    def learned_(self) -> Learned:
        if self._learned is None:
            raise self._not_fitted()
        return self._learned

    @property
    def estimates_(self) -> Estimates:
        if (estimates := self._estimates) is None:
            if not self.learned_.by_class:
                raise self._not_fitted()
            with self._lock():
                self._estimates = estimates = self._estimate(self._final(self.learned_))
        return estimates

    @property
    def likelihood_(self) -> Likelihood[Any, Any]:
        return self._likelihood(self.learned_)

    def to_save(self) -> Learned:
        return self._final(self.learned_)

    def restore(self, learned: Learned) -> Self:
        return self._become(learned, [])

    def __copy__(self) -> Self:
        """Learning changes the statistics in place, so a copy must have its own."""
        new = object.__new__(type(self))
        vars(new).update(self.__getstate__(), _learned=self._learned and self._learned.copy())
        return new

    def __getstate__(self) -> dict[str, object]:
        return {**super().__getstate__(), "_estimates": None}

    @property
    def class_count_(self) -> list[float]:
        counts = self.learned_.class_counts
        return self._output([float(counts[c]) for c in self.learned_.classes], "numbers")

    @fitted
    def class_prior_(self) -> list[float]:
        return list(self.estimates_.prior)

    @fitted
    def class_log_prior_(self) -> list[float]:
        return list(map(log_probability, self.estimates_.prior))

    def _features(self) -> Sequence[Column]:
        """The columns or words that the fitted attributes run over."""
        return self.learned_.names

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
        return dict.fromkeys(self.learned_.names, self._cell_type)

    @property
    def origin_(self) -> dict[str, Any]:
        """Plain JSON values about where the rows came from. They are saved with the model."""
        return self.learned_.origin


def with_classes(known: Learned, classes: list[Label]) -> Learned:
    """`known`, with its list of classes fixed."""
    if known.closed and classes != known.classes:
        raise ValueError(f"classes={show(classes)} was {show(known.classes)} before")
    if left_out := known.class_counts.keys() - classes:
        raise ValueError(f"classes leaves out {show(left_out.pop())}, which has been learned")
    given_prior(known.parameters, classes)  # fails if it does not fit these classes
    counts = {c: known.class_counts.get(c, 0) for c in classes}
    return known._replace(class_counts=counts, closed=True)
