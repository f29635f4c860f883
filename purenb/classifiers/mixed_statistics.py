"""The statistics of a mixed table: one of the plain kinds for each column."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..errors import RowError, show
from ..inputs.cells import LARGEST, Row, categories, numbers, texts
from ..maths.categorical import Tally
from ..maths.gaussian import GaussianStatistics, moments
from ..maths.vectors import Label, Weights
from .kinds import BECOMES, FEW, NUMBERS, WORDS, is_prose, joined_kind, observe
from .text import TextStatistics

STATISTICS = {"gaussian": GaussianStatistics, "text": TextStatistics}


def rows_with_a_value(cells: Row, weights: Weights) -> float:
    """A light row counts as one, since weights may be shares of 1."""
    if weights is None:
        return len(cells) - cells.count(None)
    return sum(max(1, weight) for cell, weight in zip(cells, weights) if cell is not None)


class Column:
    def __init__(self, name: Any, kind: str) -> None:
        self.name, self.kind = name, kind
        self.statistics: Any = STATISTICS.get(kind, Tally)()
        self.rows: float = 0  # in the tally

    @property
    def acts_as(self) -> str:
        """A few phrases are text while they seldom repeat, which more rows may yet change."""
        if self.kind == WORDS and len(values := self.statistics.values) <= FEW:
            return "text" if is_prose(values, self.rows) else "categorical"
        return "categorical" if self.kind in BECOMES else self.kind

    def check(self, cells: Row) -> Row:
        """These cells, fit to learn from."""
        if self.kind == "text":
            return texts(cells, self.name)
        if self.kind != "gaussian":
            cells = self._as_row(lambda rows: categories(rows, range(len(cells))), cells)
            if self.kind in BECOMES:
                self.kind = observe(self.kind, cells, self.name)
        if self.kind in ("gaussian", NUMBERS):
            checked = self._as_row(lambda rows: numbers(rows, [range(len(cells))], LARGEST), cells)
            return checked if self.kind == "gaussian" else cells
        return cells

    def _as_row(self, check: Callable[[list[Row]], Sequence[Row]], cells: Row) -> Row:
        """Apply a check on rows to this column, laid on its side."""
        try:
            return check([cells])[0]
        except RowError as error:
            error.row, error.column = error.column, self.name  # type: ignore[assignment]
            raise

    def add(self, label: Label, cells: Row, weights: Weights) -> None:
        if self.kind == NUMBERS:
            self.settle(cells)
        if self.kind == "gaussian":
            self.statistics.add_moments(label, [moments(cells, weights)])
        elif self.kind == "text":
            self.statistics.add(label, cells, weights)
        else:
            known = len(self.statistics.values)
            self.statistics.add_values(label, cells, weights)
            self.rows += rows_with_a_value(cells, weights)
            if known < len(self.statistics.values):
                self.settle()

    def settle(self, coming: Row = ()) -> None:
        """Turn an undecided column into measurements or text, once its values prove it to be."""
        tally = self.statistics
        if self.kind == NUMBERS and len({*tally.values, *coming} - {None}) > 2:
            self.become("gaussian")
        elif self.kind == WORDS and len(tally.values) > FEW and is_prose(tally.values, self.rows):
            self.become("text")

    def become(self, kind: str) -> None:
        self.statistics, self.kind = self.converted(kind), kind

    def converted(self, kind: str) -> Any:
        """These statistics as another kind's. A tally is a weighted sample of its values."""
        if kind == self.kind or kind not in STATISTICS:
            return self.statistics
        column = Column(self.name, kind)
        for label, counts in self.statistics.counts.items():
            cells = column.check([None, *counts])
            column.add(label, cells, [0, *counts.values()])
        return column.statistics


class MixedStatistics:
    def __init__(self, columns: list[Column]) -> None:
        self.columns = columns

    def add(self, label: Label, rows: Sequence[Row], weights: Weights) -> None:
        for column, cells in zip(self.columns, zip(*rows)):
            column.add(label, cells, weights)

    def merge(self, other: MixedStatistics) -> None:
        """Whatever can fail comes first, so that a failure changes nothing."""
        plan = []
        for mine, theirs in zip(self.columns, other.columns):
            kind = joined_kind(mine.kind, theirs.kind)
            if kind is None:
                conflict = f"is {mine.kind} in some rows and {theirs.kind} in others"
                raise ValueError(f"column {show(mine.name)} {conflict}; set kinds")
            plan.append((mine, kind, mine.converted(kind), theirs.converted(kind), theirs.rows))
        for column, kind, statistics, more, rows in plan:
            news = kind in BECOMES and not more.values.keys() <= statistics.values.keys()
            statistics.merge(more)
            column.kind, column.statistics = kind, statistics
            column.rows += rows
            if news:
                column.settle()
