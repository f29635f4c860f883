"""CategoricalNB: each column takes one of a few values."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from ..errors import show
from ..inputs.cells import categories, is_number
from ..inputs.parameters import Settings, check_columns_exist, per_column, smoothing
from ..inputs.rows import Columns, Source
from ..maths.categorical import Categorical, CategoricalStatistics, LogFrequencies, Tally
from ..maths.vectors import Label, Value
from .base import Classifier, fitted
from .counts import ordered
from .training import Training


def check_declarations(settings: Settings, columns: Columns) -> None:
    check_columns_exist(settings["categories"] or (), "categories", columns.keys)
    for name in ("alpha", "min_categories"):
        per_column(settings.get(name), name, len(columns.names))


def domain(tally: Tally, name: Any, settings: Settings, at_least: int | None) -> Collection[Value]:
    """The Nᵢ values of a column: those seen, and those declared."""
    declared = (settings["categories"] or {}).get(name, [])
    if at_least:
        if words := [value for value in tally.values if not is_number(value)]:
            raise ValueError(
                f"min_categories declares the codes 0, 1, ..., but column {show(name)} holds "
                f"{show(ordered(words)[0])}; list its values in categories instead"
            )
        declared = [*declared, *range(at_least)]
    return {*tally.values, *declared} if declared else tally.values


def frequency_tables(
    tallies: dict[int, Tally], classes: list[Label], names: Sequence[Any], settings: Settings
) -> list[LogFrequencies]:
    """The table of each column, given by its position."""
    alphas = per_column(smoothing(settings), "alpha", len(names))
    least = per_column(settings.get("min_categories"), "min_categories", len(names))
    return [
        LogFrequencies(tally, classes, domain(tally, names[j], settings, least[j]), alphas[j])
        for j, tally in tallies.items()
    ]


class CategoricalNB(Classifier):
    """Naive Bayes for categories, which may be any hashable values.

    >>> model = CategoricalNB().fit([["sun", 1], ["sun", 2], ["rain", 2]], ["go", "go", "stay"])
    >>> model.predict([["rain", 2], ["snow", 1]])
    ['stay', 'go']
    """

    _ragged = ("category_count_", "feature_log_prob_")

    def __init__(
        self,
        *,
        alpha: Any = 1.0,
        force_alpha: bool = True,
        fit_prior: bool = True,
        class_prior: Any = None,
        prior_alpha: float = 0.0,
        min_categories: Any = None,
        categories: Any = None,
    ) -> None:
        self.alpha = alpha
        self.force_alpha = force_alpha
        self.fit_prior = fit_prior
        self.class_prior = class_prior
        self.prior_alpha = prior_alpha
        self.min_categories = min_categories
        self.categories = categories

    def _statistics(self, settings: Settings, columns: Columns | None) -> CategoricalStatistics:
        assert columns
        check_declarations(settings, columns)
        return CategoricalStatistics(len(columns.names))

    def _rows(self, training: Training, chunk: list[Any], source: Source, learning: bool) -> Any:
        return categories(self._dense(training, chunk, source), training.names)

    def _likelihood(self, training: Training, classes: list[Label]) -> Categorical:
        tallies = dict(enumerate(training.statistics.tallies))
        return Categorical(frequency_tables(tallies, classes, training.names, training.settings))

    def _reordered(self, statistics: CategoricalStatistics, order: list[int]) -> Any:
        moved = CategoricalStatistics(0)
        moved.tallies = [statistics.tallies[j] for j in order]
        return moved

    @fitted
    def categories_(self) -> Any:
        """{column: its values}, in the order that the other attributes use."""
        return {name: ordered(t.domain) for name, t in zip(self._features(), self._tables())}

    @fitted
    def n_categories_(self) -> Any:
        """Nᵢ for each column."""
        return [len(table.domain) for table in self._tables()]

    @fitted
    def category_count_(self) -> Any:
        """|D_c,xᵢ| for each column, class and value."""
        return [
            [[float(counts.get(value, 0)) for value in values] for counts, _ in table.seen]
            for table, values in zip(self._tables(), self.categories_.values())
        ]

    @fitted
    def feature_log_prob_(self) -> Any:
        """ln P(xᵢ|c) for each column, class and value."""
        return [
            [[table[value][k] for value in values] for k in range(len(table.seen))]
            for table, values in zip(self._tables(), self.categories_.values())
        ]

    def _tables(self) -> Sequence[LogFrequencies]:
        tables: Sequence[LogFrequencies] = self._estimates().likelihood.tables
        return tables
