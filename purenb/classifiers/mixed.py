"""MixedNB: columns of numbers, categories and text under one prior."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import cast

from ..errors import show
from ..inputs.bags import refuse_no_words
from ..inputs.cells import LARGEST
from ..inputs.parameters import Alpha, Parameters, Prior, check_columns_exist, refuse
from ..inputs.rows import Columns, names_of
from ..inputs.source import Source
from ..inputs.table import TableCheck
from ..jsonvalues import ordered
from ..likelihoods.base import Column, Row, Value
from ..likelihoods.distribution import Distribution
from ..likelihoods.multinomial import Multinomial
from .base import Checked, Classifier, fitted
from .mixed_columns import EMPTY, KINDS, NUMBERS, Kind, MixedColumn, MixedColumns
from .rows import check_cells
from .training import Training


class TableClassifier(Classifier):
    """What the classifiers of mixed columns share."""

    _tags = {"string": True}

    def _begin(
        self, parameters: Parameters, columns: Columns | None, known: Training | None
    ) -> Training:
        """New rows must have the kinds that earlier rows had."""
        batch = super()._begin(parameters, columns, known)
        for column, earlier in zip(columns_in(batch), columns_in(known) if known else ()):
            column.follow(earlier)
        return batch

    def _finish(self, training: Training) -> None:
        for column in columns_in(training):
            if column.undecided and column.acts_as == "text":
                column.become("text")
            if column.n_rows and isinstance(column.likelihood, Multinomial):
                refuse_no_words(column.likelihood.vocabulary, f"column {show(column.name)}")

    def _checked(self, training: Training, chunk: Row, source: Source, learning: bool) -> Checked:
        if not learning:
            return super()._checked(training, chunk, source, learning)
        columns = columns_in(training)
        check_types = TableCheck(training.names, list(map(cell_type, columns)))
        rows, _ = check_types(self._dense(training, chunk, source), LARGEST)
        for j, column in enumerate(columns):
            if column.kind == EMPTY and column.name in source.categorical:
                column.become("categorical")
            if column.undecided:
                column.observe([row[j] for row in rows])
            elif column.likelihood.check:
                check_cells(column.likelihood, [row[j] for row in rows])
        return rows, ()

    def _codes(self) -> set[Column]:
        return {each.name for each in columns_in(self.training_) if each.kind == NUMBERS}

    @property
    def kinds_(self) -> dict[Column, str]:
        """{column: the name of its likelihood}."""
        return {column.name: column.acts_as for column in columns_in(self.training_)}

    @fitted
    def categories_(self) -> dict[Column, list[Value]]:
        """{categorical column: its values}."""
        return {
            name: ordered(likelihood.support().values)
            for name, likelihood in self.estimates_.likelihood.by_column().items()
            if likelihood.takes == "categories"
        }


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
        categories: Mapping[Column, Collection[Value]] | None = None,
        alpha: Alpha = 1.0,
        prior_alpha: float = 0.0,
        priors: Prior | None = None,
        var_smoothing: float = 1e-9,
        smoothing_cap: float | str | None = "auto",
        ddof: float = 0,
        ngrams: int = 1,
    ) -> None:
        self.kinds = kinds
        self.categories = categories
        self.alpha = alpha
        self.prior_alpha = prior_alpha
        self.priors = priors
        self.var_smoothing = var_smoothing
        self.smoothing_cap = smoothing_cap
        self.ddof = ddof
        self.ngrams = ngrams

    def _likelihood(self, parameters: Parameters, columns: Columns | None) -> MixedColumns:
        names = names_of(columns)
        return MixedColumns(names, given_kinds(parameters, names), parameters["ngrams"])


def given_kinds(parameters: Parameters, names: Sequence[Column]) -> dict[Column, Kind]:
    kinds = dict(parameters["kinds"] or {})
    check_columns_exist(kinds, "kinds", set(names))
    for name, kind in kinds.items():
        check_kind(kind, f"kinds[{show(name)}]")
    for name in parameters["categories"] or ():
        if kinds.setdefault(name, "categorical") != "categorical":
            raise ValueError(f"column {name!r} is {kinds[name]}, so it cannot have categories")
    return kinds


def columns_in(training: Training) -> Sequence[MixedColumn]:
    return cast(MixedColumns, training.likelihood).parts


def check_kind(kind: object, name: str) -> None:
    if isinstance(kind, Distribution):
        for method in ("statistics", "estimate", "log_density"):
            if not hasattr(kind, method):
                raise ValueError(f"{name}: {kind!r} has no method {method}")
    elif not (isinstance(kind, str) and kind in KINDS):
        raise refuse(name, f"{', '.join(map(repr, KINDS))} or a Distribution object", kind)


def cell_type(column: MixedColumn) -> str:
    """How a column's cells are checked in training. Texts are split into words later."""
    return "strings" if column.likelihood.takes == "text" else column.likelihood.takes
