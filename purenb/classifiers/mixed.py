"""MixedNB: columns of numbers, categories and text under one prior."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ..errors import show
from ..inputs.bags import Tokenizer, refuse_no_words
from ..inputs.cells import categories, ordered
from ..inputs.parameters import Alpha, Parameters, Prior, refuse
from ..inputs.source import Chunk
from ..likelihoods.base import Column, Likelihood, Row
from ..likelihoods.distribution import Family
from ..likelihoods.product import ByColumn, Naive
from ..maths.statistics import Value
from .base import Classifier, fitted
from .categorical import Declared, categoricals
from .estimates import Estimates
from .gaussian import safe_gaussian
from .kinds import (
    CELL_TYPES,
    COUNTED,
    EMPTY,
    UNDECIDED,
    ComplementColumn,
    Kind,
    TextColumn,
    Undecided,
    checked_cells,
    distribution_of,
    first_values,
    given_kinds,
    inferred,
    joint_kind,
    name_of_kind,
    observed,
)
from .learned import Learned, Tree


class TableClassifier(Classifier):
    """What the classifiers of mixed columns share. `kinds` explains how a kind is decided."""

    _tags = {"string": True}
    _most_codes = 0  # a column with at most this many different whole numbers is categorical

    def _likelihood(self, learned: Learned) -> Likelihood[Row, Any]:
        return self._naive(learned)

    def _naive(self, learned: Learned) -> Naive:
        p, kinds = learned.parameters, learned.kinds
        overall = self._by_column(learned.overall) if learned.overall else {}
        gaussian = safe_gaussian(p, [overall[j] for j in overall if kinds[j] == "gaussian"])
        parts: dict[Column, Likelihood[Any, Any]] = {}
        for j, categorical in categoricals(p, learned.names).items():
            if kinds[j] in UNDECIDED:
                parts[j] = Undecided(categorical.alpha)
            elif kinds[j] == "text":
                parts[j] = (ComplementColumn if is_complement(p) else TextColumn)(categorical.alpha)
            elif kinds[j] == "distribution":
                parts[j] = Family(distribution_of(p, j), j)
            else:
                parts[j] = gaussian if kinds[j] == "gaussian" else categorical
        return Naive(parts)

    def _cells(self, learned: Learned, chunk: Chunk) -> Sequence[Row]:
        rows, names = self._dense(learned, chunk), learned.names
        if {*learned.kinds.values()} <= {"categorical", "words", EMPTY}:
            return categories(rows, names)
        return list(zip(*[checked_cells(learned, j, cells) for j, cells in zip(names, zip(*rows))]))

    def _categories_seen(self) -> Mapping[Column, Collection[Value]]:
        columns, kinds = self._by_column(self.learned_.overall), self.learned_.kinds
        return {j: own["seen"] for j, own in columns.items() if kinds[j] in COUNTED}

    def _estimate(self, learned: Learned) -> Estimates:
        no_prior = is_complement(learned.parameters) and {*learned.kinds.values()} == {"text"}
        discrete = is_discrete(learned) and not no_prior
        return Estimates(learned, self._likelihood(learned), discrete, uses_prior=not no_prior)

    def _check(self, learned: Learned) -> None:
        for j, statistics in self._by_column(learned.overall).items():
            if learned.kinds[j] == "text" and statistics["rows"]:
                refuse_no_words(statistics["seen"], f"column {show(j)}")

    # Deciding the kinds.

    def _with_chunk(self, batch: Learned, known: Learned, chunk: Chunk) -> Learned:
        if not batch.by_class:
            batch = self._with_kinds(batch, given_kinds(batch))
        if not UNDECIDED.isdisjoint(batch.kinds.values()):
            batch = self._with_kinds(batch, self._kinds_after(batch, known, chunk))
        return super()._with_chunk(batch, known, chunk)

    def _kinds_after(self, batch: Learned, known: Learned, chunk: Chunk) -> dict[Column, str]:
        """The kind of each column, once the values of this chunk are seen too."""
        kinds = dict(batch.kinds)
        trees = filter(None, [known.overall, *batch.by_class.values()])
        earlier = list(map(self._by_column, trees))
        for j, cells in zip(batch.names, zip(*self._dense(batch, chunk))):
            if kinds[j] == EMPTY and j in chunk.source.categorical:
                kinds[j] = "categorical"
            elif kinds[j] in UNDECIDED:
                if chunk.weights:
                    cells = tuple(x if w else None for x, w in zip(cells, chunk.weights))
                values = first_values(each[j]["seen"] for each in earlier)
                kinds[j] = observed(j, kinds[j], cells, values, self._most_codes)
        return kinds

    def _aligned(self, a: Learned, b: Learned) -> Learned:
        return self._with_kinds(a, b.kinds)

    def _final(self, learned: Learned) -> Learned:
        """A column of phrases that counts as text is split into words, so no text is kept whole."""
        overall = self._by_column(learned.overall) if learned.overall else {}
        kinds = {
            j: inferred(j, own["seen"], own["rows"], self._most_codes)
            for j, own in overall.items()
            if learned.kinds[j] in UNDECIDED
        }
        return self._with_kinds(learned, {j: k for j, k in kinds.items() if k != "categorical"})

    def _with_kinds(self, learned: Learned, kinds: Mapping[Column, str]) -> Learned:
        """Counts are a weighted sample of values, so they give the statistics of any other kind."""
        old = learned.kinds
        if kinds.items() <= old.items():
            return learned
        new = {j: joint_kind(j, old.get(j, EMPTY), kind) for j, kind in kinds.items()}
        changed = [j for j in new if old.get(j) in UNDECIDED and new[j] not in COUNTED]
        result = learned._replace(kinds={**old, **new})
        if not (changed and learned.by_class):
            return result
        parts = self._naive(result._replace(overall=None)).parts

        def converted(tree: Tree) -> Tree:
            columns = dict(self._by_column(tree))
            for j in changed:
                seen = columns[j]["seen"]
                cells = checked_cells(result, j, list(seen))
                columns[j] = parts[j].statistics(cells, list(seen.values()))
            return self._with_columns(tree, columns, changed)

        return result.with_trees(converted)

    def _by_column(self, tree: Tree) -> ByColumn:
        """The statistics of each column alone."""
        return tree  # type: ignore[no-any-return]

    def _with_columns(self, tree: Tree, columns: ByColumn, changed: Sequence[Column]) -> Tree:
        return columns

    # What has been learned.

    @property
    def kinds_(self) -> dict[Column, str]:
        """{column: the name of its likelihood}."""
        learned = self.to_save()
        return {j: name_of_kind(learned, j) for j in learned.names}

    @property
    def cell_types_(self) -> dict[Column, str]:
        kinds = self.to_save().kinds
        return {j: CELL_TYPES.get(kinds[j], "categories") for j in self._features()}

    @fitted
    def categories_(self) -> dict[Column, list[Value]]:
        """{categorical column: its values}."""
        first, kinds = self.estimates_.densities[0], self.estimates_.learned.kinds
        parts = getattr(first, "naive", first).parts
        return {j: ordered(parts[j].values) for j in parts if kinds[j] in COUNTED}


def is_complement(parameters: Parameters) -> bool:
    if (event_model := parameters.get("event_model")) == "bernoulli":
        raise refuse("event_model", "'multinomial' or 'complement' in a MixedNB", event_model)
    return event_model == "complement"


def is_discrete(learned: Learned) -> bool:
    return {"gaussian", "distribution"}.isdisjoint(learned.kinds.values())


class MixedNB(TableClassifier):
    """Naive Bayes for a table of words, numbers and empty cells.

    >>> rows = [{"sky": "sun", "heat": 25}, {"sky": "sun", "heat": 21}, {"sky": "rain", "heat": 9}]
    >>> model = MixedNB().fit(rows, ["go", "go", "stay"])
    >>> model.kinds_
    {'sky': 'categorical', 'heat': 'gaussian'}
    >>> model.predict([{"heat": 18, "sky": None}])
    ['go']
    """

    def __init__(
        self,
        *,
        kinds: Mapping[Column, Kind] | None = None,
        categories: Declared | None = None,
        alpha: Alpha = 1.0,
        prior_alpha: float = 0.0,
        priors: Prior | None = None,
        var_smoothing: float = 1e-9,
        smoothing_cap: float | str | None = "auto",
        ddof: float = 0,
        event_model: str = "multinomial",
        tokenizer: Tokenizer = None,
        ngrams: int = 1,
    ) -> None:
        self._keep(locals())
