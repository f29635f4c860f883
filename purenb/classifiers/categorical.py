"""CategoricalNB: each column takes one of a few values."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import cast

from ..errors import RowError, show
from ..inputs.cells import categories, each_cell, is_number
from ..inputs.parameters import Alpha, Parameters, Prior
from ..inputs.rows import Columns, names_of
from ..inputs.source import Source
from ..jsonvalues import ordered
from ..likelihoods.base import Column, Row, Value
from ..likelihoods.categorical import Categorical
from .base import Checked, Classifier, fitted
from .training import Training

fitted_tables = partial(fitted, what="tables")


class CategoricalNB(Classifier):
    """Naive Bayes for categories, which may be any hashable values.

    >>> model = CategoricalNB().fit([["sun", 1], ["sun", 2], ["rain", 2]], ["go", "go", "stay"])
    >>> model.predict([["rain", 2], ["snow", 1]])
    ['stay', 'go']
    """

    _tags = {"string": True, "categorical": True, "poor_score": True}

    def __init__(
        self,
        *,
        alpha: Alpha = 1.0,
        force_alpha: bool = True,
        fit_prior: bool = True,
        class_prior: Prior | None = None,
        prior_alpha: float = 0.0,
        min_categories: int | Sequence[int] | None = None,
        categories: Mapping[Column, Collection[Value]] | None = None,
    ) -> None:
        self.alpha = alpha
        self.force_alpha = force_alpha
        self.fit_prior = fit_prior
        self.class_prior = class_prior
        self.prior_alpha = prior_alpha
        self.min_categories = min_categories
        self.categories = categories

    def _likelihood(self, parameters: Parameters, columns: Columns | None) -> Categorical:
        return Categorical(names_of(columns))

    def _checked(self, training: Training, chunk: Row, source: Source, learning: bool) -> Checked:
        rows = categories(self._dense(training, chunk, source), training.names)
        codes_only = learning and training.parameters["min_categories"]
        if codes_only and not all(map(is_number, set().union(*rows) - {None})):
            for at, row in enumerate(rows):
                each_cell(check_code, row, at, training.names)
        return rows, ()

    def _categorical(self) -> Categorical:
        return cast(Categorical, self.estimates_.likelihood)

    @fitted
    def categories_(self) -> dict[Column, list[Value]]:
        """{column: its values}, in the order that the other attributes use."""
        tables = self._categorical().tables
        return {name: ordered(table.known) for name, table in zip(self._features(), tables)}

    @fitted
    def n_categories_(self) -> list[int]:
        """Nᵢ for each column."""
        return list(map(len, self.categories_.values()))

    @fitted_tables
    def category_count_(self) -> list[list[list[float]]]:
        """|D_c,xᵢ| for each column, class and value."""
        classes = self.estimates_.classes
        return [
            [[float(seen.get(x, 0)) for x in values] for seen, _ in map(counts.of, classes)]
            for counts, values in zip(self._categorical().counts, self.categories_.values())
        ]

    @fitted_tables
    def feature_log_prob_(self) -> list[list[list[float]]]:
        """ln P(xᵢ|c) for each column, class and value."""
        tables = self._categorical().tables
        return [table.by_class(values) for table, values in zip(tables, self.categories_.values())]


def check_code(cell: Value) -> None:
    if cell is not None and not is_number(cell):
        cause = f"min_categories declares the codes 0, 1, ..., but the column holds {show(cell)}"
        raise RowError(f"{cause}; list its values in categories instead")
