"""Read a loss table: one axis is the decision, the other the true class."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..errors import show
from .cells import clean, fold, read_number
from .columns import Categories, Column
from .forms import open_sheet
from .options import Missing, Options
from .sheet import Chunk, Sheet, chunk_of
from .survey import Survey
from .table import listing
from .text import Text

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


def read_loss(text: Text, classes: Iterable[Any], options: Options) -> dict[Any, dict[Any, Any]]:
    """{decision: {true class: loss}}, with classes spelled as the model has them."""
    sheet = open_sheet(text, options, lambda cell: rows_are_truth(cell) is not None)
    sheet.missing = Missing(frozenset([""]), frozenset(), frozenset())  # only a name can be absent
    whole, columns = all_rows(sheet), sheet.in_use()
    corner = next((j for j in columns if rows_are_truth(sheet.names[j]) is not None), columns[0])
    if (transposed := rows_are_truth(sheet.names[corner])) is None:
        cause = f"the corner cell must say which axis is the truth: write {CORNER}"
        raise sheet.error(cause, sheet.top_line)
    across, survey = [j for j in columns if j != corner], Survey(sheet, [whole])
    costs = [
        Losses(sheet, sheet.names[j], survey.decimal_mark(j)).convert(whole.column(j), whole.lines)
        for j in across
    ]
    names = Categories(sheet, sheet.names[corner], None, classes, "ignored")
    titles = ["" if j in sheet.unnamed else sheet.names[j] for j in across]
    top = axis(names, titles, [sheet.top_line or 1] * len(across))
    side = axis(names, whole.column(corner), whole.lines)
    decisions, truths, matrix = (top, side, costs) if transposed else (side, top, [*zip(*costs)])
    if absent := [c for c in names.known.values() if c not in truths]:
        raise sheet.error(
            f"there is no loss for the true class {listing(absent)}. By the corner cell, "
            f"the true classes are the {'rows' if transposed else 'columns'}: {listing(truths)}"
        )
    return {decision: dict(zip(truths, row)) for decision, row in zip(decisions, matrix)}


class Losses(Column):
    mark: str

    def __init__(self, sheet: Sheet, title: str, mark: str) -> None:
        super().__init__(sheet, title)
        self.mark = mark

    def value(self, cell: str, times: int = 1) -> float:
        if (loss := read_number(cell, self.mark)) is None:
            raise ValueError(f"a loss must be a number, not {show(cell)}")
        return loss


def all_rows(sheet: Sheet) -> Chunk:
    lines: list[int] = []
    rows: list[Sequence[str]] = []
    for chunk in sheet.chunks():
        lines += chunk.lines
        rows += zip(*map(chunk.column, range(len(sheet.names))))
        if len(lines) > MAX_DECISIONS:
            raise sheet.error(f"a loss table has more rows than the limit of {MAX_DECISIONS:,}")
    if not lines:
        raise sheet.error("there are no rows of data")
    return chunk_of(lines, rows)


def axis(names: Categories, cells: Sequence[str], lines: Sequence[int]) -> list[Any]:
    values: dict[Any, None] = {}
    for line, value in zip(lines, names.convert(cells, lines)):
        if value is None or value in values:
            cause = "a row or column has no name" if value is None else f"{show(value)} is repeated"
            raise names.sheet.error(cause, line)
        values[value] = None
    return list(values)
