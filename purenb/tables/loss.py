"""Read a loss table: one axis is the decision, the other the true class."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..errors import show
from .cells import clean, fold, number
from .columns import CellError, KnownCategories
from .grid import Grid
from .options import Options
from .source import Source
from .survey import Survey
from .table import listing

MAX_DECISIONS = 10_000
TRUTH = r"\b(?:truth|true|actual|real)\b|真|实际"
DECISION = r"\b(?:decisions?|decide|actions?|predict\w*)\b|决策|预测|判"
CORNER = r"'decision\truth' if each row is a decision, or 'truth\decision' if each is a true class"


def rows_are_truth(corner: str) -> bool | None:
    r"""The corner names the rows, then perhaps the columns. None if it does not say.

    >>> [rows_are_truth(corner) for corner in (r"decision\truth", "Actual / Predicted", "loss")]
    [False, True, None]
    """
    words = fold(clean(corner[:200])).replace("_", " ")
    first = re.search(f"({TRUTH})|{DECISION}", words)
    if not first or re.search(r"col|列|→", words[: first.end() + 2]):
        return None
    return bool(first[1])


def read_loss(
    source: Source, classes: Iterable[Any], options: Options
) -> dict[Any, dict[Any, Any]]:
    """{decision: {true class: loss}}, with classes spelled as the model has them."""
    grid = Grid(source, lambda cell: rows_are_truth(cell) is not None, options)
    lines, columns = _filled_columns(grid)
    named = (j for j in columns if rows_are_truth(grid.titles[j]) is not None)
    corner = next(named, min(columns, default=0))
    across = [j for j in columns if j != corner]
    transposed = rows_are_truth(grid.titles[corner])
    if transposed is None:
        cause = f"the corner cell, {show(grid.titles[corner])}, must say which axis is the truth"
        raise grid.error(f"{cause}: write {CORNER}", grid.top_line)
    survey = Survey(grid, across, None)
    survey.run()
    marks = survey.decimal_marks(across)
    costs = [[number(cell.strip(), marks[j]) for cell in columns[j]] for j in across]
    for j, column in zip(across, costs):
        if None in column:
            at = column.index(None)
            cause = f"a loss must be a number, not {show(columns[j][at])}"
            raise grid.error(cause, lines[at], grid.names[j])
    names = KnownCategories(classes, frozenset([""]), options.case, ".")
    top = _axis(grid, names, [grid.titles[j] for j in across], [grid.top_line] * len(across))
    side = _axis(grid, names, columns[corner], lines)
    decisions, truths, matrix = (top, side, costs) if transposed else (side, top, [*zip(*costs)])
    if absent := [c for c in names.known if c not in truths]:
        raise grid.error(
            f"there is no loss for the true class {listing(absent)}. By the corner cell, "
            f"the true classes are the {'rows' if transposed else 'columns'}: {listing(truths)}"
        )
    return {decision: dict(zip(truths, row)) for decision, row in zip(decisions, matrix)}


def _filled_columns(grid: Grid) -> tuple[list[int], dict[int, list[str]]]:
    lines: list[int] = []
    columns: dict[int, list[str]] = {j: [] for j in range(len(grid.names))}
    for more, cells in grid.chunks():
        lines += more
        if len(lines) > MAX_DECISIONS:
            raise grid.error(f"a loss table has more rows than the limit of {MAX_DECISIONS:,}")
        for j, column in columns.items():
            column += cells[j]
    return lines, {j: c for j, c in columns.items() if grid.titles[j] or "".join(c).strip()}


def _axis(grid: Grid, names: KnownCategories, cells: Sequence[str], lines: list[int]) -> list[Any]:
    values: dict[Any, None] = {}
    for line, cell in zip(lines, cells):
        try:
            value = names[cell]
        except CellError as error:
            raise grid.error(str(error), line) from None
        if value is None or value in values:
            cause = "a row or column has no name" if value is None else f"{show(value)} is repeated"
            raise grid.error(cause, line)
        values[value] = None
    return list(values)
