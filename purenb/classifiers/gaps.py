"""Missing cells. They are set apart here, so that no formula has to deal with them.

In training, a column learns from the cells that it has. In prediction, a row is scored by the
marginal likelihood of the cells that it has. A column that carries no evidence counts as missing.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress, filterfalse, repeat
from operator import is_, is_not

from ..errors import RowError
from ..inputs.cells import has_missing
from ..inputs.labels import grouped
from ..likelihoods.base import Likelihood, Row, WeightedColumn
from ..likelihoods.factors import MISSING, Evidence, Skipped
from ..maths.vectors import Vector, Weights, picker

SKIPPED_KINDS = {"numbers": "density", "categories": "category", "text": "text"}
MOST_MARGINALS = 32  # that are kept, since rows tend to lack the same few columns


def samples(rows: Sequence[Row], weights: Weights, gaps: Sequence[int]) -> list[WeightedColumn]:
    """Each column's cells and their weights. The columns in `gaps` lose their missing cells."""
    columns: list[WeightedColumn] = list(zip(zip(*rows), repeat(weights)))
    for j in gaps:
        columns[j] = without_gaps(*columns[j])
    return columns


def without_gaps(cells: Row, weights: Weights) -> WeightedColumn:
    if not has_missing(cells):
        return cells, weights
    known = list(map(is_not, cells, repeat(None)))
    return list(compress(cells, known)), weights and list(compress(weights, known))


class KnownCells:
    """An estimated likelihood, applied to only those cells of a row that carry evidence."""

    def __init__(self, likelihood: Likelihood) -> None:
        self.likelihood = likelihood
        self.marginals: dict[tuple[int, ...], tuple[list[int], Likelihood | None]] = {}

    @cached_property
    def used(self) -> list[int]:
        """The positions of the columns that carry evidence."""
        unused = self.likelihood.unused
        return [j for j, column in enumerate(self.likelihood.columns) if column not in unused]

    def without(self, missing: tuple[int, ...]) -> tuple[list[int], Likelihood | None]:
        """The positions of the columns that are left, and their likelihood if there are any."""
        if (found := self.marginals.get(missing)) is None:
            whole = self.likelihood
            kept = list(filterfalse(set(missing).__contains__, self.used))
            marginal = whole if len(kept) == len(whole.columns) else kept and whole.marginal(kept)
            if len(self.marginals) >= MOST_MARGINALS:
                self.marginals.clear()
            found = self.marginals[missing] = kept, marginal or None
        return found

    def prepare(self) -> None:
        """Compute now what scoring would compute later, so that a fault in it shows now."""
        marginal = self.without(())[1] if self.likelihood.unused else self.likelihood
        if marginal:
            marginal.log_likelihoods([])

    def log_likelihoods(self, rows: Sequence[Row], gaps: Sequence[int]) -> Iterable[Vector]:
        """Rows that lack the same cells are scored together."""
        doubtful = picker(gaps)
        missing = [tuple(compress(gaps, map(is_, doubtful(x), repeat(None)))) for x in rows]
        results: list[Vector] = [[0.0] * len(self.likelihood.classes)] * len(rows)
        for columns, row_numbers in grouped(missing, range(len(rows))).items():
            kept, marginal = self.without(columns)
            if marginal is None:
                continue
            group = picker(row_numbers)(rows)
            if marginal is not self.likelihood:
                group = list(map(picker(kept), group))
            try:
                for at, logs in zip(row_numbers, marginal.log_likelihoods(group)):
                    results[at] = logs
            except RowError as error:
                error.row = row_numbers[error.row]
                raise
        return results

    def evidence(self, row: Row) -> list[Evidence]:
        """The factors of one row and the cells that are skipped, in the order of the columns."""
        whole = self.likelihood
        kept, marginal = self.without(tuple(j for j, cell in enumerate(row) if cell is None))
        found = list(marginal.factors(picker(kept)(row))) if marginal else []
        for j in set(range(len(row))).difference(kept):
            column, kind = whole.columns[j], SKIPPED_KINDS[whole.marginal([j]).takes]
            found.append(Skipped(kind, column, row[j], whole.unused.get(column, MISSING)))
        position = {column: j for j, column in enumerate(whole.columns)}
        return sorted(found, key=lambda each: position.get(each.column, len(row)))
