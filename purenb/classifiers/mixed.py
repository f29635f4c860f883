"""MixedNB: columns of numbers, categories and text under one prior."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from math import inf
from typing import cast

from ..errors import RowError, show
from ..inputs.bags import refuse_no_words
from ..inputs.cells import LARGEST, categories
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
from .training import Training


class MixedNB(Classifier):
    """Naive Bayes for a table of words, numbers and empty cells.

    >>> rows = [{"sky": "sun", "heat": 25}, {"sky": "sun", "heat": 21}, {"sky": "rain", "heat": 9}]
    >>> model = MixedNB().fit(rows, ["go", "go", "stay"])
    >>> model.kinds_
    {'sky': 'categorical', 'heat': 'gaussian'}
    >>> model.predict([{"heat": 18, "sky": None}])
    ['go']
    """

    _tags = {"string": True}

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
    ) -> None:
        self.kinds = kinds
        self.categories = categories
        self.alpha = alpha
        self.prior_alpha = prior_alpha
        self.priors = priors
        self.var_smoothing = var_smoothing
        self.smoothing_cap = smoothing_cap
        self.ddof = ddof

    def _likelihood(self, parameters: Parameters, columns: Columns | None) -> MixedColumns:
        names, kinds = names_of(columns), dict(parameters["kinds"] or {})
        check_columns_exist(kinds, "kinds", set(names))
        for name, kind in kinds.items():
            check_kind(kind, f"kinds[{show(name)}]")
        for name in parameters["categories"] or ():
            if kinds.setdefault(name, "categorical") != "categorical":
                raise ValueError(f"column {name!r} is {kinds[name]}, so it cannot have categories")
        return MixedColumns(names, kinds)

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
        rows, columns = self._dense(training, chunk, source), columns_in(training)
        if learning:
            rows = observed(columns, rows, source)
            types = [cell_type(column, column.likelihood.takes, True) for column in columns]
            rows, gaps = TableCheck(training.names, types)(rows, LARGEST)[0], []
        else:
            cache = self.estimates_.cache
            if "check" not in cache:
                takes = [each.takes for each in self.estimates_.likelihood.by_column().values()]
                types = [cell_type(column, t, False) for column, t in zip(columns, takes)]
                cache["check"] = TableCheck(training.names, types)
            rows, gaps = cache["check"](rows, inf)
        for j, column in enumerate(columns):
            if column.likelihood.check:
                check_cells(column, column.likelihood.check, [row[j] for row in rows])
        return rows, gaps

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


def columns_in(training: Training) -> Sequence[MixedColumn]:
    return cast(MixedColumns, training.likelihood).parts


def check_kind(kind: object, name: str) -> None:
    if isinstance(kind, Distribution):
        for method in ("statistics", "estimate", "log_density"):
            if not hasattr(kind, method):
                raise ValueError(f"{name}: {kind!r} has no method {method}")
    elif not (isinstance(kind, str) and kind in KINDS):
        raise refuse(name, f"{', '.join(map(repr, KINDS))} or a Distribution object", kind)


def observed(columns: Sequence[MixedColumn], rows: Sequence[Row], source: Source) -> Sequence[Row]:
    """Show each undecided column its cells."""
    for column in columns:
        if column.undecided and column.kind == EMPTY and column.name in source.categorical:
            column.become("categorical")
    if any(column.undecided for column in columns):
        rows = categories(rows, [column.name for column in columns])
        for column, cells in zip(columns, zip(*rows)):
            if column.undecided:
                column.observe(cells)
    return rows


def cell_type(column: MixedColumn, takes: str, learning: bool) -> str:
    """How a column's cells are checked. In training, texts are split into words later."""
    if column.undecided and column.kind == NUMBERS:
        return "codes"
    return "strings" if learning and takes == "text" else takes


def check_cells(column: MixedColumn, check: Callable[[object], None], cells: Row) -> None:
    for cell in dict.fromkeys(cells):
        try:
            if cell is not None:
                check(cell)
        except (ArithmeticError, ValueError, TypeError) as error:
            cause = f"{show(cell)} does not suit {column.kind}: {error}"
            raise RowError(cause, cells.index(cell), column.name) from error
