"""Read a loss table: one axis is the decision, the other the true class."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from ..errors import show
from .cells import clean, fold, read_number
from .columns import Categories, Column, rows_of
from .forms import open_sheet
from .options import Missing, Options
from .survey import survey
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
    sheet.missing = Missing(frozenset([""]), frozenset(), frozenset())  # every loss must be given
    profiles, columns = survey(sheet, sheet.chunks()), sheet.in_use()
    if not (profiles and profiles[0].n_rows):
        raise sheet.error("there are no rows of data")
    if profiles[0].n_rows > MAX_DECISIONS:
        raise sheet.error(f"a loss table has more rows than the limit of {MAX_DECISIONS:,}")

    corner = next((j for j in columns if rows_are_truth(sheet.names[j]) is not None), columns[0])
    if (transposed := rows_are_truth(sheet.names[corner])) is None:
        cause = f"the corner cell must say which axis is the truth: write {CORNER}"
        raise sheet.error(cause, sheet.top_line)

    across = [Losses(sheet, j, profiles[j].decimal_mark()) for j in columns if j != corner]
    names, chunks = Categories(sheet, corner, "", list(classes), "ignored"), list(sheet.chunks())
    costs = [row for chunk in chunks for row in rows_of(chunk, across)]
    top = axis(names, [(sheet.top_line, "" if x.j in sheet.unnamed else x.title) for x in across])
    side = axis(names, [x for chunk in chunks for x in zip(chunk.lines, chunk.column(corner))])
    decisions, truths, matrix = (top, side, [*zip(*costs)]) if transposed else (side, top, costs)
    if absent := [c for c in names.known.values() if c not in truths]:
        raise sheet.error(
            f"there is no loss for the true class {listing(absent)}. By the corner cell, "
            f"the true classes are the {'rows' if transposed else 'columns'}: {listing(truths)}"
        )
    if not decisions:
        raise sheet.error("the loss table has no decisions")
    return {decision: dict(zip(truths, row)) for decision, row in zip(decisions, matrix)}


class Losses(Column):
    def value(self, cell: str) -> float:
        if (loss := read_number(cell, self.mark)) is None:
            raise ValueError(f"a loss must be a number, not {show(cell)}")
        return loss


def axis(names: Categories, cells: Iterable[tuple[int, str]]) -> list[Any]:
    """The decisions or classes that these cells name. Each cell comes with its line."""
    values: dict[Any, None] = {}
    for line, cell in cells:
        if (value := names.convert([cell], [line])[0]) is None or value in values:
            cause = "a row or column has no name" if value is None else f"{show(value)} is repeated"
            raise names.sheet.error(cause, line)
        values[value] = None
    return list(values)
