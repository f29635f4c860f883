"""AODE and TAN: each categorical attribute may depend on one other (§7.4)."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from ..inputs.parameters import Alpha, Parameters, check_columns_exist
from ..inputs.rows import Columns, names_of
from ..likelihoods.aode import AveragedParents
from ..likelihoods.base import Column, Likelihood, Settings, Value
from ..likelihoods.categorical import Categorical
from ..likelihoods.pairs import Pairs
from ..likelihoods.tan import TreeOfParents
from ..maths.vectors import Vector
from .base import fitted
from .mixed import TableClassifier, columns_in, given_kinds
from .mixed_columns import Kind
from .paired_columns import PairedColumns
from .training import Training


def aode(naive: Categorical, pairs: Pairs, prior: Vector, settings: Settings) -> Likelihood:
    return AveragedParents(naive, pairs, prior, settings.min_count, settings.parents)


def tan(naive: Categorical, pairs: Pairs, prior: Vector, settings: Settings) -> Likelihood:
    return TreeOfParents(naive, pairs)


class AODE(TableClassifier):
    """Averaged one-dependence estimators. With `parents=[one column]` it is SPODE.

    Naive Bayes cannot learn that the class is "the two cells differ":

    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> AODE().fit(X, ["same", "differ", "differ", "same"]).predict([[0, 1], [1, 1]])
    ['differ', 'same']
    """

    def __init__(
        self,
        *,
        alpha: Alpha = 1.0,
        min_count: float = 1,
        parents: Collection[Column] | None = None,
        kinds: Mapping[Column, Kind] | None = None,
        categories: Mapping[Column, Collection[Value]] | None = None,
        ngrams: int = 1,
    ) -> None:
        self.alpha = alpha
        self.min_count = min_count
        self.parents = parents
        self.kinds = kinds
        self.categories = categories
        self.ngrams = ngrams

    def _likelihood(self, parameters: Parameters, columns: Columns | None) -> PairedColumns:
        names = names_of(columns)
        check_columns_exist(parameters["parents"] or (), "parents", set(names))
        return PairedColumns(names, given_kinds(parameters, names), parameters["ngrams"], aode)

    def _finish(self, training: Training) -> None:
        super()._finish(training)
        parents = training.parameters["parents"] or ()
        for column in columns_in(training):
            if column.name in parents and column.acts_as != "categorical":
                raise ValueError(f"parents names column {column.name!r}, which is not categorical")


class TAN(TableClassifier):
    """Tree-augmented naive Bayes.

    >>> TAN().fit([[0, 0, 1], [1, 1, 1], [0, 0, 0], [1, 1, 0]], [0, 0, 1, 1]).parents_
    {0: None, 1: 0, 2: 0}
    """

    def __init__(
        self,
        *,
        alpha: Alpha = 1.0,
        kinds: Mapping[Column, Kind] | None = None,
        categories: Mapping[Column, Collection[Value]] | None = None,
        ngrams: int = 1,
    ) -> None:
        self.alpha = alpha
        self.kinds = kinds
        self.categories = categories
        self.ngrams = ngrams

    def _likelihood(self, parameters: Parameters, columns: Columns | None) -> PairedColumns:
        names = names_of(columns)
        return PairedColumns(names, given_kinds(parameters, names), parameters["ngrams"], tan)

    @fitted
    def parents_(self) -> dict[Column, Column]:
        """{column: its parent}. The root, and any column outside the tree, has None."""
        links = {f.column: f.given[0] for f in self.estimates_.likelihood.dependence() if f.given}
        return {name: links.get(name) for name in self._features()}
