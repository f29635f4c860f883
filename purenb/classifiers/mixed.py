"""MixedNB: Gaussian, categorical and text columns under one prior."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat
from math import inf
from typing import Any

from ..inputs.cells import categories, numbers, texts
from ..inputs.parameters import Settings, check_columns_exist, per_column
from ..inputs.rows import Columns, Source, picker
from ..maths.categorical import Categorical, LogFrequencies
from ..maths.multinomial import DocumentMultinomial
from ..maths.vectors import Label, Vector
from .base import Classifier, fitted
from .categorical import check_declarations, frequency_tables
from .counts import ordered
from .gaussian import GaussianEstimate
from .kinds import EMPTY, NUMBERS
from .mixed_statistics import Column, MixedStatistics
from .text import documents
from .training import Density, Likelihood, Training


class Product:
    """式23 over groups of columns: each likelihood adds its logarithm to the running total."""

    def __init__(self, parts: list[tuple[list[int], Likelihood]]) -> None:
        self.parts = parts  # the positions of each group's columns, and its likelihood

    def log_joint(self, log_prior: Vector, x: Sequence[Any]) -> list[float]:
        """`x` has one entry for each part."""
        scores = list(log_prior)
        for (_, likelihood), cells in zip(self.parts, x):
            scores = likelihood.log_joint(scores, cells)
        return scores


class ProductWithDensity(Product, Density):
    """A product whose last part is Gaussian."""

    def exact_log_joint(self, log_prior: Vector, x: Sequence[Any]) -> list[float]:
        density = self.parts[-1][1]
        assert isinstance(density, GaussianEstimate)
        return density.exact_log_joint(Product(self.parts[:-1]).log_joint(log_prior, x), x[-1])


class MixedNB(Classifier):
    """Naive Bayes for a table of words, numbers and empty cells.

    >>> rows = [{"sky": "sun", "heat": 25}, {"sky": "sun", "heat": 21}, {"sky": "rain", "heat": 9}]
    >>> model = MixedNB().fit(rows, ["go", "go", "stay"])
    >>> model.kinds_
    {'sky': 'categorical', 'heat': 'gaussian'}
    >>> model.predict([{"heat": 18, "sky": None}])
    ['go']
    """

    _counting = ("kinds",)

    def __init__(
        self,
        *,
        kinds: Any = None,
        categories: Any = None,
        alpha: Any = 1.0,
        prior_alpha: float = 0.0,
        priors: Any = None,
        var_smoothing: float = 1e-9,
        smoothing_cap: float | None = 0.1,
        ddof: float = 0,
    ) -> None:
        self.kinds = kinds
        self.categories = categories
        self.alpha = alpha
        self.prior_alpha = prior_alpha
        self.priors = priors
        self.var_smoothing = var_smoothing
        self.smoothing_cap = smoothing_cap
        self.ddof = ddof

    def _statistics(self, settings: Settings, columns: Columns | None) -> MixedStatistics:
        assert columns
        check_declarations(settings, columns)
        given = settings["kinds"] or {}
        check_columns_exist(given, "kinds", columns.keys)
        kinds = dict.fromkeys(settings["categories"] or (), "categorical")
        for name in kinds:
            if given.get(name, "categorical") != "categorical":
                raise ValueError(f"column {name!r} is {given[name]}, so it cannot have categories")
        kinds.update(given)
        return MixedStatistics([Column(name, kinds.get(name, EMPTY)) for name in columns.names])

    def _begin(
        self, settings: Settings, source: Source, first_row: Any, known: Training | None
    ) -> Training:
        batch = super()._begin(settings, source, first_row, known)
        for j, column in enumerate(batch.statistics.columns):
            if column.kind == EMPTY and known:
                column.become(known.statistics.columns[j].kind)
            elif column.kind == EMPTY and column.name in source.categorical:
                column.become("categorical")
        return batch

    def _settle(self, training: Training) -> None:
        for column in training.statistics.columns:
            if column.acts_as == "text":
                column.become("text")

    def _rows(self, training: Training, chunk: list[Any], source: Source, learning: bool) -> Any:
        rows = self._dense(training, chunk, source)
        if learning:
            return list(zip(*map(Column.check, training.statistics.columns, zip(*rows))))
        if codes := [j for j, c in enumerate(training.statistics.columns) if c.kind == NUMBERS]:
            numbers(list(map(picker(codes), rows)), repeat(picker(codes)(training.names)), inf)
        parts: list[Sequence[Any]] = []
        for positions, likelihood in self._estimates().likelihood.parts:
            names = [training.names[j] for j in positions]
            if isinstance(likelihood, DocumentMultinomial):
                parts.append(documents(texts([row[positions[0]] for row in rows], names[0])))
            elif isinstance(likelihood, Categorical):
                parts.append(categories(list(map(picker(positions), rows)), names))
            else:
                parts.append(numbers(list(map(picker(positions), rows)), repeat(names), inf))
        return list(zip(*parts))

    def _likelihood(self, training: Training, classes: list[Label]) -> Product:
        columns, names, settings = training.statistics.columns, training.names, training.settings
        groups: dict[str, dict[int, Any]] = {"categorical": {}, "text": {}, "gaussian": {}}
        for j, column in enumerate(columns):
            kind = column.acts_as
            groups[kind][j] = column.converted(kind)
        parts: list[tuple[list[int], Likelihood]] = []
        if tallies := groups["categorical"]:
            tables = frequency_tables(tallies, classes, names, settings)
            parts.append((list(tallies), Categorical(tables)))
        alphas = per_column(settings["alpha"], "alpha", len(names))
        for j, tally in groups["text"].items():
            table = LogFrequencies(tally, classes, tally.values, alphas[j])
            parts.append(([j], DocumentMultinomial(table)))
        if not (measured := groups["gaussian"]):
            return Product(parts)
        moments = {
            c: [each.moments[c][0] for each in measured.values()]
            for c in classes
            if training.counts[c]
        }
        density = GaussianEstimate(moments, classes, [names[j] for j in measured], settings)
        return ProductWithDensity([*parts, (list(measured), density)])

    def _reordered(self, statistics: MixedStatistics, order: list[int]) -> MixedStatistics:
        return MixedStatistics([statistics.columns[j] for j in order])

    @property
    def kinds_(self) -> dict[Any, str]:
        """{column: "gaussian", "categorical" or "text"}."""
        return {column.name: column.acts_as for column in self._trained().statistics.columns}

    @fitted
    def categories_(self) -> Any:
        """{categorical column: its values}."""
        return {
            self._features()[j]: ordered(table.domain)
            for positions, likelihood in self._estimates().likelihood.parts
            if isinstance(likelihood, Categorical)
            for j, table in zip(positions, likelihood.tables)
        }
