"""Check the rows of a table whose columns hold different types of cell."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import repeat

from ..errors import RowError
from ..maths.vectors import picker
from .bags import text_bags
from .cells import Row, categories, each_cell, numbers, text
from .labels import grouped

Check = Callable[[Sequence[Row], Sequence[Hashable], float], Sequence[Row]]  # rows, names, limit


def codes(rows: Sequence[Row], names: Sequence[Hashable], limit: float) -> Sequence[Row]:
    """Categories that must be numbers. They are not converted to floats."""
    rows = categories(rows, names)
    numbers(rows, repeat(names), limit)
    return rows


def strings(rows: Sequence[Row], names: Sequence[Hashable], limit: float) -> Sequence[Row]:
    if all({*map(type, column)} <= {str, type(None)} for column in zip(*rows)):
        return rows
    return [each_cell(text, row, at, names) for at, row in enumerate(rows)]


def bags(
    rows: Sequence[Row], names: Sequence[Hashable], limit: float, ngrams: int
) -> Sequence[Row]:
    return list(
        zip(*[text_bags(each, ngrams=ngrams) for each in zip(*strings(rows, names, limit))])
    )


CHECKS: dict[str, Check] = {
    "numbers": lambda rows, names, limit: numbers(rows, repeat(names), limit),
    "categories": lambda rows, names, limit: categories(rows, names),
    "codes": codes,
    "strings": strings,
}


class TableCheck:
    """`types` has "text" or a key of CHECKS for each column. Those of one type go together."""

    def __init__(self, names: Sequence[Hashable], types: Sequence[str], ngrams: int = 1) -> None:
        self.checks: dict[str, Check] = {**CHECKS, "text": partial(bags, ngrams=ngrams)}
        groups = grouped(types, range(len(types))).items()
        self.names, self.groups = names, [(kind, at, picker(at)) for kind, at in groups]

    def __call__(self, rows: Sequence[Row], limit: float) -> tuple[Sequence[Row], list[int]]:
        """The checked rows, and the columns of numbers or text that may have a missing cell."""
        gaps, errors, result = [], [], list(rows)
        for kind, positions, pick in self.groups:
            given = list(map(pick, rows))
            try:
                checked = self.checks[kind](given, pick(self.names), limit)
            except RowError as error:
                errors.append(error)
                continue
            if checked is given:
                continue
            if kind in ("numbers", "text"):
                gaps += positions
            for at, (before, cells) in enumerate(zip(given, checked)):
                if cells is not before:
                    row = result[at] = list(result[at])
                    for j, cell in zip(positions, cells):
                        row[j] = cell
        if errors:
            raise min(errors, key=lambda error: error.row)
        return result, gaps
