"""CategoricalNB: each column takes one of a few values."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import repeat

from ..errors import RowError, show
from ..inputs.cells import categories, each_cell, is_number, ordered
from ..inputs.parameters import Alpha, Parameters, Prior, alphas, check_columns_exist, per_column
from ..inputs.source import Chunk
from ..likelihoods.base import Column, Row
from ..likelihoods.categorical import Categorical, Table
from ..likelihoods.product import Naive
from ..maths.statistics import Value
from .base import Classifier, fitted
from .learned import Learned

Declared = Mapping[Column, Collection[Value]]
fitted_tables = partial(fitted, what="tables")


def categoricals(parameters: Parameters, names: Sequence[Column]) -> dict[Column, Categorical]:
    """A likelihood for each column, with its α and the values that are declared for it."""
    declared = parameters["categories"] or {}
    check_columns_exist(declared, "categories", names)
    codes = per_column(parameters.get("min_categories") or 0, "min_categories", len(names))
    return {
        name: Categorical(alpha, [*declared.get(name, ()), *range(n_codes)])
        for name, alpha, n_codes in zip(names, alphas(parameters, len(names)), codes)
    }


class CategoricalNB(Classifier):
    """Naive Bayes for categories, which may be any hashable values.

    >>> model = CategoricalNB().fit([["sun", 1], ["sun", 2], ["rain", 2]], ["go", "go", "stay"])
    >>> model.predict([["rain", 2], ["snow", 1]])
    ['stay', 'go']
    """

    _tags = {"string": True, "categorical": True, "poor_score": True}
    _cell_type = "categories"

    def __init__(
        self,
        *,
        alpha: Alpha = 1.0,
        force_alpha: bool = True,
        fit_prior: bool = True,
        class_prior: Prior | None = None,
        prior_alpha: float = 0.0,
        min_categories: int | Sequence[int] | None = None,
        categories: Declared | None = None,
    ) -> None:
        self._keep(locals())

    def _likelihood(self, learned: Learned) -> Naive:
        return Naive(categoricals(learned.parameters, learned.names))

    def _cells(self, learned: Learned, chunk: Chunk) -> Sequence[Row]:
        rows = categories(self._dense(learned, chunk), learned.names)
        if chunk.labels and learned.parameters["min_categories"]:
            each_cell(repeat(check_code), learned.names, rows)
        return rows

    def _categories_seen(self) -> Mapping[Column, Collection[Value]]:
        return {j: own["seen"] for j, own in self.learned_.overall.items()}

    def _tables(self, entry: Callable[[Table, Value], float]) -> list[list[list[float]]]:
        """For each column, class and value."""
        return [
            [[entry(own.parts[j], x) for x in values] for own in self.estimates_.densities]
            for j, values in self.categories_.items()
        ]

    @fitted
    def categories_(self) -> dict[Column, list[Value]]:
        """{column: its values}, in the order that the other attributes use."""
        return {j: ordered(table.values) for j, table in self.estimates_.densities[0].parts.items()}

    @fitted
    def n_categories_(self) -> list[int]:
        """Nᵢ for each column."""
        return list(map(len, self.categories_.values()))

    @fitted_tables
    def category_count_(self) -> list[list[list[float]]]:
        """|D_c,xᵢ| for each column, class and value."""
        return self._tables(lambda table, x: float(table.seen.get(x, 0)))

    @fitted_tables
    def feature_log_prob_(self) -> list[list[list[float]]]:
        """ln P(xᵢ|c) for each column, class and value."""
        return self._tables(lambda table, x: table.log_density(x))


def check_code(cell: Value) -> None:
    if cell is not None and not is_number(cell):
        cause = f"min_categories declares the codes 0, 1, ..., but the column holds {show(cell)}"
        raise RowError(f"{cause}; list its values in categories instead")
