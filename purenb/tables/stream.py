"""The second pass over a file: its rows as values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Union

from .columns import Categories, CellError, Numbers, Text
from .grid import Grid
from .survey import Survey
from .table import Batch

Converter = Union[Numbers, Categories, Text]


def convert(grid: Grid, j: int, converter: Converter, cells: Sequence[str]) -> Sequence[Any]:
    try:
        return converter.convert(cells)
    except CellError as error:
        causes = {error.cell: str(error)}
    raise grid.blame(j, causes.get)


def batches(survey: Survey, converters: dict[int, Converter], labels: Converter) -> Iterator[Batch]:
    grid, target = survey.grid, survey.target
    for lines, cells in survey.chunks():
        rows = list(zip(*[convert(grid, j, each, cells[j]) for j, each in converters.items()]))
        if target is None:
            yield lines, rows, [None] * len(rows)
        else:
            yield lines, rows, convert(grid, target, labels, cells[target])
