"""A document in a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from ...terminal import printable, width
from ..document import Document, Section

TABLE_WIDTH, NOTE_WIDTH = 100, 80


def terminal(document: Document) -> Iterator[str]:
    yield printable(document.title)
    shared = column_widths([row for s in document.sections if s.by_class for row in grid(s)])
    share = sum(shared) + 2 * len(shared) <= TABLE_WIDTH
    for section in document.sections:
        yield ""
        yield printable(
            section.title + ("：" if width(section.title[-1]) > 1 else ": ") + section.formula
            if section.formula
            else section.title
        )
        if rows := grid(section):
            yield from folded(rows, shared if share and section.by_class else column_widths(rows))
        for note in section.notes:
            yield from wrapped(printable(note))


def grid(section: Section) -> list[list[str]]:
    rows = [["  " * detail + cells[0], *cells[1:]] for cells, detail in section.padded()]
    return [list(map(printable, row)) for row in (section.header, *rows)] if rows else []


def column_widths(rows: list[list[str]]) -> list[int]:
    return [max(map(width, column)) for column in zip_longest(*rows, fillvalue="")]


def folded(rows: list[list[str]], widths: list[int]) -> Iterator[str]:
    """A table. The columns that do not fit go below, with the first column repeated."""
    folds = [[0]]
    for j in range(1, len(rows[0])):
        if folds[-1][1:] and sum(widths[i] + 2 for i in (*folds[-1], j)) > TABLE_WIDTH:
            folds.append([0])
        folds[-1].append(j)
    for fold in folds:
        if fold is not folds[0]:
            yield ""
        for row in rows:
            if fold is folds[0] or any(row[j] for j in fold[1:]):
                yield "".join(
                    f"  {row[j]}{' ' * (widths[j] - width(row[j]))}" for j in fold
                ).rstrip()


def wrapped(note: str) -> Iterator[str]:
    """`textwrap` would count a Chinese character as one cell."""
    line = " "
    for word in note.split(" "):
        if line.strip() and width(f"{line} {word}") > NOTE_WIDTH:
            yield line
            line = "   "
        line += f" {word}"
    yield line
