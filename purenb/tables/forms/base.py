"""What every form of file provides: rows of cells, each with the line on which it starts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from ..layout import Row as Row
from ..source import Source

MAX_CELL = 1_000_000  # characters
MAX_COLUMNS = 100_000
LONG_CELL = f"a cell is longer than the limit of {MAX_CELL:,} characters"
MANY_COLUMNS = f"there are more columns than the limit of {MAX_COLUMNS:,}"
BLOCK = 1 << 16  # characters that are read at a time; more for a wide table
SAMPLE = 200  # rows from which the layout is judged
Records = Iterator[tuple[Sequence[int], list[Row]]]  # for each block, its rows' lines and its rows


class Form(NamedTuple):
    description: str
    records: Callable[[int], Records]  # reads the file, about so many characters at a time
    delimiter: str = ""
    n_above: int = 0  # rows at the top that are not part of the table
    # The rest is for a form that describes its own columns.
    names: Sequence[str] = ()
    target: str | None = None
    kinds: Mapping[str, str] = {}  # a kind, or "ignore"
    categories: Mapping[str, Sequence[str]] = {}

    def first_rows(self) -> tuple[list[int], list[Row]]:
        """The first rows that are not empty, and their lines."""
        top: list[tuple[int, Row]] = []
        size = 0  # a very wide table, or one of long texts, is judged on fewer rows
        for lines, rows in self.records(BLOCK // 8):
            filled = [(line, row) for line, row in zip(lines, rows) if "".join(row).strip()]
            top += filled
            size += sum(len(row) + sum(map(len, row)) for _, row in filled)
            if len(top) > SAMPLE or (len(top) > 3 and size > 16 * BLOCK):
                break
        top = top[self.n_above : SAMPLE]
        return [line for line, _ in top], [row for _, row in top]


def line_by_line(source: Source, split: Callable[[str], Row], size: int, start: int = 1) -> Records:
    """For a form with one row on each line. `split` may raise a ValueError, or give no cells."""
    lines: list[int] = []
    rows: list[Row] = []
    held = 0  # characters and cells; a short line of a sparse file makes many cells
    texts = chain.from_iterable(block.split("\n")[:-1] for block in source.blocks(size))
    for line, text in enumerate(map(str.strip, texts), 1):
        try:
            row = split(text) if text and line >= start else []
        except ValueError as error:
            raise source.error(str(error), line) from None
        if len(text) > MAX_CELL and max(map(len, row), default=0) > MAX_CELL:
            raise source.error(LONG_CELL, line)
        if row:
            lines.append(line)
            rows.append(row)
            held += len(text) + len(row)
        if held >= size:
            yield lines, rows
            lines, rows, held = [], [], 0
    if rows:
        yield lines, rows
