"""Check rows for an estimated likelihood whose columns may hold different types of cell."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from math import inf

from ..errors import RowError, show
from ..inputs.table import TableCheck
from ..likelihoods.base import Column, Likelihood, Row

Checked = tuple[Sequence[Row], Sequence[int]]  # rows, and the columns that may have missing cells


class RowCheck:
    def __init__(
        self, columns: Mapping[Column, Likelihood], codes: Collection[Column], ngrams: int
    ) -> None:
        """`codes` are columns of categories that must be numbers."""
        types = ["codes" if name in codes else each.takes for name, each in columns.items()]
        self.columns, self.check_types = (
            list(columns.values()),
            TableCheck(list(columns), types, ngrams),
        )
        self.own = [j for j, each in enumerate(self.columns) if each.check]  # have own checks

    def __call__(self, rows: Sequence[Row]) -> Checked:
        rows, gaps = self.check_types(rows, inf)
        for j in self.own:
            check_cells(self.columns[j], [row[j] for row in rows])
        return rows, sorted({*gaps, *self.own})


def check_cells(likelihood: Likelihood, cells: Row) -> None:
    """Apply a one-column likelihood's own check, if it has one."""
    for cell in dict.fromkeys(cells):
        try:
            if cell is not None and likelihood.check:
                likelihood.check(cell)
        except (ArithmeticError, ValueError, TypeError) as error:
            cause = f"{show(cell)} does not suit {likelihood.name or 'the model'}: {error}"
            raise RowError(cause, cells.index(cell), likelihood.columns[0]) from error
