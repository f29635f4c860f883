"""What every classifier does: take the statistics of its rows, estimate, apply Bayes' theorem.

A classifier supplies its constructor, `_likelihood`, `_cells` and its fitted attributes.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING, Any

from ..errors import RowError, numbered, show
from ..inputs.examples import Examples
from ..inputs.labels import by_class, sorted_classes
from ..inputs.parameters import SHAPE_THE_STATISTICS, check_same, checked, smoothing_cap
from ..inputs.rows import dense, fixed_columns
from ..inputs.source import CHUNK_CELLS, Chunk
from ..inputs.spellings import check_cells, check_label
from ..likelihoods.base import Column, Label, Likelihood, Row
from ..likelihoods.product import without_missing
from ..maths.bayes import log_posterior, log_probability, posterior_from_logs
from ..maths.decision import most_probable
from ..maths.estimation import size
from .estimates import Estimates, given_prior
from .learned import Learned, Writes, added, merged, total, write
from .predictor import Predictor, T
from .ties import settled_rows

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..explain import Explanation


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

    def _cells(self, learned: Learned, chunk: Chunk) -> Sequence[Any]:
        """The rows of the chunk, checked, in the form that the likelihood takes."""
        raise NotImplementedError

    def _estimate(self, learned: Learned) -> Estimates:
        return Estimates(learned, self._likelihood(learned), discrete=True, uses_prior=True)

    def _check(self, learned: Learned) -> None:
        """Refuse, at the end of `fit`, a model that would be of no use."""

    # A table of mixed columns needs these two, since it learns the kinds of its columns too.

    def _aligned(self, a: Learned, b: Learned) -> Learned:
        """`a`, with its statistics in a form that those of `b` can be added to."""
        return a

    def _final(self, learned: Learned) -> Learned:
        """Decide what is still undecided, as if training ended now."""
        return learned

    # Learning.

    def _plan_fit(self, data: Examples) -> Writes:
        learned = self._batch(Learned(self._parameters(), None, {}, {}, origin={}), data)
        if not learned.by_class:
            raise ValueError("every sample_weight is zero, so there is nothing to learn")
        learned = self._final(learned._replace(overall=total(learned.by_class.values())))
        self._check(learned)
        return [(vars(self), {"_learned": learned, "_estimates": self._estimate(learned)})]

    def _plan_partial_fit(self, data: Examples, classes: list[Label] | None) -> Writes:
        parameters = self._parameters()
        known = self._learned or Learned(parameters, None, {}, {}, origin={})
        if parameters != known.parameters:
            complaint = "has changed; call fit instead"
            check_same(known.parameters, parameters, SHAPE_THE_STATISTICS, complaint)
            known = known._replace(parameters=parameters)
        if classes is not None:
            known = with_classes(known, classes)
        return self._plan_sum(known, self._batch(known, data))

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
        write(both._plan_sum(a.copy(), b))
        return both

    def _batch(self, known: Learned, data: Examples) -> Learned:
        """The statistics of these rows alone, class by class. `known` is left as it is."""
        batch = known._replace(class_counts={}, by_class={}, overall=None)
        is_first = not known.by_class and not known.columns
        for chunk in data.chunks(self._chunk_cells):
            with numbered(chunk.numbers):
                if is_first:  # the model's very first row decides its columns
                    batch = batch._replace(columns=fixed_columns(chunk, self.row_form))
                    is_first = False
                batch = self._with_chunk(batch, known, chunk)
        return batch._replace(arrays=True) if chunk.source.is_array else batch

    def _with_chunk(self, batch: Learned, known: Learned, chunk: Chunk) -> Learned:
        """The batch, with the statistics of this chunk added to it."""
        likelihood, counts = self._likelihood(batch), batch.class_counts
        rows = self._cells(batch, chunk)
        for c, (group, weights) in by_class(rows, chunk.labels, chunk.weights).items():
            if known.class_counts and c not in known.class_counts and c not in counts:
                check_new_class(known, c, chunk.labels.index(c))
            counts[c] = counts.get(c, 0) + size(group, weights)
            more = likelihood.statistics(*without_missing(group, weights))
            batch.by_class[c] = added(batch.by_class[c], more) if c in batch.by_class else more
        if chunk.weights and self._cloned and not known.closed:
            counts.update(dict.fromkeys({*chunk.labels} - counts.keys(), 0))  # as in scikit-learn
        return batch

    def _plan_sum(self, a: Learned, b: Learned) -> Writes:
        """Plan to become the sum of the statistics of `a` and `b`. Other fields come from `b`."""
        a, b = self._aligned(a, b), self._aligned(b, a)
        if not b.class_counts.keys() <= a.class_counts.keys():
            sorted_classes({*a.class_counts, *b.class_counts})  # fails if their types are mixed
        trees = list(b.by_class.values())
        overall = b.overall or (trees[0] if len(trees) == 1 else total(trees))
        writes: Writes = []
        learned = b._replace(
            class_counts=merged(a.class_counts, b.class_counts, writes),
            by_class=merged(a.by_class, b.by_class, writes),
            overall=merged(a.overall, overall, writes) if trees else a.overall,
            arrays=a.arrays or b.arrays,
        )
        return [*writes, (vars(self), {"_learned": learned, "_estimates": None})]

    def _dense(self, learned: Learned, chunk: Chunk) -> Sequence[Row]:
        """Each row as a sequence, in the order of the model's columns."""
        assert learned.columns
        rows = dense(chunk, learned.columns, type(self).__name__)
        if learned.is_from_a_file and not chunk.source.again:  # but these rows come from Python
            check_cells(rows, learned.names, self._categories_seen(), learned.keeps_case)
        return rows

    def _categories_seen(self) -> Mapping[Column, Collection[Hashable]]:
        return {}

    # Predicting.

    def predict_joint_log_proba(self, X: object) -> list[list[float]]:
        """ln P(c) + ln P(x|c) for each row."""
        return self._output(self._apply(list, self._log_joints, X), "numbers", X)

    def _log_joints(self, chunk: Chunk) -> list[list[float]]:
        estimates = self.estimates_
        return estimates.log_joints(self._cells(estimates.learned, chunk))

    def _scores(self, chunk: Chunk) -> list[list[float]]:
        return settled_rows(self._log_joints(chunk))

    def _explain(self, one_row: Chunk, lang: str) -> Explanation:
        from ..explain.explanation import explanation
        from ..pictures.bars import evidence_picture

        [x], [joint] = self._cells(self.estimates_.learned, one_row), self._log_joints(one_row)
        working = explanation(self, x, joint, lang, evidence_picture)
        if max(joint) == -inf:  # every class rules the row out
            return working
        [scores] = settled_rows([joint])
        decision = self.estimates_.classes[most_probable(scores)]
        return working.decided(posterior_from_logs(scores), log_posterior(scores), decision)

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
        self._learned, self._estimates = learned, None
        return self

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


def check_new_class(known: Learned, c: Label, row: int) -> None:
    if known.closed:
        raise RowError(f"the label {show(c)} is not among classes={show(known.classes)}", row)
    if known.is_from_a_file and not known.keeps_case:
        check_label(c, known.class_counts, row)


def with_classes(known: Learned, classes: list[Label]) -> Learned:
    """`known`, with its list of classes fixed."""
    if known.closed and classes != known.classes:
        raise ValueError(f"classes={show(classes)} was {show(known.classes)} before")
    if left_out := known.class_counts.keys() - classes:
        raise ValueError(f"classes leaves out {show(left_out.pop())}, which has been learned")
    given_prior(known.parameters, classes)  # fails if it does not fit these classes
    counts = {c: known.class_counts.get(c, 0) for c in classes}
    return known._replace(class_counts=counts, closed=True)
